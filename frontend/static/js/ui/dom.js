// Building and updating elements. Text only ever goes in as text, never as markup.

import { splitVerbatim } from "../verbatim.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/** What `setText` last put in an element. @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * An attribute that is false or undefined is left out, and a function listens: `{onclick: ...}`.
 * A <bdi> holds what a user typed, so no browser translates it. A field for text runs the way of what is typed.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "bdi") element.setAttribute("translate", "no");
  if (tag === "textarea" || (tag === "input" && !attributes.type)) element.dir = "auto";
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** As `el`, for a picture. @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, leaving out false, null and undefined. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined);
  written.delete(element);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : textIn(element, String(child)))));
}

/** Puts what users typed in a <bdi>. One span holds the pieces, which a flex box would pull apart. @param {Element} element @param {string} text @returns {Node | string} */
function textIn(element, text) {
  if (element.getAttribute("translate") === "no") return text;
  const pieces = splitVerbatim(text);
  if (pieces.length === 1) return text;
  if (element.matches("option")) {
    element.setAttribute("translate", "no");
    return text;
  }
  const span = document.createElement("span");
  span.append(...pieces.map((piece, i) => (i % 2 ? el("bdi", {}, piece) : piece)));
  return span;
}

/**
 * An element that the template must have.
 * @template {HTMLElement} [T=HTMLElement] @param {string} id @param {new () => T} [kind] @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new TypeError(`The page has no fitting #${id}.`);
  return /** @type {T} */ (element);
}

/** Says what each of the template's buttons does, by its id. @param {Record<string, () => unknown>} actions */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Leaves the element alone if it already says this, even in the words of a browser's translator. @param {Element} element @param {string | number} text */
export function setText(element, text) {
  if (element.textContent === String(text) || (text !== "" && written.get(element) === String(text))) return;
  fill(element, text === "" ? null : text);
  written.set(element, String(text));
}

/** @type {WeakMap<Element, string>} */
let filledFrom = new WeakMap();

/** Has every `refill` build anew, for a change that is in none of their data. */
export function outdateFills() {
  filledFrom = new WeakMap();
}

/**
 * Fills an element anew only when the data behind it has changed, so that focus and selection last.
 * @param {Element} element @param {unknown} data anything that JSON can hold @param {() => Child[]} build
 */
export function refill(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (filledFrom.get(element) === key) return;
  filledFrom.set(element, key);
  fill(element, ...build());
}

/** Returns a function that has `draw` run in the next frame, once however often it is called. @param {() => void} draw */
export function oncePerFrame(draw) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      draw();
    });
  };
}

/**
 * Keeps an element's --own-width and --own-height at its content's size, for styles inside it: Safari 15
 * has no container units. The element's size must not follow from those styles.
 * @template {HTMLElement} T @param {T} element
 */
export function measure(element) {
  new ResizeObserver(([{ contentRect }]) => {
    element.style.setProperty("--own-width", `${contentRect.width}px`);
    element.style.setProperty("--own-height", `${contentRect.height}px`);
  }).observe(element);
  return element;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
