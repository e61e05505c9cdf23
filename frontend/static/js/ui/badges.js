// How a racer, a place and a code look wherever they appear.

import { el } from "./dom.js";
import { t } from "../words.js";

/** The colour that a racer keeps on every page, as a CSS value. @param {number} id */
export function racerColour(id) {
  return `var(--fringe-${(id + 2) % 9})`;
}

/** A tile with the racer's initial. @param {{id: number, name: string, bot?: boolean}} racer */
export function avatar({ id, name, bot }) {
  const initial = bot ? "🤖" : ([...name][0] ?? "").toUpperCase();
  const tile = el("span", { class: "avatar", translate: "no", "aria-hidden": "true" }, initial);
  tile.style.setProperty("--colour", racerColour(id));
  return tile;
}

/**
 * A name with its marks. <bdi> keeps a right-to-left name from reordering the text around it.
 * @param {{name: string, bot?: boolean}} racer @param {boolean} [you]
 */
export function nameTag({ name, bot }, you = false) {
  return el(
    "span",
    { class: "who" },
    el("bdi", { class: "name" }, name),
    bot && el("span", { class: "badge" }, t("badge.bot")),
    you && el("span", { class: "badge you" }, t("badge.you")),
  );
}

/** Nothing for place 0, which is not known yet. @param {number} place @param {boolean} [medal] whether the first three get gold, silver and bronze */
export function placeTile(place, medal = true) {
  return place > 0 && el("span", { class: "place", "data-place": medal && place }, place);
}

/** A room's code, or another short word, spelled in tiles. @param {string} word */
export function tileWord(word) {
  const letters = [...word];
  const tiles = letters.map((letter) => el("span", {}, letter));
  return el("div", { class: "tile-word", translate: "no", role: "img", "aria-label": letters.join(" ") }, ...tiles);
}
