// What a board played alone starts from.

/** @import { State } from "./state.js" */

/** @param {number[]} tiles @returns {State["attempt"]} */
export function newAttempt(tiles) {
  return { tiles, moves: 0, letters: "", at: [], watch: { ms: 0, date: 0 }, boards: 0, solvedMs: 0, hints: 0, hintedAt: -1, running: false };
}
