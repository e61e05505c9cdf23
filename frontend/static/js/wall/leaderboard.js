// The leaders, as rows that glide to their new places.

import { nameTag, placeTile, racerColour } from "../ui/badges.js";
import { el, refill } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { fiveTimes } from "../ui/match-scores.js";
import { NameFitter } from "../ui/name-fitter.js";
import { teamEmblem } from "../ui/teams.js";

const MOST_ROWS = 10;

/** @typedef {{racer: {id: number, name: string, bot?: boolean, team?: number}, place: number, medal: boolean, score: string, progress?: number, details?: string[], times?: number[]}} Row `times`, or else the lines of `details`, go below the name */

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

  /** Returns which page is shown, of how many. @param {Row[]} rows best first @param {number} [turns] how often the page was turned, round and round */
  draw(rows, turns = 0) {
    const most = Number(getComputedStyle(this.#list).getPropertyValue("--most-rows")) || MOST_ROWS;
    const pages = Math.max(1, Math.ceil(rows.length / most));
    const page = ((turns % pages) + pages) % pages;
    const leaders = rows.slice(page * most, (page + 1) * most);
    this.#items.arrange(leaders.map(({ racer }) => racer.id));
    leaders.forEach(({ racer, place, medal, score, progress, details = [], times }, i) => {
      const item = this.#items.of(racer.id);
      refill(item, [racer.name, racer.team, place, medal, score, details, times], () => {
        const below = times ? [el("small", { class: "times" }, ...fiveTimes(times))] : details.map((detail) => el("small", {}, detail));
        for (const small of below) small.style.setProperty("--letters", String((small.textContent ?? "").length + small.childElementCount));
        const line = [nameTag(racer), el("b", {}, score)];
        return [placeTile(place, medal), racer.team ? teamEmblem(racer.team) : null, ...(below.length > 0 ? [el("span", { class: "two-lines" }, ...line, ...below)] : line)];
      });
      item.setAttribute("aria-posinset", String(page * most + i + 1));
      item.style.setProperty("--row", String(i));
      item.style.setProperty("--colour", racerColour(racer.id));
      item.style.setProperty("--progress", (progress ?? 0).toFixed(2));
    });
    this.#names.fit(rows.map(({ racer }) => racer));
    return { page, pages };
  }
}
