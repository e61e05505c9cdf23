// Where each of many boards goes, so that all fit in an area and are as big as can be.

const LABEL_SHARE = 0.2;
const SMALLEST_LABEL = 12;
const LARGEST_LABEL = 64;
const GAP_SHARE = 0.08;

/**
 * A slot is a board with a label below it. All measures are in the area's units.
 * @param {number} count @param {import("../puzzle/rules.js").Size} size in cells @param {{width: number, height: number}} area
 */
export function layOutGrid(count, size, area) {
  // A tall board stands in a square, so that its name has room.
  const aspect = Math.min(1, size.height / size.width);
  let [columns, side] = [1, 0];
  for (let tried = 1; tried <= count; tried++) {
    const rowHeight = area.height / Math.ceil(count / tried);
    const high = Math.min(rowHeight / (aspect + LABEL_SHARE + GAP_SHARE / 2), (rowHeight - SMALLEST_LABEL) / (aspect + GAP_SHARE / 2));
    const fitting = Math.min(area.width / tried / (1 + GAP_SHARE), high);
    if (fitting > side) [columns, side] = [tried, fitting];
  }
  const rows = Math.ceil(count / columns);
  const label = Math.min(LARGEST_LABEL, Math.max(SMALLEST_LABEL, side * LABEL_SHARE));
  const height = side * aspect + label;
  const across = Math.min(area.width / columns, side * 1.3);
  const down = Math.min(area.height / rows, height + side * 0.15);
  const left = (area.width - across * columns) / 2;
  const top = (area.height - down * rows + down - height) / 2;
  const slots = Array.from({ length: count }, (_, i) => ({ x: left + (i % columns) * across, y: top + Math.floor(i / columns) * down }));
  return { slots, side, label, width: across, height };
}
