// Getting the hint for the learner's board from the server, one question at a time however fast the tiles move.

import { fetchHint } from "../net/api.js";
import { afterMoves } from "../puzzle/rules.js";
import { isDone } from "./state.js";

/** @import { Attempt, Loop, State } from "./state.js" */

/** How long a question is waited for before the next, by the misses so far. */
const PATIENCE_MS = [2000, 2000, 4000, 8000];

/** @param {State} state */
export function knownHint({ answers, attempt }) {
  return answers.get(String(attempt.tiles));
}

/** @param {State} state @param {Loop} loop */
export function askIfNeeded(state, loop) {
  const tiles = boardToAskAbout(state.attempt);
  if (state.question || !tiles || state.answers.has(String(tiles))) return;
  const question = (state.question = { board: String(tiles) });
  fetchHint(tiles, state.attempt.width).then(
    (hint) => loop.dispatch({ type: "answered", question, hint }),
    () => loop.dispatch({ type: "failed", question }),
  );
  setTimeout(() => loop.dispatch({ type: "overdue", question }), PATIENCE_MS[Math.min(state.misses, PATIENCE_MS.length - 1)]);
}

/** With a hint in hand it is the board at the end of the arrows, so that they go on without a pause. @param {Attempt} attempt */
function boardToAskAbout(attempt) {
  const { tiles, width, hint, arrows } = attempt;
  if (isDone(attempt) || (hint && !arrows)) return null;
  const wanted = afterMoves(tiles, width, hint?.moves ?? "");
  return wanted && !isDone({ ...attempt, tiles: wanted }) ? wanted : null;
}
