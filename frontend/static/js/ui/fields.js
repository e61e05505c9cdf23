// Labelled form fields, for dialogs.

import { t } from "../words.js";
import { el } from "./dom.js";
import { formatLimit } from "./format.js";

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  return el("label", { class: "field" }, label, control, help && el("small", {}, help));
}

/** @param {string} name @param {string | number} chosen @param {[value: string | number, text: string][]} options */
export function select(name, chosen, options) {
  return el("select", { name }, ...options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));
}

/** @param {string} name @param {number} chosen @param {number[]} usual @param {string} [none] the words for 0 */
export function secondsSelect(name, chosen, usual, none = "") {
  const values = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  return select(name, chosen, values.map((seconds) => [seconds, seconds ? formatLimit(seconds) : none]));
}

/** @param {string} name @param {boolean | undefined} checked @param {string} label @param {string} [help] */
export function checkbox(name, checked, label, help) {
  const box = el("input", { type: "checkbox", name, checked });
  return el("label", { class: "check" }, box, el("span", {}, label, help && el("small", {}, help)));
}

/** Its value needs `seedFrom`. @param {string} seed @param {string} [placeholder] */
export function seedInput(seed, placeholder = t("settings.randomSeed")) {
  return el("input", { value: seed, placeholder, pattern: ".{0,64}", title: t("settings.seedLength"), autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" });
}

/** A phone's keyboard adds a space that nobody sees, and which would give another board. @param {HTMLInputElement} input */
export function seedFrom(input) {
  return input.value.trim();
}

/** Fields named "width" and "height". @param {{width: number, height: number}} size */
export function sizeFields({ width, height }) {
  /** @type {[number, string][]} */
  const sides = Array.from({ length: 9 }, (_, i) => [i + 2, String(i + 2)]);
  return [field(t("settings.width"), select("width", width, sides)), field(t("settings.height"), select("height", height, sides))];
}

/** @param {FormData} form that had sizeFields */
export function sizeFrom(form) {
  return { width: Number(form.get("width")), height: Number(form.get("height")) };
}
