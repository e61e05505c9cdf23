// Whose place is shown. Friends see every place; a pupil sees only the leaders', and never a last one.

import { hasRun } from "../ui/open-rounds.js";
import { hasSolved } from "../ui/scores.js";
import { isPupil } from "./state.js";

/** @import { State } from "./state.js" */

const LEADERS = 3;

/** A racer's place in this round, or 0 if it is not known or not for this reader. @param {State} state @param {number} id */
export function shownPlace(state, id) {
  const { room } = state;
  const racer = room.racers.get(id);
  const settled = room.info?.open && racer && hasRun(racer) ? placesSoFar(room) : null;
  const place = settled?.find((each) => each.racer === racer)?.place ?? room.placeOf(id);
  if (!isPupil(state)) return place;
  if (room.info?.phase === "results") return leads(place, room.results.find(({ racer }) => racer === id)?.solved, room.results);
  return leads(place, racer?.state === "solved" || Boolean(racer?.boards), settled ?? room.order());
}

/** The places of an open round's finished runs. The server's also count the runs that are on. @param {State["room"]} room */
function placesSoFar(room) {
  const order = room.order();
  const running = order.filter(({ racer, place }) => place && !hasRun(racer));
  return order.filter(({ racer }) => hasRun(racer)).map(({ racer, place }) => ({ racer, place: place - running.filter((other) => other.place < place).length }));
}

/** As `shownPlace`, in the standings. @param {State} state @param {Racer} racer */
export function shownStanding(state, racer) {
  const { standing = 0 } = racer;
  return isPupil(state) ? leads(standing, hasSolved(racer), state.room.standings().map((each) => ({ place: each.standing ?? 0 }))) : standing;
}

/** @param {number} place @param {boolean | undefined} scored @param {{place: number}[]} all */
function leads(place, scored, all) {
  return scored && place <= LEADERS && (place === 1 || all.some((other) => other.place > place)) ? place : 0;
}
