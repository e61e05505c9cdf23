// The screens between the link and the seat: choosing a name, a second tab, and why a seat is gone.

import { page, siteUrl } from "../page.js";
import { hostToken } from "../storage.js";
import { tileWord } from "../ui/badges.js";
import { byId, el, fill } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { t, tNodes } from "../words.js";

/** @import { Door, State } from "./state.js" */

export class DoorView {
  /** @type {Door | null} */
  #shown = null;

  /** @param {State} state */
  draw({ door }) {
    if (door?.kind === "name" && door === this.#shown) addFreeNames(door.snapshot);
    if (door === this.#shown) return;
    this.#shown = door;
    byId("door").hidden = !door;
    byId("room").hidden = byId("room-nav").hidden = Boolean(door);
    if (door?.kind === "waiting") show(t("room.door.takingSeat"));
    else if (door?.kind === "choice") showChoice(door);
    else if (door?.kind === "name") showNameForm(door);
  }
}

/** @param {string} title @param {import("../ui/dom.js").Child[]} content */
function show(title, ...content) {
  const heading = el("h1", { tabindex: -1 }, title);
  fill(byId("door"), tileWord(page.code), heading, ...content);
  heading.focus();
}

/** @param {Door & {kind: "choice"}} door */
function showChoice({ title, text, holder, choices, answer }) {
  const words = holder ? tNodes("room.door.heldAs", { name: el("bdi", { class: "name" }, holder) }) : [text];
  const buttons = choices.map((choice, i) => el("button", { class: i ? "button" : "button primary big", onclick: () => answer(i) }, choice));
  show(title, el("p", { class: "soft" }, ...words), ...buttons, el("a", { href: siteUrl("") }, t("page.goHome")));
}

/** Asks for a name in the way that the room wants. @param {Door & {kind: "name"}} door */
function showNameForm({ snapshot, suggestion, problem, answer }) {
  const classroom = snapshot.settings.kind === "classroom";
  const form = el(
    "form",
    { class: "stack" },
    nameField(snapshot, suggestion),
    el("p", { id: "door-problem", class: "problem", role: "alert" }, problem),
    el("button", { class: "button primary big" }, t("room.door.join")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(String(new FormData(form).get("name") ?? ""));
  });
  const links = [
    classroom && hostToken(page.code) ? el("a", { href: siteUrl(`r/${page.code}/host`) }, t("room.door.openConsole")) : null,
    el("a", { href: siteUrl(`r/${page.code}/watch`) }, t("room.door.watch")),
  ];
  show(t(classroom ? "room.door.joinClass" : "room.door.invited"), el("p", { class: "soft" }, whoIsThere(snapshot)), form, ...links);
  if (problem || matchMedia("(pointer: fine)").matches) form.querySelector("input")?.select();
}

/** @param {Snapshot} snapshot */
function whoIsThere({ racers = [], settings, phase }) {
  if (settings.locked) return t("room.door.locked");
  if (phase === "racing") return t("room.door.roundIsOn");
  const count = racers.filter((racer) => racer.connected).length;
  if (count > 0) return t("room.door.here", { count });
  return t(racers.length > 0 ? "room.door.nobody" : "room.door.first");
}

/** @param {Snapshot} snapshot @param {string} suggestion */
function nameField(snapshot, suggestion) {
  const { names } = snapshot.settings;
  if (names === "list") return field(t("room.name.label"), nameList(snapshot, suggestion), t("room.name.notListed"));
  const input = el("input", { name: "name", autocomplete: "off", spellcheck: "false", enterkeyhint: "go", "aria-describedby": "door-problem" });
  if (names === "free") return field(t("room.name.label"), Object.assign(input, { value: suggestion }));
  const returning = field(t("room.name.former"), input, t("room.name.formerHelp"));
  const details = el("details", { class: "small" }, el("summary", { class: "soft" }, t("room.name.newDevice")), returning);
  return el("div", { class: "stack" }, el("p", { class: "notice" }, t("room.name.surprise")), details);
}

/** @param {Snapshot} snapshot @param {string} chosen */
function nameList({ freeNames = [] }, chosen) {
  /** @type {[string, string][]} */
  const options = [...freeNames].sort((a, b) => a.localeCompare(b)).map((name) => [name, name]);
  const prompt = t(options.length ? "room.name.pick" : "room.name.noneFree");
  return Object.assign(select("name", chosen, [["", prompt], ...options]), { required: true });
}

/** The list changes only for a new name, so that it does not shift under a pupil who is picking. @param {Snapshot} snapshot */
function addFreeNames(snapshot) {
  const list = byId("door").querySelector("select");
  if (!list) return;
  const known = new Set([...list.options].map((option) => option.value));
  if (snapshot.freeNames?.some((name) => !known.has(name))) list.replaceChildren(...nameList(snapshot, list.value).options);
}
