// One board, enlarged over the others.

import { LiveBoard } from "../board/live-board.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, fill, refill, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { facts, t } from "../words.js";

/** @import { State } from "./state.js" */

export class Spotlight {
  #dialog = byId("spotlight", HTMLDialogElement);
  /** @type {{id: number, board: LiveBoard} | null} */
  #shown = null;

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#dialog.addEventListener("click", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open || !this.#shown) return;
      this.#shown = null;
      onClose();
    });
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    this.#shown?.board.follow(room, events);
  }

  /** @param {State} state */
  draw({ room, spotlight }) {
    const racer = room.racers.get(spotlight);
    if (!racer) {
      this.#shown = null;
      return this.#dialog.close();
    }
    refill(byId("spotlight-name"), [racer.id, racer.name], () => [avatar(racer), nameTag(racer)]);
    const solved = racer.state === "solved" && t("wall.race.solvedIn", { time: formatTime(racer.ms ?? 0) });
    setText(byId("spotlight-score"), facts(t("score.moves", { count: racer.moves }), solved));
    if (this.#shown?.id === racer.id) return;
    this.#shown = { id: racer.id, board: new LiveBoard(room, racer.id) };
    fill(byId("spotlight-board"), this.#shown.board.element);
    this.#dialog.showModal();
  }
}
