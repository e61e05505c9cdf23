// A round's racers as the wall may show them. A classroom's wall ranks only its leaders.

import { isTail, leadersOf } from "../ui/leaders.js";

/** @typedef {{racer: Racer, place: number}} Placed */
/** @typedef {ReturnType<typeof fieldOf>} Field */

/** @param {import("../net/room-state.js").RoomState} room @param {RoomInfo} info */
export function fieldOf(room, { settings, race }) {
  const classroom = settings.kind === "classroom";
  const order = room.order();
  const size = Math.max(room.entrants, order.length);
  const ranked = classroom ? leadersOf(order.filter(({ racer }) => racer.state === "solved" || racer.boards), size) : order;
  const tail = classroom && !race?.rush && isTail(room.finished, size);
  return {
    classroom,
    /** How many are in the round, followed or not. */
    size,
    /** The followed, best first. */
    order,
    /** The followed, in an order that says nothing of how they are doing. */
    entrants: order.map(({ racer }) => racer).sort((a, b) => a.id - b.id),
    /** Those whose place and score may be shown, best first. */
    ranked,
    places: new Map(ranked.map(({ racer, place }) => [racer.id, place])),
    /** The last few boards race on without their names. @param {Racer} racer */
    unnamed: (racer) => tail && racer.state !== "solved",
  };
}
