// Every change to the replay's state, in the order in which it is made.

import { fetchPar } from "../net/api.js";
import { page } from "../page.js";
import { reducedMotion } from "../ui/dom.js";
import { MOST_BOARDS } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_MS = 500;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  switch (action.type) {
    case "loaded":
      load(state, action.round, action.room);
      if (!reducedMotion.matches) play(state);
      fetchPar(page.code, action.round.round).then((par) => par?.letters && loop.dispatch({ type: "par", par }));
      break;
    case "refused":
      state.refusal = action.text;
      break;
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

/** @param {State} state @param {Replay} round @param {Snapshot} room */
function load(state, round, room) {
  // A name that the host has changed since must not come back here. Nor may a flag: replays get projected.
  const names = new Map(room.racers?.map(({ id, name }) => [id, name]));
  const results = (round.results ?? []).map((result) => ({ ...result, name: names.get(result.racer) ?? result.name, flags: [], flagPhrases: [] }));
  const lastMoves = new Map(round.runs?.map(({ racer, at }) => [racer, at?.at(-1)]));
  state.loaded = { round: { ...round, results }, room };
  state.endMs = Math.max(1000, ...results.slice(0, MOST_BOARDS).map(({ racer }) => lastMoves.get(racer) ?? 0));
}

/** @param {State} state */
function play(state) {
  if (state.ms >= state.endMs) state.ms = 0;
  state.playing = true;
  state.frameAt = performance.now();
}

/** @param {State} state @param {number} ms */
function pauseAt(state, ms) {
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
