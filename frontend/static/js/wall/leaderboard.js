// The leaders, as rows that glide to their new places.

import { nameTag, placeTile, racerColour } from "../ui/badges.js";
import { el, refill } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";

const MOST_ROWS = 10;

/** @typedef {{racer: {id: number, name: string, bot?: boolean}, place: number, medal: boolean, score: string, progress?: number}} Row */

export class Leaderboard {
  #list;
  #items;
  #names;

  /** @param {HTMLElement} list whose CSS says, in --most-rows, how many fit if not ten do */
  constructor(list) {
    this.#list = list;
    this.#items = new Items(list);
    this.#names = new NameFitter(list);
  }

  /** @param {Row[]} rows best first */
  draw(rows) {
    const leaders = rows.slice(0, Number(getComputedStyle(this.#list).getPropertyValue("--most-rows")) || MOST_ROWS);
    this.#items.keep(new Set(leaders.map(({ racer }) => racer.id)));
    leaders.forEach(({ racer, place, medal, score, progress }, i) => {
      const item = this.#items.of(racer.id);
      refill(item, [racer.name, place, medal, score], () => [placeTile(place, medal), nameTag(racer), el("b", {}, score)]);
      // Moving an element would end its glide, so the order is told to screen readers instead.
      item.setAttribute("aria-posinset", String(i + 1));
      item.style.setProperty("--row", String(i));
      item.style.setProperty("--colour", racerColour(racer.id));
      item.style.setProperty("--progress", (progress ?? 0).toFixed(2));
    });
    this.#names.fit(rows.map(({ racer }) => racer));
  }
}
