// Asking the server for a hint, and counting it.

import { fetchHint } from "../net/api.js";
import { toast } from "../ui/messages.js";

/** @import { Loop, State } from "./state.js" */

/** @param {State} state @param {Loop} loop */
export function askForHint(state, loop) {
  if (state.ended || state.fetchingHint) return;
  const { game, attempt } = state;
  const asked = { game: game.id, moves: attempt.moves };
  state.fetchingHint = true;
  fetchHint(attempt.tiles, game.width)
    .catch((error) => {
      toast(error.message);
      return null;
    })
    .then((hint) => loop.dispatch({ type: "hint", hint, ...asked }));
}

/**
 * A hint for a board that has since changed is neither shown nor counted, and one that is asked for again counts once.
 * @param {State} state @param {{hint: Hint | null, game: string, moves: number}} answer
 */
export function takeHint(state, { hint, game, moves }) {
  const { attempt } = state;
  state.fetchingHint = false;
  if (!hint || state.ended || game !== state.game.id || moves !== attempt.moves) return;
  state.hint = hint;
  if (attempt.hintedAt !== moves) attempt.hints++;
  attempt.hintedAt = moves;
}
