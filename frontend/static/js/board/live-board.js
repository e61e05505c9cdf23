import { t } from "../words.js";
import { ViewBoard } from "./view-board.js";

/** @import { RoomState } from "../net/room-state.js" */

/** A board that keeps up with one racer of a room. */
export class LiveBoard {
  element = new ViewBoard();
  #id;

  /** @param {RoomState} room @param {number} id */
  constructor(room, id) {
    this.#id = id;
    this.element.setAttribute("role", "img");
    this.element.setAttribute("aria-label", t("board.racersBoard"));
    this.follow(room, []);
  }

  /** @param {RoomState} room @param {ServerEvent[]} events the frame that was last applied to it */
  follow(room, events) {
    const [racer, race] = [room.racers.get(this.#id), room.info?.race];
    if (!racer || !race) return;
    const entries = events.flatMap((event) => (event.type === "moves" ? event.moves : []));
    for (const entry of entries) if (entry[0] === racer.id) this.element.follow(race, racer, entry);
    this.element.follow(race, racer);
  }
}
