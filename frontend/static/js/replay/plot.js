// What charts are drawn with. A plot's picture is 100 by 100, stretched to fit, and its labels are elements.

import { el } from "../ui/dom.js";

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Element[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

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
