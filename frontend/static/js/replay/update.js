// Every change to the replay's state, in the order in which it is made.

import { fetchPar, request } from "../net/api.js";
import { parseAnswer } from "../net/parse.js";
import { page } from "../page.js";
import { hostToken } from "../storage.js";
import { reducedMotion } from "../ui/dom.js";
import { isShared, lastFinished, MOST_BOARDS } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_MS = 500;
const RETRY_MS = 3000;
const LASTING_REFUSALS = ["not_host", "no_round", "no_room"];

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  switch (action.type) {
    case "room":
      state.room = action.room;
      askForRound(state, loop);
      break;
    case "retry":
      state.asked = "";
      askForRound(state, loop);
      break;
    case "round":
      load(state, action.round, loop);
      break;
    case "refused":
      state.refusal = action.text;
      pauseAt(state, state.ms);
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
    case "details":
      state.details = action.details;
      break;
    case "pick":
      state.picked = action.racer === state.picked ? 0 : action.racer;
  }
  if (state.playing) loop.nextFrame({ type: "frame" });
}

/** Fetches the round whenever its names, or the right to see it, may have changed. @param {State} state @param {Loop} loop */
function askForRound(state, loop) {
  const { room } = state;
  const asked = room ? JSON.stringify([room.namesVersion, isShared(room), lastFinished(room) >= page.round]) : "";
  if (asked === state.asked) return;
  state.asked = asked;
  request(`/${page.code}/rounds/${page.round}`, { token: hostToken(page.code) })
    .then(parseAnswer)
    .then(
      (round) => asked === state.asked && loop.dispatch({ type: "round", round }),
      (error) => {
        if (asked !== state.asked) return;
        const lasting = LASTING_REFUSALS.includes(error.code);
        if (!lasting) loop.later(RETRY_MS, { type: "retry" });
        if (lasting || !state.round) loop.dispatch({ type: "refused", text: error.message });
      },
    );
}

/** @param {State} state @param {Replay} round @param {Loop} loop */
function load(state, round, loop) {
  // Replays get projected, so the host's flags are left out.
  const results = (round.results ?? []).map((result) => ({ ...result, flags: [], flagPhrases: [] }));
  state.round = { ...round, results };
  state.refusal = "";
  if (++state.loads > 1) return;
  const lastMoves = new Map(round.runs?.map(({ racer, at }) => [racer, at?.at(-1)]));
  state.endMs = Math.max(1000, ...results.slice(0, MOST_BOARDS).map(({ racer }) => lastMoves.get(racer) ?? 0));
  if (!reducedMotion.matches) play(state);
  if (round.rush) return;
  const searching = () => loop.dispatch({ type: "par", par: { state: "searching" } });
  fetchPar(page.code, round.round, () => true, searching).then((par) => loop.dispatch({ type: "par", par }));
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
