// What removing and banning a racer do, in words, and the way to lift a ban.

import { sentences, t } from "../words.js";
import { el } from "./dom.js";
import { checkbox } from "./fields.js";
import { ask } from "./messages.js";
import { roundIsOn } from "./rounds.js";
import { isolate } from "./scores.js";

/** What a racer loses with the seat. @param {Racer} racer @param {RoomInfo} info */
export function lossText({ state, points }, info) {
  return sentences(roundIsOn(info) && state !== "waiting" && t("expel.round"), points ? t("expel.points", { count: points }) : t("expel.seat"));
}

/** Whether a racer who is only removed can come back, and what stays. @param {Racer} racer @param {RoomInfo} info */
export function returnText({ standing }, { settings }) {
  return sentences(t(settings.locked ? "expel.lockedOut" : "expel.mayReturn"), Boolean(standing) && t("expel.nameStays"));
}

/** What a ban keeps out, and what it does not. @param {Racer} racer @param {RoomInfo} info */
export function banText({ name }, { host, settings }) {
  const listed = host?.roster?.some((entry) => entry.toLowerCase() === name.toLowerCase());
  return sentences(t(listed ? "expel.banListed" : "expel.ban"), !settings.locked && t("expel.lockToo"));
}

/**
 * Asks which bans to lift. The names stay inside this dialog, since they may be rude.
 * @param {RoomInfo | null} info @param {(message: ClientMessage) => unknown} command
 */
export async function liftBans(info, command) {
  const names = [...new Set(info?.host?.banned)];
  const form = await ask(
    { title: t("expel.lift.title"), action: t("expel.lift.action") },
    el("p", { class: "soft" }, sentences(t("expel.lift.text"), info?.settings.locked && t("expel.lift.locked"))),
    el("div", { class: "field" }, ...names.map((name, i) => checkbox(String(i), names.length === 1, isolate(name)))),
  );
  names.forEach((name, i) => form?.has(String(i)) && command({ type: "unban", name }));
}
