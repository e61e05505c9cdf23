// A rush as a race: a lane for each leader, on which a board solved is a step, and one for all the others.

import { avatar, nameTag, placeTile, racerColour } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { t } from "../words.js";

/** @import { Field, Placed } from "./field.js" */

/** The track grows by this many boards at a time, and has a number at each such mark. */
const STRETCH = 5;
const SHORTEST = 10;
/** A classroom's pack leaves out its last few, so that nobody is seen to trail. */
const TAIL = 3;
/** Fewer than this could be told apart without their names. */
const SMALLEST_PACK = 3;
const MOST_IN_PACK = 60;

export class Track {
  #track = byId("track");
  #lanes = new Items(byId("track-lanes"));
  #pack = new Items(byId("pack-runners"));
  #names = new NameFitter(byId("track-lanes"));

  /** @param {Field} field @param {boolean} counting whether the round is yet to start */
  draw({ classroom, size, order, ranked }, counting) {
    const fitting = Number(getComputedStyle(this.#track).getPropertyValue("--most-lanes"));
    const lanes = Math.max(1, Math.min(fitting, classroom ? Math.floor(size / 2) : size));
    const leaders = ranked.slice(0, lanes);
    const hasPack = size - lanes >= (classroom ? TAIL + SMALLEST_PACK : 1);
    const others = hasPack ? order.slice(0, classroom ? size - TAIL : size).filter((placed) => !leaders.includes(placed)) : [];
    const farthest = Math.max(0, ...order.map(({ racer }) => racer.boards ?? 0));
    const length = Math.max(SHORTEST, Math.ceil((farthest + 2) / STRETCH) * STRETCH);

    this.#track.style.setProperty("--lanes", String(lanes));
    this.#track.style.setProperty("--length", String(length));
    this.#track.classList.toggle("packed", hasPack);
    byId("pack").hidden = !hasPack;
    setText(byId("track-note"), leaders.length > 0 ? "" : t("wall.rush.getOn"));
    refill(byId("track-marks"), length, () => marks(length));
    this.#drawLanes(leaders, counting);
    this.#drawPack(others.filter(({ racer }) => !classroom || racer.boards).slice(0, MOST_IN_PACK));
    this.#names.fit(order.map(({ racer }) => racer));
  }

  /** @param {Placed[]} leaders @param {boolean} counting */
  #drawLanes(leaders, counting) {
    this.#lanes.keep(new Set(leaders.map(({ racer }) => racer.id)));
    leaders.forEach(({ racer, place }, i) => {
      const boards = counting ? 0 : (racer.boards ?? 0);
      const lane = this.#lanes.of(racer.id);
      if (!lane.firstChild) lane.append(el("span", { class: "lane-name" }), el("span", { class: "course" }, el("span", { class: "runner" })));
      const [name, { children: [runner] }] = lane.children;
      refill(name, [racer.name, boards > 0 && place], () => [boards > 0 && placeTile(place), nameTag(racer)]);
      refill(runner, [racer.name, boards], () => [avatar(racer), boards > 0 && el("b", { role: "img", "aria-label": t("score.boards", { count: boards }) }, boards)]);
      // Moving an element would end its glide, so the order is told to screen readers instead.
      lane.setAttribute("aria-posinset", String(i + 1));
      lane.style.setProperty("--row", String(i));
      lane.style.setProperty("--boards", String(boards));
      lane.style.setProperty("--colour", racerColour(racer.id));
    });
  }

  /** Those with as many boards spread out, each always to the same spot. @param {Placed[]} others */
  #drawPack(others) {
    this.#pack.keep(new Set(others.map(({ racer }) => racer.id)));
    for (const { racer } of others) {
      const { style } = this.#pack.of(racer.id);
      style.setProperty("--boards", String(racer.boards ?? 0));
      style.setProperty("--across", ((racer.id * 0.618) % 1).toFixed(2));
      style.setProperty("--along", ((racer.id * 0.414) % 1).toFixed(2));
    }
  }
}

/** @param {number} length in boards */
function marks(length) {
  const apart = STRETCH * Math.ceil(length / (8 * STRETCH));
  return Array.from({ length: Math.floor(length / apart) }, (_, i) => {
    const mark = el("span", {}, (i + 1) * apart);
    mark.style.setProperty("--boards", String((i + 1) * apart));
    return mark;
  });
}
