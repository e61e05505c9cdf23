// One board, enlarged in place of the others.

import { LiveBoard } from "../board/live-board.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, fill, refill, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { NameFitter } from "../ui/name-fitter.js";
import { facts, t } from "../words.js";

/** @import { State } from "./state.js" */

export class Spotlight {
  #names = new NameFitter(byId("spotlight-name"));
  /** @type {{id: number, board: LiveBoard, opener: Element | null} | null} */
  #shown = null;

  /** @param {() => void} onClose */
  constructor(onClose) {
    byId("spotlight").addEventListener("click", onClose);
    addEventListener("keydown", (event) => event.code === "Escape" && this.#shown && onClose());
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    this.#shown?.board.follow(room, events);
  }

  /** @param {State} state */
  draw({ room, spotlight }) {
    const racer = room.racers.get(spotlight);
    const opener = this.#shown?.opener ?? document.activeElement;
    byId("spotlight").hidden = !racer;
    byId("race").classList.toggle("spotlit", Boolean(racer));
    if (!racer) {
      if (this.#shown && opener instanceof HTMLElement) opener.focus();
      this.#shown = null;
      return;
    }
    refill(byId("spotlight-name"), [racer.id, racer.name], () => [avatar(racer), nameTag(racer)]);
    this.#names.fit(room.racers.values());
    const solved = racer.state === "solved" && t("wall.race.solvedIn", { time: formatTime(racer.ms ?? 0) });
    setText(byId("spotlight-score"), facts(t("score.moves", { count: racer.moves }), solved, racer.state === "gaveUp" && t("score.gaveUp")));
    if (this.#shown?.id === racer.id) return;
    this.#shown = { id: racer.id, board: new LiveBoard(room, racer.id), opener };
    fill(byId("spotlight-board"), this.#shown.board.element);
    byId("spotlight-close").focus();
  }
}
