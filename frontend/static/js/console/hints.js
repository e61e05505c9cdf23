// The hints that the host sends.

import { command } from "./session.js";

/** @import { State } from "./state.js" */

/** How long the console says that a hint went, before it offers the next. */
const SENT_MS = 4000;

/** @param {RoomInfo} info @param {Racer} racer */
export function mayGetHint({ phase }, { state, connected, bot, handOver }) {
  return phase === "racing" && state === "racing" && Boolean(connected) && !bot && !handOver;
}

/** @param {State} state @param {number} id */
export function hintJustSent({ hintsSent }, id) {
  return performance.now() - (hintsSent.get(id) ?? -Infinity) < SENT_MS;
}

/** A double click sends one. @param {State} state @param {number} id */
export function sendHint(state, id) {
  if (hintJustSent(state, id)) return;
  if (command(state, { type: "sendHint", round: state.room.info?.round, racer: id })) state.hintsSent.set(id, performance.now());
}
