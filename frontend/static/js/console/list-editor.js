// The class list as it stands: adding, renaming, removing and erasing its pupils, one at a time.

import { el, setText } from "../ui/dom.js";
import { ask } from "../ui/messages.js";
import { isolate } from "../ui/scores.js";
import { t } from "../words.js";
import { nameKey } from "./list-changes.js";
import { command } from "./session.js";

/** @import { State } from "./state.js" */

const NAME_FIELD = { maxlength: 48, autocomplete: "off", autocapitalize: "words", spellcheck: "false" };

/**
 * Each change counts at once. Resolves with null when the teacher is done, or else with the lines,
 * if any, that a whole list is to begin with.
 * @param {State} state @returns {Promise<string | null>}
 */
export async function askForEdits(state) {
  /** @type {string | null} */
  let pasted = null;
  const bringIn = (lines = "") => {
    pasted = lines;
    list.closest("dialog")?.close();
  };
  const list = el("ul", { class: "list-pupils", "aria-label": t("console.list.pupils") });
  const count = el("p", { class: "soft small", role: "status" });
  const { adder, add } = pupilAdder(state, bringIn);
  const many = el("button", { class: "button small", type: "button", onclick: () => bringIn() }, t("console.list.bringIn"));
  /** @type {Map<number, PupilRow>} */
  const rows = new Map();
  const draw = () => {
    const pupils = state.room.info?.host?.pupils ?? [];
    setText(count, t("console.list.count", { count: pupils.length }));
    drawRows(state, list, rows, pupils);
  };
  // A name that was typed but not yet added must not be lost.
  const closed = ask({ title: t("console.list.title"), action: t("dialog.done"), cancel: null, wide: true, onAction: add, draw }, adder, el("div", { class: "row apart wrap" }, count, many), list);
  draw();
  await closed;
  return pasted;
}

/** @param {State} state @param {(lines: string) => void} bringIn */
function pupilAdder(state, bringIn) {
  const add = () => {
    const name = input.value.trim();
    if (name && command(state, { type: "addPupil", name })) input.value = "";
  };
  /** A field of one line would run many names together. @param {ClipboardEvent} event */
  const onpaste = (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\n\r\t]/.test(text.trim())) return;
    event.preventDefault();
    bringIn(text);
  };
  const input = el("input", { ...NAME_FIELD, "aria-label": t("console.list.newPupil"), placeholder: t("console.list.newPupil"), onkeydown: onEnter(add), onpaste });
  const button = el("button", { class: "button", type: "button", onclick: () => (add(), input.focus()) }, t("console.list.add"));
  return { adder: el("div", { class: "row list-adder" }, input, button), add };
}

/** Enter would otherwise close the dialog. @param {() => void} act */
function onEnter(act) {
  return (/** @type {KeyboardEvent} */ event) => {
    // eslint-disable-next-line no-restricted-syntax -- a key's name, since a keyboard on a screen has no codes
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    // Safari ends a composition before it tells of the Enter that ended it.
    if (event.keyCode !== 229) act();
  };
}

/** Rows are kept, so that a name being typed outlasts a change to another. @param {State} state @param {HTMLElement} list @param {Map<number, PupilRow>} rows @param {Pupil[]} pupils */
function drawRows(state, list, rows, pupils) {
  const listed = new Set(pupils.map(({ pupil }) => pupil));
  for (const [pupil, { element }] of rows) {
    if (listed.has(pupil)) continue;
    if (element.contains(document.activeElement)) (element.nextElementSibling ?? list.parentElement)?.querySelector("input")?.focus();
    element.remove();
    rows.delete(pupil);
  }
  const opening = rows.size === 0;
  for (const [i, { pupil, name }] of pupils.entries()) {
    const row = rows.get(pupil) ?? new PupilRow(state, pupil);
    row.draw(name);
    if (list.children[i] !== row.element) list.insertBefore(row.element, list.children[i] ?? null);
    if (!opening && !rows.has(pupil)) list.scrollTop = row.element.offsetTop;
    rows.set(pupil, row);
  }
}

class PupilRow {
  #state;
  #pupil;
  #name = "";
  #typing = false;
  #input = el("input", { ...NAME_FIELD, oninput: () => (this.#typing = true), onblur: () => this.#rename(), onkeydown: onEnter(() => this.#rename()) });
  #remove = el("button", { class: "button small quiet", type: "button", onclick: () => this.#askToRemove() }, t("console.list.remove.button"));
  #erase = el("button", { class: "button small quiet", type: "button", onclick: () => this.#askToErase() }, t("console.list.erase.button"));
  #problem = el("p", { class: "problem small", role: "alert" });
  element = el("li", {}, this.#input, this.#remove, this.#erase, this.#problem);

  /** @param {State} state @param {number} pupil */
  constructor(state, pupil) {
    this.#state = state;
    this.#pupil = pupil;
    this.#input.addEventListener("keydown", (event) => event.code === "Escape" && (this.#typing = false));
  }

  /** @param {string} name */
  draw(name) {
    if (!this.#typing && this.#input.value !== name) this.#input.value = name;
    if (name === this.#name) return;
    this.#name = name;
    this.#input.setAttribute("aria-label", t("console.list.nameOf", { name }));
    this.#remove.setAttribute("aria-label", t("console.list.remove.label", { name }));
    this.#erase.setAttribute("aria-label", t("console.list.erase.label", { name }));
  }

  /** The field shows the room's name until the room takes the new one, which it may refuse. */
  #rename() {
    if (!this.#typing) return;
    const name = this.#input.value.trim();
    const taken = this.#state.room.info?.host?.pupils?.some((other) => other.pupil !== this.#pupil && nameKey(other.name) === nameKey(name));
    setText(this.#problem, taken ? t("console.list.taken", { name: isolate(name) }) : "");
    if (name && name !== this.#name && !taken) command(this.#state, { type: "renamePupil", pupil: this.#pupil, name });
    this.#typing = false;
    this.#input.value = this.#name;
  }

  async #askToRemove() {
    const name = isolate(this.#name);
    const words = { title: t("console.list.remove.title", { name }), action: t("console.list.remove.action") };
    if (await ask(words, el("p", { class: "soft" }, t("console.list.remove.text")))) command(this.#state, { type: "unlist", pupil: this.#pupil });
  }

  async #askToErase() {
    const name = isolate(this.#name);
    const words = { title: t("console.list.erase.title", { name }), action: t("console.list.erase.action"), danger: true };
    if (await ask(words, el("p", { class: "soft" }, t("console.list.erase.text")))) command(this.#state, { type: "erase", pupil: this.#pupil });
  }
}
