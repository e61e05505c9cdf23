// A row of boards, as in a rush: the letter after a solve is on the next board. A race is a row of one.

import { isSolved, move } from "./rules.js";

/** How many of the boards are solved, and the one that is being played. After the last, that one stays. @typedef {{solved: number, tiles: number[]}} RowPlace */

/**
 * The place after the letters, or null if one of them is impossible.
 * @param {number[][]} boards @param {number} width @param {RowPlace} from @param {string} letters
 * @returns {RowPlace | null}
 */
export function afterRowMoves(boards, width, from, letters) {
  let [solved, tiles] = [from.solved, [...from.tiles]];
  for (const letter of letters) {
    if (move(tiles, width, letter) < 0) return null;
    if (solved < boards.length && isSolved(tiles)) tiles = [...(boards[++solved] ?? tiles)];
  }
  return { solved, tiles };
}
