// The changes to a replay's state that need no room: its clock, and what is picked.

import { reducedMotion } from "../ui/dom.js";
import { MOST_BOARDS } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_MS = 500;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function updatePlaying(state, action, loop) {
  switch (action.type) {
    case "par":
      state.par = action.par;
      break;
    case "seek":
      pauseAt(state, action.ms);
      break;
    case "toggle":
      if (state.playing) pauseAt(state, state.ms);
      else play(state);
      break;
    case "frame":
      if (state.playing) runOn(state);
      break;
    case "speed":
      state.speed = action.speed;
      break;
    case "pick":
      state.picked = action.racer === state.picked ? 0 : action.racer;
  }
  if (state.playing) loop.nextFrame({ type: "frame" });
}

/** @param {State} state @param {Replay} round */
export function beginPlaying(state, { results, runs }) {
  const lastMoves = new Map(runs?.map(({ racer, at }) => [racer, at?.at(-1)]));
  state.endMs = Math.max(1000, ...results.slice(0, MOST_BOARDS).map(({ racer }) => lastMoves.get(racer) ?? 0));
  if (!reducedMotion.matches) play(state);
}

/** @param {State} state */
function play(state) {
  if (state.ms >= state.endMs) state.ms = 0;
  state.playing = true;
  state.frameAt = performance.now();
}

/** @param {State} state @param {number} ms */
export function pauseAt(state, ms) {
  state.ms = Math.max(0, Math.min(state.endMs, ms));
  state.playing = false;
  state.jumped = true;
}

/** @param {State} state */
function runOn(state) {
  const now = performance.now();
  state.ms = Math.min(state.endMs, state.ms + Math.min(now - state.frameAt, LONGEST_FRAME_MS) * state.speed);
  state.frameAt = now;
  state.playing = state.ms < state.endMs;
  state.jumped = false;
}
