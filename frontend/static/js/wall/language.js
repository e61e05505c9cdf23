// The wall is in its room's language, unless another was picked on this wall. A teacher's laptop often
// shows the console too, so the wall's pick is its own and not the device's.

import { pickedLanguage } from "../language-choice.js";
import { reload, servedLanguage } from "../reload.js";
import { tabStore } from "../storage.js";
import { roundIsOn } from "../ui/rounds.js";
import { language } from "../words.js";

/** @import { Loop, State } from "./state.js" */

const RETRY_MS = 5000;

/** @type {import("../language-choice.js").Scope} */
export const THIS_WALL = { cookie: "sliderace.wall-language", path: location.pathname, unpicked: "language.sameAsRoom" };

/** The room's language that the wall has just loaded again for, or null. It is given only once. @returns {string | null} */
export function takeFollowedLanguage() {
  const followed = tabStore.get("followedLanguage", null);
  tabStore.set("followedLanguage", undefined);
  return followed;
}

/** Asks in which language the wall would come now, if the room's has changed. @param {State} state @param {Loop} loop */
export function followLanguage(state, loop) {
  const { room: { info }, followedLanguage } = state;
  const wanted = info?.settings.language ?? "";
  if (!info || state.ended || state.changingLanguage || wanted === followedLanguage || pickedLanguage(THIS_WALL)) return;
  if (wanted === language || (!wanted && followedLanguage === null)) return void (state.followedLanguage = wanted);
  if (!isCalm(state)) return;
  state.changingLanguage = true;
  servedLanguage(location.href).then((served) => loop.dispatch({ type: "served", wanted, served }));
}

/**
 * Reloads at most once for each change of the room's language, whatever the server then sends.
 * @param {State} state @param {{wanted: string, served: string | null}} answer @param {Loop} loop
 */
export function takeServed(state, { wanted, served }, loop) {
  if (!served || (wanted && served !== wanted)) return loop.later(RETRY_MS, { type: "retryLanguage" });
  if (served === language) state.followedLanguage = wanted;
  state.changingLanguage = served !== language && isCalm(state);
  if (!state.changingLanguage) return;
  tabStore.set("followedLanguage", wanted);
  reload();
}

/** A reload ends full screen, which only a click can bring back. @param {State} state */
function isCalm({ room: { info }, holding }) {
  const busy = !info || (roundIsOn(info) && !info.open) || holding;
  // eslint-disable-next-line compat/compat -- A browser without it has no full screen to lose.
  return !busy && !document.fullscreenElement && !document.querySelector("dialog[open]");
}
