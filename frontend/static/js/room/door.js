// The screens between the link and the seat: who one is, a second tab, and why a seat is gone.

import { page, siteUrl } from "../page.js";
import { tileWord } from "../ui/badges.js";
import { byId, closeDialogs, el, fill } from "../ui/dom.js";
import { t, tNodes } from "../words.js";
import { ClaimForm } from "./claim-form.js";
import { closeLearn } from "./learning.js";

/** @import { Door, State } from "./state.js" */

export class DoorView {
  /** @type {Door | null} */
  #shown = null;
  /** @type {ClaimForm | null} */
  #form = null;

  /** @param {State} state */
  draw({ door }) {
    if (door !== this.#shown) this.#open(door);
    this.#form?.draw();
  }

  /** @param {Door | null} door */
  #open(door) {
    this.#shown = door;
    this.#form = door?.kind === "claim" ? new ClaimForm(door, show) : null;
    byId("door").hidden = !door;
    byId("room").hidden = byId("room-nav").hidden = Boolean(door);
    if (door?.kind === "waiting") return show(t("room.door.takingSeat"));
    if (!door) return scrollTo(0, 0);
    // What was open belongs to whoever had the seat.
    closeLearn();
    closeDialogs();
    if (door.kind === "choice") showChoice(door);
  }
}

/** @param {string} title @param {import("../ui/dom.js").Child[]} content */
function show(title, ...content) {
  const heading = el("h1", { tabindex: -1 }, title);
  fill(byId("door"), tileWord(page.code), heading, ...content);
  byId("door").classList.toggle("wide", Boolean(byId("door").querySelector(":scope > .free-names")));
  byId("door").classList.toggle("briefs", Boolean(byId("door").querySelector(".briefing")));
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {Door & {kind: "choice"}} door */
function showChoice({ title, text, holder, choices, even, answer }) {
  const words = holder ? tNodes("room.door.heldAs", { name: el("bdi", { class: "name" }, holder) }) : [text];
  const buttons = choices.map((choice, i) => el("button", { class: even ? "button big" : i ? "button" : "button primary big", onclick: () => answer(i) }, choice));
  show(title, el("p", { class: "soft" }, ...words), ...buttons, el("a", { href: siteUrl("") }, t("page.goHome")));
}
