// What the page asks at the door. Each question resolves with its answer.

import { fetchSnapshot } from "../net/api.js";
import { page } from "../page.js";
import { pause } from "../pause.js";
import { isolate } from "../ui/scores.js";
import { t } from "../words.js";
import { hasPupils } from "./state.js";

/** @import { Claim, Loop, Remarks } from "./state.js" */

const FRESH_NAMES_MS = 2000;

/**
 * Resolves with the index of the button that was pressed.
 * @param {Loop} loop @param {{title: string, text: string, holder?: string, even?: boolean}} words @param {string[]} choices @returns {Promise<number>}
 */
export function choose(loop, words, ...choices) {
  return new Promise((answer) => loop.dispatch({ type: "door", door: { kind: "choice", ...words, choices, answer } }));
}

/** Neither answer stands out, because a child presses the button that does. @param {Loop} loop @param {string} who @param {string} text */
export async function askIfIs(loop, who, text) {
  const name = isolate(who);
  return (await choose(loop, { title: t("room.areYou.title", { name }), text, even: true }, t("room.areYou.yes", { name }), t("room.areYou.no"))) === 0;
}

/**
 * @param {Loop} loop @param {Remarks} [remarks] @param {string} [ownName] offered only among friends
 * @returns {Promise<{claim: Claim, pupil: boolean}>}
 */
export async function askWho(loop, remarks = {}, ownName = "") {
  const snapshot = await snapshotOrRetry(loop);
  const pupil = hasPupils(snapshot.settings);
  const door = { kind: /** @type {const} */ ("claim"), snapshot, suggestion: (!pupil && ownName) || page.suggestedName, ...remarks };
  /** @type {Claim | null} */
  const claim = await new Promise((answer) => {
    loop.dispatch({ type: "door", door: Object.assign(door, { answer }) });
    keepFresh(loop, () => answer(null));
  });
  if (!claim) return askWho(loop, {}, ownName);
  const alike = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
  const meant = claim.way === "new" && door.snapshot.freeNames?.find((name) => alike.compare(name, claim.text) === 0);
  if (!meant) return { claim, pupil };
  if (await askIfIs(loop, meant, t("room.areYou.beenHere"))) return { claim: { way: "pick", text: meant }, pupil };
  return askWho(loop, { refused: claim, problem: t("room.name.anothers", { name: isolate(meant) }) });
}

/** @param {Loop} loop */
export async function snapshotOrRetry(loop) {
  for (;;) {
    try {
      return await fetchSnapshot(page.code);
    } catch (error) {
      await choose(loop, { title: t("room.door.didNotOpen"), text: /** @type {Error} */ (error).message }, t("room.door.tryAgain"));
    }
  }
}

/** Classmates take names, and the teacher may begin a lesson, while a pupil waits at the door. @param {Loop} loop @param {() => void} onGone */
async function keepFresh(loop, onGone) {
  const { door } = loop.state;
  for (;;) {
    await pause(FRESH_NAMES_MS);
    if (loop.state.door !== door) return;
    if (document.hidden) continue;
    try {
      const snapshot = await fetchSnapshot(page.code);
      if (loop.state.door === door) loop.dispatch({ type: "atDoor", snapshot });
    } catch (error) {
      if (/** @type {{code?: string}} */ (error).code === "no_room") return onGone();
    }
  }
}
