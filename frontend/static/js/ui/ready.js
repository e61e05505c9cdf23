// Who is ready for the next round, among friends.

import { list, t } from "../words.js";
import { roundIsOn } from "./rounds.js";
import { isolate } from "./scores.js";
import { isAwaited } from "./waiting.js";

/** @import { RoomState } from "../net/room-state.js" */

/** Only a round that someone has to start, and that all race at once, waits for anyone. @param {RoomInfo} info */
export function asksWhoIsReady(info) {
  return info.settings.kind === "friends" && !roundIsOn(info) && !info.settings.openSeconds && !info.inMs;
}

/** A knockout that is under way asks only those whose duel is next. @param {RoomState} room @param {number} id */
export function isAskedIfReady(room, id) {
  return !room.info?.match?.rounds || isAwaited(room, id);
}

/** Whether the next round begins anew, and is not the next of a match or a plan. @param {RoomInfo} info */
export function isRematch({ phase, match, final, settings }) {
  return phase === "results" && Boolean(final || match?.over || !(settings.plan?.length || settings.firstTo || settings.knockout || settings.standingsBy === "ao5"));
}

/** The host is not counted, who says so by starting. It is "" where this viewer does not know of everyone. @param {RoomState} room @param {RoomInfo} info */
export function readyText(room, info) {
  const people = [...room.racers.values()].filter(({ id, connected, bot, host }) => connected && !bot && !host && isAskedIfReady(room, id));
  if (!asksWhoIsReady(info) || people.length === 0 || room.racers.size < room.racerCount) return "";
  const names = people.filter(({ ready }) => ready).map(({ name }) => isolate(name));
  if (names.length === 0 && info.match?.over) return "";
  const id = names.length === 0 ? "ready.nobody" : isRematch(info) ? "ready.rematch" : "ready.some";
  return t(id, { count: names.length, total: people.length, names: list(names) });
}
