// The pairs on a round's wall: one that is featured, and beside it all of a knockout's duels, to pick from.

import { byId, el, setText } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { t } from "../words.js";
import { Pair } from "./pair.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { Lineup } from "./lineup.js" */
/** @import { State } from "./state.js" */

/** In em, as css/wall-duels.css draws a pair, with its gap: side by side, one above the other, and in the list. */
const WIDE = { width: 23.4, height: 16.4 };
const STACKED = { width: 10.8, height: 30.8 };
const ALONE = { width: 10.8, height: 14.8 };
const LISTED = { width: 25, height: 15.6 };

export class Duels {
  #featured = new Pair();
  #items = new Items(byId("duels"));
  /** By their first racers. @type {Map<number, Pair>} */
  #listed = new Map();
  #names = [new NameFitter(byId("featured")), new NameFitter(byId("duels"))];
  #onPick;

  /** @param {(racer: number) => void} onPick gets one of a duel's racers, or 0 to let the wall choose again */
  constructor(onPick) {
    this.#onPick = onPick;
    byId("featured").append(this.#featured.element);
    byId("automatic").addEventListener("click", () => {
      /** @type {HTMLElement | null} */ (byId("duels").querySelector("[aria-pressed=true]"))?.focus();
      onPick(0);
    });
    addEventListener("keydown", (event) => event.code === "Escape" && !byId("automatic").hidden && !document.querySelector("dialog[open]") && onPick(0));
  }

  /** @param {RoomState} room @param {ServerEvent[]} events */
  react(room, events) {
    for (const pair of [this.#featured, ...this.#listed.values()]) pair.react(room, events);
  }

  /** @param {RoomState} room */
  drawClocks(room) {
    this.#featured.drawClocks(room);
  }

  /** @param {State} state @param {RoomInfo} info @param {Lineup} lineup */
  draw({ room, feature, pick }, info, lineup) {
    const listed = lineup.pairs.length > 1 ? lineup.pairs : [];
    const picked = listed.find((pair) => pair.includes(pick));
    const featured = picked ?? feature.racers;
    byId("feature").hidden = featured.length === 0;
    byId("duels").hidden = listed.length === 0;
    byId("automatic").hidden = !picked;
    byId("race").dataset.duels = listed.length > 8 ? "many" : listed.length > 3 ? "several" : listed.length > 0 ? "few" : "";
    setText(byId("feature-title"), lineup.closeUp ? t("wall.duel.closeUp") : listed.length > 0 ? t(picked ? "wall.duel.picked" : "wall.duel.closest") : "");
    this.#featured.draw(room, info, featured, lineup);

    const firsts = new Set(listed.map(([id]) => id));
    // A new stage's duels are all listed anew, in the bracket's order.
    if (String([...firsts]) !== String([...this.#listed.keys()])) {
      this.#items.keep(new Set());
      this.#listed = new Map([...firsts].map((id) => [id, new Pair()]));
    }
    [...this.#listed].forEach(([id, pair], i) => {
      const item = this.#items.of(id);
      const onclick = () => this.#onPick(button.getAttribute("aria-pressed") === "true" ? 0 : id);
      /** @type {Element} */
      const button = item.firstElementChild ?? item.appendChild(el("button", { class: "slot-pair", type: "button", onclick }, pair.element));
      button.setAttribute("aria-pressed", String(listed[i] === picked));
      button.classList.toggle("featured", listed[i].includes(featured[0]));
      pair.draw(room, info, listed[i], lineup);
    });
    const resized = [fitFeatured(byId("featured"), featured.length), fitList(byId("duels"), listed.length)];
    this.#names.forEach((names, i) => {
      names.fit(room.racers.values());
      if (resized[i]) names.refit();
    });
  }
}

/** The font size at which a shape fills an element. @param {HTMLElement} element @param {{width: number, height: number}} shape */
function filling({ clientWidth, clientHeight }, { width, height }) {
  return Math.floor(10 * Math.min(clientWidth / width, clientHeight / height)) / 10;
}

/** Returns whether that is a change. @param {HTMLElement} element @param {number} px */
function setFontSize(element, px) {
  const before = element.style.fontSize;
  element.style.fontSize = `${px}px`;
  return element.style.fontSize !== before;
}

/** @param {HTMLElement} element @param {number} racers how many */
function fitFeatured(element, racers) {
  const [wide, stacked] = [filling(element, racers === 1 ? ALONE : WIDE), filling(element, STACKED)];
  element.classList.toggle("stacked", racers === 2 && stacked > wide);
  return setFontSize(element, Math.max(wide, stacked));
}

/** @param {HTMLElement} list @param {number} count */
function fitList(list, count) {
  const sizes = Array.from({ length: count }, (_, i) => filling(list, { width: LISTED.width * (i + 1), height: LISTED.height * Math.ceil(count / (i + 1)) }));
  const size = Math.max(0, ...sizes);
  list.style.setProperty("--across", String(sizes.indexOf(size) + 1));
  return setFontSize(list, size);
}
