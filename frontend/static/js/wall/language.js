// The wall is in its room's language, unless another was picked on this wall. A teacher's laptop often
// shows the console too, so the wall's pick is its own and not the device's.

import { pickedLanguage } from "../language-choice.js";
import { pause } from "../pause.js";
import { reload, servedLanguage } from "../reload.js";
import { tabStore } from "../storage.js";
import { roundIsOn } from "../ui/rounds.js";
import { language } from "../words.js";

/** @import { State } from "./state.js" */

const LOOK_MS = 500;
const RETRY_MS = 5000;

/** @type {import("../language-choice.js").Scope} */
export const THIS_WALL = { cookie: "sliderace.wall-language", path: location.pathname, unpicked: "language.sameAsRoom" };

/** Reloads at most once for each change of the room's language, whatever the server then sends. @param {State} state */
export async function followRoomLanguage(state) {
  let followed = tabStore.get("followedLanguage", /** @type {string | null} */ (null));
  tabStore.set("followedLanguage", undefined);
  while (!state.ended) {
    await pause(LOOK_MS);
    const wanted = state.room.info?.settings.language ?? "";
    if (!state.room.info || wanted === followed || pickedLanguage(THIS_WALL)) continue;
    if (wanted === language || (!wanted && followed === null)) followed = wanted;
    if (wanted === followed || !isCalm(state)) continue;
    const served = await servedLanguage(location.href);
    if (!served || (wanted && served !== wanted)) await pause(RETRY_MS);
    else if (served === language) followed = wanted;
    else if (isCalm(state)) {
      tabStore.set("followedLanguage", wanted);
      return reload();
    }
  }
}

/** A reload ends full screen, which only a click can bring back. @param {State} state */
function isCalm({ room: { info }, holding }) {
  const busy = !info || (roundIsOn(info) && !info.open) || holding;
  // eslint-disable-next-line compat/compat -- A browser without it has no full screen to lose.
  return !busy && !document.fullscreenElement && !document.querySelector("dialog[open]");
}
