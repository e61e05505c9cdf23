// Where a ghost is at a given time of the racer's own clock.

import { afterRowMoves } from "../puzzle/row.js";
import { distance } from "../puzzle/rules.js";

/**
 * @typedef {object} GhostPlace
 * @property {number} moves 0 for a ghost without letters
 * @property {number[]} [tiles] only for a ghost with letters
 * @property {number} boards of a rush, solved so far
 * @property {number} progress on its present board, from 0 to 1
 * @property {boolean} done whether its race is over. In a rush it plays to the end.
 */

/** @param {Ghost} ghost @param {Race} race @param {number} ms @param {GhostPlace} [before] an earlier answer, to go on from @returns {GhostPlace} */
export function ghostAt({ solved, ms: finishMs, letters, at = [], progress }, { width, scramble = [], boards: row, rush }, ms, before) {
  const [, left, boards] = progress.findLast(([time]) => time <= ms) ?? [0, Infinity, 0];
  const done = !rush && ms >= (solved ? finishMs : (progress.at(-1)?.[0] ?? 0));
  const place = { moves: 0, boards, done, progress: done && solved ? 1 : Math.max(0, 1 - left / distance(row?.[boards] ?? scramble, width)) };
  if (!letters) return place;
  const moves = at.findLastIndex((time) => time <= ms) + 1;
  const from = before?.tiles && before.moves <= moves ? { ...before, tiles: before.tiles } : { moves: 0, boards: 0, tiles: scramble };
  const after = afterRowMoves(row ?? [], width, { solved: from.boards, tiles: from.tiles }, letters.slice(from.moves, moves));
  return after ? { ...place, moves, tiles: after.tiles, boards: after.solved } : place;
}
