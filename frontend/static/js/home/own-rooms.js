// The rooms that this browser hosts or has raced in.

import { standingOf } from "../answers.js";
import { ApiError, fetchSnapshot } from "../net/api.js";
import { hostUrl } from "../new-room.js";
import { siteUrl } from "../page.js";
import { browserSeat, forgetRoom, hostedRooms, knownRooms, noteRoom } from "../storage.js";
import { byId, el, refill } from "../ui/dom.js";
import { verbatim } from "../verbatim.js";
import { facts, formatDate, t } from "../words.js";
import { isChallenge } from "./challenges.js";

/** @import { Loop } from "./state.js" */
/** @typedef {import("../storage.js").KnownRoom & {hosted: boolean, usedAt: number}} OwnRoom */

/** Each check makes the server open a room. The next visit goes on with the others. */
const CHECKS_A_VISIT = 8;
/** Coming back to the tab checks a challenge no more often. */
const RECHECK_MS = 30_000;

/** Newest first. @returns {OwnRoom[]} */
export function ownRooms() {
  const known = new Map(knownRooms().map((room) => [room.code, room]));
  const hosted = hostedRooms().map(({ code, kind, savedAt }) => ({ ...known.get(code), code, kind, hosted: true, usedAt: savedAt }));
  for (const { code } of hosted) known.delete(code);
  const raced = [...known.values()].flatMap((room) => (room.racedAt ? { ...room, hosted: false, usedAt: room.racedAt } : []));
  return [...hosted, ...raced].sort((a, b) => b.usedAt - a.usedAt);
}

/** Open challenges have checks of their own, so that old rooms do not hold their answers up. @param {Loop} loop */
export function checkRooms(loop) {
  const rooms = ownRooms();
  return check(loop, [...mostDue(rooms.filter(awaitsAnswers)), ...mostDue(rooms.filter((room) => !awaitsAnswers(room)))]);
}

/** @param {Loop} loop */
export function checkChallenges(loop) {
  return check(loop, mostDue(ownRooms().filter((room) => awaitsAnswers(room) && Math.abs(Date.now() - (room.checkedAt ?? 0)) > RECHECK_MS)));
}

/** @param {OwnRoom} room */
function awaitsAnswers(room) {
  return isChallenge(room) && room.standing?.open !== false;
}

/** @param {OwnRoom[]} rooms */
function mostDue(rooms) {
  return rooms.sort((a, b) => (a.checkedAt ?? 0) - (b.checkedAt ?? 0)).slice(0, CHECKS_A_VISIT);
}

/**
 * Fetches the rooms' titles and answers. Only the server's word that a room is gone drops it, and for good, so
 * that it counts as a wrong code once.
 * @param {Loop} loop @param {OwnRoom[]} rooms
 */
async function check(loop, rooms) {
  for (const { code, sent } of rooms) {
    try {
      const room = await fetchSnapshot(code);
      const { kind, title } = room.settings;
      const you = browserSeat(code)?.id ?? (sent && room.race?.challenger);
      const homeworkUntil = kind === "classroom" && room.open ? Date.now() + (room.open.leftMs ?? 0) : undefined;
      noteRoom(code, { kind, title, homeworkUntil, standing: standingOf(room, you), checkedAt: Date.now() });
    } catch (error) {
      if (error instanceof ApiError && error.code === "no_room") forgetRoom(code);
      else return noteRoom(code, { checkedAt: Date.now() });
    }
    loop.dispatch({ type: "stored" });
  }
}

/** @param {import("./state.js").State} state */
export function drawOwnRooms(state) {
  const rooms = state.rooms.filter((room) => !isChallenge(room));
  byId("hosted").hidden = rooms.length === 0;
  refill(byId("hosted-list"), rooms.map((room) => [room.code, room.title, room.hosted, hasHomework(room)]), () => rooms.map(roomItem));
}

/** @param {OwnRoom} room */
function hasHomework({ homeworkUntil = 0 }) {
  return homeworkUntil > Date.now();
}

/** @param {OwnRoom} room */
function roomItem(room) {
  const { code, title, hosted } = room;
  const role = t(!hosted ? "home.racedIn" : room.kind === "classroom" ? "home.classroom.title" : room.organised ? "home.competition.title" : "home.friends.title");
  const detail = facts(title && verbatim(code), role, formatDate(room.usedAt, { day: "numeric", month: "short" }));
  const name = title ? el("bdi", { class: "title" }, title) : el("b", { translate: "no" }, code);
  return el("li", {}, el("a", { class: "button", href: hosted ? hostUrl(room) : siteUrl(`r/${code}`) }, name, el("small", {}, detail), hasHomework(room) && el("small", { class: "homework" }, t("home.homeworkOpen"))));
}
