// Whom a round is waiting for, and what ending it would cost them.

import { listWithAnd, sentences, t } from "../words.js";
import { isolate } from "./scores.js";

/** @import { RoomState } from "../net/room-state.js" */

const MOST_NAMES = 3;
const CLOSING = { away: "round.closing.away", idle: "round.closing.idle", asked: "round.closing.asked" };

/** A knockout waits for none who race along for fun. @param {RoomState} room @param {number} id */
export function isAwaited({ info }, id) {
  return info?.duels?.flat().includes(id) ?? true;
}

/** The followed people who are still racing, and are waited for. @param {RoomState} room */
export function stillRacing(room) {
  return [...room.racers.values()].filter((racer) => racer.state === "racing" && !racer.bot && isAwaited(room, racer.id));
}

/** "Ada, Bob, Cy and 4 more". @param {string[]} names those that are known @param {number} [count] of all */
export function someNames(names, count = names.length) {
  const shown = names.slice(0, MOST_NAMES);
  if (shown.length === 0) return t("round.racers", { count });
  return listWithAnd(count > shown.length ? [...shown, t("round.waiting.more", { count: count - shown.length })] : shown);
}

/** Why the clock is shortened, and what restores it. @param {RoomState} room @param {Closing} closing */
export function closingText(room, { reason, racers }) {
  const names = racers.flatMap((id) => room.racers.get(id)?.name ?? []).map(isolate);
  const count = Math.max(racers.length, stillRacing(room).length);
  return t(CLOSING[reason], { names: someNames(names, count), count });
}

/** What the host should know before ending the round. @param {RoomState} room */
export function endingText(room) {
  const offline = stillRacing(room).filter((racer) => !racer.connected).map(({ name }) => isolate(name));
  return sentences(t("round.end.text"), offline.length > 0 && t("round.end.offline", { names: someNames(offline), count: offline.length }));
}
