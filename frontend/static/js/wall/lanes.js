// Where boards are hidden: a lane for each racer. Among friends it fills as a race's board nears solved.

import { nameTag, racerColour } from "../ui/badges.js";
import { cheer } from "../ui/cheer.js";
import { byId, el, refill } from "../ui/dom.js";
import { NameFitter } from "../ui/name-fitter.js";
import { helpText, solveScore } from "../ui/scores.js";
import { teamEmblem } from "../ui/teams.js";
import { t } from "../words.js";

/** @import { Field } from "./field.js" */

/** A lane is at least this many times as long as it is high. */
const LENGTH = 4.6;
const HIGHEST_REM = 8;

export class Lanes {
  #list = byId("lanes");
  #names = new NameFitter(this.#list);
  /** @type {Map<number, HTMLElement>} */
  #byId = new Map();

  /** @param {import("../net/room-state.js").RoomState} room @param {Race} race @param {Field} field */
  draw(room, race, field) {
    const [list, { entrants }] = [this.#list, field];
    const metered = !field.classroom && !race.rush;
    while (list.children.length > entrants.length) list.lastElementChild?.remove();
    const before = list.style.cssText;
    fit(list, entrants.length);
    const resized = list.style.cssText !== before;
    list.classList.toggle("metered", metered);
    this.#byId.clear();
    entrants.forEach((racer, i) => {
      const lane = /** @type {HTMLElement} */ (list.children[i] ?? list.appendChild(el("li")));
      const unnamed = field.unnamed(racer);
      const [score, help] = [scoreOf(racer, race, field), helpText({ headStart: racer.headStart })];
      refill(lane, [racer.name, racer.team, unnamed, score, help], () => {
        const who = unnamed ? el("span", { class: "unnamed" }, t("wall.race.unnamed")) : nameTag(racer);
        return [racer.team && !unnamed ? teamEmblem(racer.team) : null, el("span", { class: "grow" }, who, help ? el("small", {}, help) : null), el("b", {}, score)];
      });
      lane.classList.toggle("solved", racer.state === "solved");
      lane.style.setProperty("--colour", racerColour(racer.id));
      lane.style.setProperty("--progress", metered ? room.progress(racer).toFixed(2) : "0");
      this.#byId.set(racer.id, lane);
    });
    this.#names.fit(entrants);
    if (resized) this.#names.refit();
  }

  /** @param {number} id */
  cheer(id) {
    const lane = this.#byId.get(id);
    if (lane) cheer(lane);
  }
}

/** @param {Racer} racer @param {Race} race @param {Field} field */
function scoreOf(racer, { winBy }, { classroom, places }) {
  if (racer.state === "solved") return places.has(racer.id) ? `✓ ${solveScore(racer, winBy)}` : "✓";
  return racer.state === "gaveUp" && !classroom ? t("score.gaveUp") : "";
}

/** @param {HTMLElement} list @param {number} count */
function fit(list, count) {
  const { clientWidth, clientHeight } = list;
  let [columns, height] = [1, 0];
  for (let tried = 1; tried <= count; tried++) {
    const fitting = Math.min(clientHeight / Math.ceil(count / tried), clientWidth / tried / LENGTH);
    if (fitting > height) [columns, height] = [tried, fitting];
  }
  list.style.setProperty("--lane-columns", String(columns));
  list.style.setProperty("--lane", `min(${Math.floor(height)}px, ${HIGHEST_REM}rem)`);
}
