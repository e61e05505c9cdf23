// Paints a board on a canvas, from ready-made pictures of its tiles, and only where it has changed.

import { fringe } from "../puzzle/rules.js";

const SMALLEST_NUMBERED_CELL = 13;
const UNPAINTED = -1;

/** @type {Map<string, HTMLCanvasElement>} */
const sheets = new Map();

/**
 * Every tile of a board, laid out as when solved: pale above, and in its home colour below.
 * @param {number} width @param {number} height @param {number} cell in canvas pixels
 */
function tileSheet(width, height, cell) {
  const key = `${width} ${height} ${cell}`;
  const known = sheets.get(key);
  if (known) return known;
  if (sheets.size > 12) sheets.clear();
  const sheet = Object.assign(document.createElement("canvas"), { width: width * cell, height: 2 * height * cell });
  const context = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  context.font = `800 ${cell * 0.48}px ${style.getPropertyValue("--font")}`;
  context.textAlign = "center";
  for (let tile = 1; tile < width * height; tile++) {
    for (const home of [false, true]) {
      const row = Math.floor((tile - 1) / width) + (home ? height : 0);
      context.setTransform(1, 0, 0, 1, ((tile - 1) % width) * cell, row * cell);
      drawFace(context, cell, style.getPropertyValue(`--fringe-${fringe(tile, width)}`), home);
      context.fillStyle = style.getPropertyValue("--tile-ink");
      if (cell >= SMALLEST_NUMBERED_CELL) context.fillText(String(tile), cell / 2, cell * 0.64);
    }
  }
  sheets.set(key, sheet);
  return sheet;
}

/** @param {CanvasRenderingContext2D} context @param {number} cell @param {string} colour @param {boolean} home */
function drawFace(context, cell, colour, home) {
  const gap = Math.max(0.5, cell * 0.04);
  const side = cell - 2 * gap;
  /** @param {string} fill @param {number} height */
  const layer = (fill, height) => {
    context.fillStyle = fill;
    traceRoundedBox(context, gap, gap + side, gap + height, cell * 0.16);
    context.fill();
  };
  layer(colour, side);
  if (home) layer("rgb(36 31 69 / 24%)", side);
  layer(home ? colour : "rgb(255 255 255 / 52%)", side * 0.92);
}

/**
 * Safari 15 has no roundRect.
 * @param {CanvasRenderingContext2D} context @param {number} start the left and the top
 * @param {number} right @param {number} bottom @param {number} radius
 */
function traceRoundedBox(context, start, right, bottom, radius) {
  context.beginPath();
  context.moveTo(start + radius, start);
  context.arcTo(right, start, right, bottom, radius);
  context.arcTo(right, bottom, start, bottom, radius);
  context.arcTo(start, bottom, start, start, radius);
  context.arcTo(start, start, right, start, radius);
  context.closePath();
}

/** One board's place on a canvas, which many may share. The blank and the gaps stay transparent. */
export class Painter {
  #context;
  #box;
  #sheet;
  /** The tile that each cell shows now. @type {number[]} */
  #painted;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{x: number, y: number, cell: number, width: number, height: number}} box
   *   the top left corner and a cell's side in whole canvas pixels, and the board's size in cells
   */
  constructor(context, box) {
    this.#context = context;
    this.#box = box;
    this.#sheet = tileSheet(box.width, box.height, box.cell);
    this.#painted = new Array(box.width * box.height).fill(UNPAINTED);
  }

  /** @param {{tiles: number[], slide?: {from: number, to: number, done: number} | null}} board such as a Playback */
  paint({ tiles, slide }) {
    const { x, y, cell: side, width } = this.#box;
    for (let cell = 0; cell < tiles.length; cell++) {
      const crossed = cell === slide?.from || cell === slide?.to;
      if (!crossed && this.#painted[cell] === tiles[cell]) continue;
      const [column, row] = [cell % width, Math.floor(cell / width)];
      this.#context.clearRect(x + column * side, y + row * side, side, side);
      if (!crossed && tiles[cell]) this.#stamp(tiles[cell], tiles[cell] === cell + 1, column, row);
      this.#painted[cell] = crossed ? UNPAINTED : tiles[cell];
    }
    if (!slide) return;
    const { from, to, done } = slide;
    const left = (1 - done) ** 2;
    const column = (to % width) + ((from % width) - (to % width)) * left;
    const row = Math.floor(to / width) + (Math.floor(from / width) - Math.floor(to / width)) * left;
    this.#stamp(tiles[to], tiles[to] === to + 1, column, row);
  }

  /** @param {number} tile @param {boolean} home @param {number} column @param {number} row */
  #stamp(tile, home, column, row) {
    const { x, y, cell, width, height } = this.#box;
    const sheetX = ((tile - 1) % width) * cell;
    const sheetY = (Math.floor((tile - 1) / width) + (home ? height : 0)) * cell;
    this.#context.drawImage(this.#sheet, sheetX, sheetY, cell, cell, x + Math.round(column * cell), y + Math.round(row * cell), cell, cell);
  }
}
