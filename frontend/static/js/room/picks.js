// Which rivals get a card: all in a small room, and otherwise the racer's picks, the leaders and the neighbours.

import { roundIsOn } from "../ui/rounds.js";
import { opponentOf } from "./knockout.js";
import { command, send } from "./session.js";
import { isPupil } from "./state.js";

/** @import { Loop, State } from "./state.js" */

/** Up to this many cards keep their places. More are sorted, so that the leaders are in view. */
export const STEADY_CARDS = 6;
/** More live boards than this would slow the racer's own on a weak device. The wall shows them all. */
export const MOST_CARDS = 8;
const MAX_PICKS = 4;
const ARRANGE_EVERY_MS = 1500;

/** One pick too many drops the oldest. @param {State} state @param {number} racer */
export function addPick(state, racer) {
  state.picks = [...new Set([...state.picks, racer])].slice(-MAX_PICKS);
  command(state, { type: "follow", racers: state.picks });
}

/** The server forgets them with each connection. @param {State} state */
export function resendPicks(state) {
  if (state.picks.length > 0) send(state, { type: "follow", racers: state.picks });
}

/** @param {State} state @param {Loop} loop */
export function arrangeRivals(state, loop) {
  const { room, picks } = state;
  if (!room.info || !roundIsOn(room.info)) return;
  if (room.info.open) return void (state.rivals = []);
  const ids = room.order().map(({ racer }) => racer.id);
  const rivals = ids.filter((id) => id !== room.you);
  const opponent = opponentOf(room);
  if (opponent && !room.racers.has(opponent) && room.racerCount > room.racers.size && !picks.includes(opponent)) addPick(state, opponent);
  // A duel has the screen to itself, but for those whom the racer chose to follow.
  if (rivals.includes(opponent) && (state.pastime !== "watch" || room.racers.get(opponent)?.state === "racing")) {
    state.rivals = [...new Set([opponent, ...picks.filter((id) => rivals.includes(id))])];
    return void (state.arrangedAt = -Infinity);
  }
  const crowded = rivals.length > STEADY_CARDS;
  if (crowded && performance.now() - state.arrangedAt < ARRANGE_EVERY_MS) return loop.later(ARRANGE_EVERY_MS, { type: "rearrange" });
  const chosen = !crowded ? rivals : state.pastime === "watch" ? stillAtIt(state, rivals) : worthWatching(rivals, ids.indexOf(room.you), picks);
  // To a pupil, the order of the cards must not tell who is last.
  state.rivals = crowded && !isPupil(state) ? chosen : chosen.sort((a, b) => a - b);
  state.arrangedAt = performance.now();
}

/** @param {number[]} rivals best first @param {number} ahead how many of them are before this racer @param {number[]} picks */
function worthWatching(rivals, ahead, picks) {
  const half = MOST_CARDS / 2;
  const near = Math.max(half, Math.min(ahead - half / 2, rivals.length - half));
  return [...new Set([...picks.filter((id) => rivals.includes(id)), ...rivals.slice(0, half), ...rivals.slice(near, near + half)])];
}

/** For a finisher: the picks, and the best of those who are still racing. @param {State} state @param {number[]} rivals best first */
function stillAtIt({ room, picks }, rivals) {
  const racing = rivals.filter((id) => room.racers.get(id)?.state === "racing");
  return [...new Set([...picks.filter((id) => rivals.includes(id)), ...racing.slice(0, MOST_CARDS)])];
}
