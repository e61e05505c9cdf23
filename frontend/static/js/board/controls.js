// The player's choice of controls, which the browser remembers, and the dialog that changes it.

import { browserStore } from "../storage.js";
import { el } from "../ui/dom.js";
import { ask } from "../ui/messages.js";

/** `pointer` is "click" or "hover"; `keys` says what the keys move, "tile" or "blank". */
export const controls = { pointer: "click", keys: "tile", ...browserStore.get("controls", {}) };

/** Fires "change" when the controls do. */
export const controlChanges = new EventTarget();

export function chooseControls() {
  return ask(
    { title: "Controls", action: "Done", cancel: null },
    choices("pointer", "Mouse or finger", [
      ["click", "Click, tap or swipe", "A click slides every tile between it and the blank."],
      ["hover", "Hover", "The blank follows your pointer or finger. The fastest players use this."],
    ]),
    choices("keys", "Arrow keys and W A S D", [
      ["tile", "Move a tile", "Left slides a tile to the left."],
      ["blank", "Move the blank", "Left takes the blank to the left."],
    ]),
  );
}

/** @param {keyof typeof controls} name @param {string} legend @param {string[][]} options */
function choices(name, legend, options) {
  const labels = options.map(([value, title, help]) => {
    const onchange = () => {
      controls[name] = value;
      browserStore.set("controls", controls);
      controlChanges.dispatchEvent(new Event("change"));
    };
    const radio = el("input", { type: "radio", name, value, checked: controls[name] === value, onchange });
    return el("label", { class: "check" }, radio, el("span", {}, title, el("small", {}, help)));
  });
  return el("fieldset", { class: "field" }, el("legend", { class: "soft small" }, legend), ...labels);
}
