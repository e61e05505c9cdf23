// Asking for a hint, and taking one that the server sends.

import { fetchHint } from "../net/api.js";
import { flush } from "./racing.js";
import { command } from "./session.js";
import { isPlaying } from "./state.js";

/** @import { Loop, State } from "./state.js" */

/** @param {State} state */
export function askForHint(state) {
  if (!isPlaying(state)) return;
  flush(state);
  command(state, { type: "hint", round: state.run?.saved.round });
}

/**
 * A hint holds only after `n` moves. A racer who has moved on can ask again, but a stuck pupil who keeps
 * sliding tiles would miss the teacher's, so that one is looked up again for the board as it is now.
 * @param {State} state @param {ServerEvents["hint"]} event @param {Loop} loop
 */
export function takeHint(state, event, loop) {
  const { run, room } = state;
  if (!run || run.saved.round !== event.round || !isPlaying(state)) return;
  const n = run.moves;
  if (event.n === n) state.hint = event;
  else if (event.fromHost && room.info?.race) {
    fetchHint(run.tiles, room.info.race.width).then((hint) => loop.dispatch({ type: "hint", event: { ...event, n, hint } }), () => {});
  }
}
