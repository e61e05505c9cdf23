// The player's choice of controls, which the browser remembers, and the dialog that changes it.

import { browserStore } from "../storage.js";
import { el } from "../ui/dom.js";
import { ask } from "../ui/messages.js";
import { t } from "../words.js";

/** `pointer` is "click" or "hover"; `keys` says what the keys move, "tile" or "blank". */
export const controls = { pointer: "click", keys: "tile", ...browserStore.get("controls", {}) };

/** Fires "change" when the controls do. */
export const controlChanges = new EventTarget();

export function chooseControls() {
  return ask(
    { title: t("controls.title"), action: t("dialog.done"), cancel: null },
    choices("pointer", t("controls.pointer"), [
      ["click", t("controls.click"), t("controls.clickHelp")],
      ["hover", t("controls.hover"), t("controls.hoverHelp")],
    ]),
    choices("keys", t("controls.keys"), [
      ["tile", t("controls.tile"), t("controls.tileHelp")],
      ["blank", t("controls.blank"), t("controls.blankHelp")],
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
