// What charts are drawn with. A plot's picture is 100 by 100, stretched to fit, and its labels are elements.

import { el, svg } from "../ui/dom.js";

/** @param {string} label @param {Element[]} shapes */
export function picture(label, shapes) {
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label }, ...shapes);
}

/** A label on an axis. @param {"left" | "top"} side that it is measured from @param {number} share @param {string | number} text */
export function tick(side, share, text) {
  const label = el("span", { class: `tick-${side}`, "aria-hidden": "true" }, text);
  label.style[side] = `${share * 100}%`;
  return label;
}
