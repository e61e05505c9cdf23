// Where each of many boards goes, so that all fit in an area and are as big as can be.

const LABEL_SHARE = 0.2;
const SMALLEST_LABEL = 12;
/** Of the area's longer side. */
const LARGEST_LABEL_SHARE = 0.05;
/** Boards may be this much smaller, if that leaves no gap in the last row. */
const TIDY_SHARE = 0.92;
const GAP_SHARE = 0.08;

/**
 * A slot is a board with `lines` lines of label below it. All measures are in the area's units.
 * @param {number} count @param {import("../puzzle/rules.js").Size} size in cells @param {{width: number, height: number}} area
 * @param {number} [lines]
 */
export function layOutGrid(count, size, area, lines = 1) {
  // A tall board stands in a square, so that its name has room.
  const aspect = Math.min(1, size.height / size.width);
  /** @param {number} columns */
  const sideWith = (columns) => {
    const rowHeight = area.height / Math.ceil(count / columns);
    const high = Math.min(rowHeight / (aspect + lines * LABEL_SHARE + GAP_SHARE / 2), (rowHeight - lines * SMALLEST_LABEL) / (aspect + GAP_SHARE / 2));
    return Math.min(area.width / columns / (1 + GAP_SHARE), high);
  };
  /** @param {number} columns */
  const worth = (columns) => sideWith(columns) * (count % columns ? TIDY_SHARE : 1);
  let columns = 1;
  for (let tried = 2; tried <= count; tried++) if (worth(tried) > worth(columns)) columns = tried;

  const [side, rows] = [sideWith(columns), Math.ceil(count / columns)];
  const label = Math.max(SMALLEST_LABEL, Math.min(side * LABEL_SHARE, Math.max(area.width, area.height) * LARGEST_LABEL_SHARE));
  const height = side * aspect + lines * label;
  const across = Math.min(area.width / columns, side * 1.3);
  const down = Math.min(area.height / rows, height + side * 0.15);
  const top = (area.height - down * rows + down - height) / 2;
  const slots = Array.from({ length: count }, (_, i) => {
    const row = Math.floor(i / columns);
    const left = (area.width - across * Math.min(columns, count - row * columns)) / 2;
    return { x: left + (i % columns) * across, y: top + row * down };
  });
  return { slots, side, label, width: across, height };
}
