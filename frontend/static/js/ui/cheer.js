const CHEER_MS = 900;

/** @type {WeakMap<Element, ReturnType<typeof setTimeout>>} */
const timers = new WeakMap();

/** Gives an element the class "cheered" for a moment. It is no animation, so it shows with reduced motion too. @param {Element} element */
export function cheer(element) {
  clearTimeout(timers.get(element));
  element.classList.add("cheered");
  timers.set(element, setTimeout(() => element.classList.remove("cheered"), CHEER_MS));
}
