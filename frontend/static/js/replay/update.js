// Every change to the replay's state, in the order in which it is made.

import { fetchPar, request } from "../net/api.js";
import { parseAnswer } from "../net/parse.js";
import { page } from "../page.js";
import { hostToken } from "../storage.js";
import { lastFinished } from "../ui/rounds.js";
import { backToOwnTab } from "./beside-room.js";
import { beginPlaying, pauseAt, updatePlaying } from "./playing.js";
import { isShared } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

const RETRY_MS = 3000;
const LASTING_REFUSALS = ["not_host", "no_round", "no_room"];

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  switch (action.type) {
    case "room":
      if (state.room?.phase === "results" && action.room?.phase === "countdown") backToOwnTab();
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
    case "details":
      state.details = action.details;
  }
  updatePlaying(state, action, loop);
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
  beginPlaying(state, state.round);
  if (round.rush) return;
  const searching = () => loop.dispatch({ type: "par", par: { state: "searching" } });
  fetchPar(page.code, round.round, () => true, searching).then((par) => loop.dispatch({ type: "par", par }));
}
