// The five reactions: their buttons, and the lane beside them in which they float. They never leave it, so they cover nothing.

import { t } from "../words.js";
import { byId, el, setText } from "./dom.js";
import { isolate } from "./scores.js";

const FLOAT_MS = 3000;
/** The server lets another through after this long. */
const REST_MS = 2000;
/** A screen reader is told of one reaction in this time. */
const SPOKEN_GAP_MS = 5000;
const MOST_SLOTS = 12;

export class Reactions {
  #bar = byId("reactions");
  #lane = byId("reaction-lane");
  #buttons = [...this.#bar.querySelectorAll("button")];
  /** With when each was last filled. The lane shows as many as fit. */
  #slots = Array.from({ length: MOST_SLOTS }, () => ({ element: this.#lane.appendChild(el("div")), at: -Infinity }));
  #spokenAt = -Infinity;
  #resting = false;

  /** @param {(message: ClientMessage) => unknown} send */
  constructor(send) {
    for (const button of this.#buttons) button.addEventListener("click", () => this.#resting || send({ type: "react", reaction: button.value }));
  }

  /** @param {boolean} shown */
  show(shown) {
    if (this.#bar.hidden !== shown) return;
    this.#bar.hidden = !shown;
    for (const { element } of this.#slots) element.replaceChildren();
  }

  /** @param {import("../net/room-state.js").RoomState} room @param {ServerEvent[]} events */
  hear(room, events) {
    if (this.#bar.hidden || document.hidden) return;
    for (const event of events) {
      if (event.type === "reaction") this.#float(event.reaction, room.racers.get(event.racer ?? 0)?.name, !event.racer);
      else if (event.type === "error" && event.code === "rate_limited" && !this.#resting) this.#rest(true);
    }
  }

  /** @param {Reaction} reaction @param {string | undefined} name a big room's viewer does not know every racer @param {boolean} spectator */
  #float(reaction, name, spectator) {
    const button = this.#buttons.find(({ value }) => value === reaction);
    const open = this.#slots.filter(({ element }) => element.offsetHeight > 0 && !element.matches(":hover"));
    if (!button || open.length === 0) return;
    const now = performance.now();
    const slot = open.find(({ at }) => now - at > FLOAT_MS) ?? open.reduce((oldest, each) => (each.at < oldest.at ? each : oldest));
    const floater = el("p", { class: "floater" }, button.firstElementChild?.cloneNode(true), name && el("bdi", { class: "name" }, name));
    slot.element.replaceChildren(floater);
    slot.at = now;
    setTimeout(() => floater.remove(), FLOAT_MS);
    if (now - this.#spokenAt < SPOKEN_GAP_MS) return;
    this.#spokenAt = now;
    const words = { name: isolate(name ?? ""), reaction: button.title };
    setText(byId("reaction-spoken"), name ? t("reaction.fromRacer", words) : spectator ? t("reaction.fromSpectator", words) : button.title);
    setTimeout(() => setText(byId("reaction-spoken"), ""), FLOAT_MS);
  }

  /** The buttons keep the focus while they rest. @param {boolean} resting */
  #rest(resting) {
    this.#resting = resting;
    for (const button of this.#buttons) button.setAttribute("aria-disabled", String(resting));
    if (resting) setTimeout(() => this.#rest(false), REST_MS);
  }
}
