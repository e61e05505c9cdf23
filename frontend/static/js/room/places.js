// Whose place is shown. Friends see every place; a pupil sees only the leaders', and never a last one.

import { hasSolved } from "../ui/scores.js";
import { isPupil } from "./state.js";

/** @import { State } from "./state.js" */

const LEADERS = 3;

/** A racer's place in this round, or 0 if it is not known or not for this reader. @param {State} state @param {number} id */
export function shownPlace(state, id) {
  const { room } = state;
  const place = room.placeOf(id);
  if (!isPupil(state)) return place;
  if (room.info?.phase === "results") return leads(place, room.results.find(({ racer }) => racer === id)?.solved, room.results);
  const racer = room.racers.get(id);
  return leads(place, racer?.state === "solved" || Boolean(racer?.boards), room.order());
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
