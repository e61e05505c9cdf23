// The screens between the link and the seat: choosing a name, a second tab, and why a seat is gone.

import { fetchSnapshot } from "../net/api.js";
import { page, siteUrl } from "../page.js";
import { hostToken } from "../storage.js";
import { tileWord } from "../ui/badges.js";
import { byId, el, fill } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { plural } from "../ui/format.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** @param {string} title @param {Child[]} content */
export function showDoor(title, ...content) {
  const heading = el("h1", { tabindex: -1 }, title);
  fill(byId("door"), tileWord(page.code), heading, ...content);
  byId("door").hidden = false;
  byId("room").hidden = byId("room-nav").hidden = true;
  heading.focus();
}

/**
 * Resolves with the index of the button that was pressed.
 * @param {string} title @param {Child} text @param {string[]} choices @returns {Promise<number>}
 */
export function choose(title, text, ...choices) {
  return new Promise((resolve) => {
    const buttons = choices.map((choice, i) =>
      el("button", { class: i ? "button" : "button primary big", onclick: () => resolve(i) }, choice),
    );
    const home = el("a", { href: siteUrl("") }, "Go to the home page");
    showDoor(title, el("p", { class: "soft" }, text), ...buttons, home);
  });
}

/**
 * Asks for a name in the way that the room wants.
 * @param {string} suggestion @param {string} problem why the last try failed, if it did @returns {Promise<string>}
 */
export async function askName(suggestion, problem) {
  const snapshot = await snapshotOrRetry();
  const { names, kind } = snapshot.settings;
  const classroom = kind === "classroom";
  const form = el(
    "form",
    { class: "stack" },
    nameField(snapshot, suggestion),
    el("p", { id: "door-problem", class: "problem", role: "alert" }, problem),
    el("button", { class: "button primary big" }, "Join the race"),
  );
  const links = [
    classroom && hostToken(page.code) ? el("a", { href: siteUrl(`r/${page.code}/host`) }, "Open your console") : null,
    el("a", { href: siteUrl(`r/${page.code}/watch`) }, "Just watch"),
  ];
  const title = classroom ? "Join your class" : "You're invited to race";
  showDoor(title, el("p", { class: "soft" }, whoIsThere(snapshot)), form, ...links);
  if (problem || matchMedia("(pointer: fine)").matches) form.querySelector("input")?.select();
  if (names === "list") keepListFresh(form);
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(String(new FormData(form).get("name") ?? ""));
    });
  });
}

async function snapshotOrRetry() {
  for (;;) {
    try {
      return await fetchSnapshot(page.code);
    } catch (error) {
      await choose("The room did not open", /** @type {Error} */ (error).message, "Try again");
    }
  }
}

/** @param {Snapshot} snapshot */
function whoIsThere({ racerCount, settings, phase }) {
  if (settings.locked) return "The host has locked this room. You can get in only if they hand you a seat.";
  if (phase === "racing") return "A round is on. Join now, and you race in the next one.";
  return racerCount ? `${plural(racerCount, "racer")} ${racerCount === 1 ? "is" : "are"} here.` : "You are the first one here.";
}

/** @param {Snapshot} snapshot @param {string} suggestion */
function nameField(snapshot, suggestion) {
  const { names } = snapshot.settings;
  if (names === "list") return field("Your name", nameList(snapshot, suggestion), "Not on the list? Ask your teacher.");
  const input = el("input", { name: "name", autocomplete: "off", spellcheck: "false", enterkeyhint: "go", "aria-describedby": "door-problem" });
  if (names === "free") return field("Your name", Object.assign(input, { value: suggestion }));
  const returning = field("The name that you had", input, "Your teacher has to hand you the seat first.");
  const details = el("details", { class: "small" }, el("summary", { class: "soft" }, "Back on a new device?"), returning);
  return el("div", { class: "stack" }, el("p", { class: "notice" }, "You get a surprise name when you join."), details);
}

/** @param {Snapshot} snapshot @param {string} chosen */
function nameList({ freeNames = [] }, chosen) {
  /** @type {[string, string][]} */
  const options = [...freeNames].sort((a, b) => a.localeCompare(b)).map((name) => [name, name]);
  return Object.assign(select("name", chosen, [["", options.length ? "Pick your name" : "No names are free"], ...options]), { required: true });
}

/** The teacher may add the list, or hand a seat over, while a pupil waits here. @param {HTMLFormElement} form */
function keepListFresh(form) {
  setTimeout(async () => {
    const snapshot = form.offsetParent && (await fetchSnapshot(page.code).catch(() => undefined));
    const list = form.querySelector("select");
    if (snapshot === null || !list) return;
    const fresh = snapshot && nameList(snapshot, list.value);
    // Names are only ever added, so that the list does not shift under a pupil who is picking.
    const known = new Set([...list.options].map((option) => option.value));
    if (fresh && [...fresh.options].some((option) => !known.has(option.value))) list.replaceChildren(...fresh.options);
    keepListFresh(form);
  }, 3000);
}
