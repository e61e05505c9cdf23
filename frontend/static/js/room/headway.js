// Whether a racer is getting anywhere: a board solved, a board nearer to solved than before, or a hint to follow.

import { distance } from "../puzzle/rules.js";
import { isPlaying, runMs } from "./state.js";

/** @import { State } from "./state.js" */

const STUCK_MS = 15_000;

/** @param {State} state */
export function followHeadway(state) {
  const { run, hint, headway, room: { info } } = state;
  if (!run || !info?.race) return void (state.headway = null);
  const board = `${run.saved.round}.${run.saved.runs}.${run.solved}`;
  const best = headway?.board === board ? headway.distance : Infinity;
  const now = distance(run.tiles, info.race.width);
  if (now < best || hint !== headway?.hint) state.headway = { board, distance: Math.min(now, best), hint, atMs: runMs(state) };
}

/** @param {State} state */
export function isStuck(state) {
  return isPlaying(state) && state.headway !== null && runMs(state) - state.headway.atMs >= STUCK_MS;
}
