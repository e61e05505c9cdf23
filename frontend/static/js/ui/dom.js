// Building and updating elements. Text only ever goes in as text, never as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An attribute that is false or undefined is left out, and a function listens: `{onclick: ...}`.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's children, leaving out false, null and undefined. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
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

/** Leaves the element alone if it already says this. @param {Element} element @param {string | number} text */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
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
