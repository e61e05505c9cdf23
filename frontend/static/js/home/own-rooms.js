// The rooms that this browser hosts or has raced in.

import { ApiError, fetchSnapshot } from "../net/api.js";
import { hostUrl } from "../new-room.js";
import { siteUrl } from "../page.js";
import { forgetRoom, hostedRooms, knownRooms, noteRoom } from "../storage.js";
import { byId, el, refill } from "../ui/dom.js";
import { facts, formatDate, t } from "../words.js";

/** @typedef {import("../storage.js").KnownRoom & {hosted: boolean, usedAt: number}} OwnRoom */

/** Each check makes the server open a room. The next visit goes on with the others. */
const CHECKS_A_VISIT = 8;

/** Newest first. @returns {OwnRoom[]} */
export function ownRooms() {
  const known = new Map(knownRooms().map((room) => [room.code, room]));
  const hosted = hostedRooms().map(({ code, kind, savedAt }) => ({ ...known.get(code), code, kind, hosted: true, usedAt: savedAt }));
  for (const { code } of hosted) known.delete(code);
  const raced = [...known.values()].flatMap((room) => (room.racedAt ? { ...room, hosted: false, usedAt: room.racedAt } : []));
  return [...hosted, ...raced].sort((a, b) => b.usedAt - a.usedAt);
}

/**
 * Fetches the rooms' titles. Only the server's word that a room is gone drops it, and for good, so
 * that it counts as a wrong code once.
 * @param {import("./state.js").Loop} loop
 */
export async function checkRooms(loop) {
  const due = ownRooms().sort((a, b) => (a.checkedAt ?? 0) - (b.checkedAt ?? 0));
  for (const { code } of due.slice(0, CHECKS_A_VISIT)) {
    try {
      const { kind, title } = (await fetchSnapshot(code)).settings;
      noteRoom(code, { kind, title, checkedAt: Date.now() });
    } catch (error) {
      if (error instanceof ApiError && error.code === "no_room") forgetRoom(code);
      else return noteRoom(code, { checkedAt: Date.now() });
    }
    loop.dispatch({ type: "stored" });
  }
}

/** @param {import("./state.js").State} state */
export function drawOwnRooms({ rooms }) {
  byId("hosted").hidden = rooms.length === 0;
  refill(byId("hosted-list"), rooms.map(({ code, title, hosted }) => [code, title, hosted]), () => rooms.map(roomItem));
}

/** @param {OwnRoom} room */
function roomItem(room) {
  const { code, title, hosted } = room;
  const role = t(!hosted ? "home.racedIn" : room.kind === "classroom" ? "home.classroom.title" : "home.friends.title");
  const detail = facts(title && code, role, formatDate(room.usedAt, { day: "numeric", month: "short" }));
  const name = title ? el("bdi", { class: "title" }, title) : el("b", {}, code);
  return el("li", {}, el("a", { class: "button", href: hosted ? hostUrl(room) : siteUrl(`r/${code}`) }, name, el("small", {}, detail)));
}
