import { ViewBoard } from "./view-board.js";

/**
 * A board that keeps up with one racer of a room, until `stop` is called.
 * @param {import("../net/room-state.js").RoomState} room @param {number} id
 */
export function liveBoard(room, id) {
  const element = new ViewBoard();
  Object.assign(element, { role: "img", ariaLabel: "The racer's board" });
  /** @param {MovesEntry} [entry] */
  const follow = (entry) => {
    const racer = room.racers.get(id);
    if (racer && room.info?.race) element.follow(room.info.race, racer, entry);
  };
  const stops = [
    room.on("moves", ({ moves }) => moves.filter(([racer]) => racer === id).forEach((entry) => follow(entry))),
    room.on("change", () => follow()),
  ];
  follow();
  return { element, stop: () => stops.forEach((stop) => stop()) };
}
