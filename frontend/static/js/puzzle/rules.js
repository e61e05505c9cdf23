// Boards and moves. The Go package `puzzle` has the same rules, and both are tested on the same cases.

/** @typedef {{width: number, height: number}} Size */

/** The column and row step of the tile that a letter slides. @type {Record<string, [number, number]>} */
export const STEPS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };
/** The letter that takes a move back. @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @param {Size} size */
export function solvedTiles({ width, height }) {
  return Array.from({ length: width * height }, (_, cell) => (cell + 1) % (width * height));
}

/** @param {number[]} tiles */
export function isSolved(tiles) {
  return tiles.every((tile, cell) => tile === (cell + 1) % tiles.length);
}

/** The sum of every tile's steps from home. @param {number[]} tiles @param {number} width */
export function distance(tiles, width) {
  return tiles.reduce((sum, tile, cell) => (tile ? sum + stepsBetween(cell, tile - 1, width) : sum), 0);
}

/** @param {number} a @param {number} b @param {number} width */
export function stepsBetween(a, b, width) {
  return Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
}

/** The smaller of a tile's home row and column, which picks its colour. @param {number} tile @param {number} width */
export function fringe(tile, width) {
  return Math.min((tile - 1) % width, Math.floor((tile - 1) / width));
}

/**
 * Makes one move in place. Returns the cell that the tile left, or -1 if the move is impossible.
 * @param {number[]} tiles @param {number} width @param {string} letter
 */
export function move(tiles, width, letter) {
  const step = STEPS[letter];
  if (!step) return -1;
  const blank = tiles.indexOf(0);
  const column = (blank % width) - step[0];
  const from = blank - step[0] - step[1] * width;
  if (column < 0 || column >= width || from < 0 || from >= tiles.length) return -1;
  tiles[blank] = tiles[from];
  tiles[from] = 0;
  return from;
}

/**
 * The board after the letters, or null if one of them is impossible.
 * @param {number[]} tiles @param {number} width @param {string} letters
 */
export function afterMoves(tiles, width, letters) {
  const after = [...tiles];
  for (const letter of letters) if (move(after, width, letter) < 0) return null;
  return after;
}

/**
 * The moves that a click on a cell makes: none unless it is in line with the blank.
 * @param {number[]} tiles @param {number} width @param {number} cell
 */
export function slideLetters(tiles, width, cell) {
  const blank = tiles.indexOf(0);
  const across = (blank % width) - (cell % width);
  const down = Math.floor(blank / width) - Math.floor(cell / width);
  if (across && down) return "";
  if (across) return (across > 0 ? "R" : "L").repeat(Math.abs(across));
  return (down > 0 ? "D" : "U").repeat(Math.abs(down));
}

/** Reads "4x3". Returns null unless both sides are 2 to 10. @param {string} text @returns {Size | null} */
export function parseSize(text) {
  const match = /^([2-9]|10)[x×]([2-9]|10)$/i.exec(text);
  return match && { width: Number(match[1]), height: Number(match[2]) };
}
