// One board, enlarged in place of the others.

import { LiveBoard } from "../board/live-board.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, fill, refill, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { NameFitter } from "../ui/name-fitter.js";
import { helpText } from "../ui/scores.js";
import { facts, t } from "../words.js";
import { fieldOf } from "./field.js";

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
    if (!racer || !room.info) {
      if (this.#shown && opener instanceof HTMLElement) opener.focus();
      this.#shown = null;
      return;
    }
    const field = fieldOf(room, room.info);
    const unnamed = field.unnamed(racer);
    refill(byId("spotlight-name"), [racer.id, racer.name, unnamed], () => (unnamed ? [t("wall.race.unnamed")] : [avatar(racer), nameTag(racer)]));
    this.#names.fit(room.racers.values());
    setText(byId("spotlight-score"), scoreOf(racer, field));
    if (this.#shown?.id === racer.id) return;
    this.#shown = { id: racer.id, board: new LiveBoard(room, racer.id), opener };
    fill(byId("spotlight-board"), this.#shown.board.element);
    byId("spotlight-close").focus();
  }
}

/** @param {Racer} racer @param {import("./field.js").Field} field */
function scoreOf({ id, state, moves, ms = 0, boards = 0, headStart }, { classroom, places }) {
  const ranked = places.has(id);
  const solved = state === "solved" && (ranked ? t("wall.race.solvedIn", { time: formatTime(ms) }) : t("verdict.solved"));
  return facts(
    ranked && boards > 0 && t("score.boards", { count: boards }),
    (moves > 0 || !classroom) && t("score.moves", { count: moves }),
    solved,
    state === "gaveUp" && !classroom && t("score.gaveUp"),
    helpText({ headStart }),
  );
}
