// Gives each name tag in an element the longest form of its name that has room.

import { oncePerFrame } from "./dom.js";
import { ShortNames } from "./short-names.js";

/** Type of this size or more shrinks a little before a first name is cut. */
const LARGE_PX = 14;
const SMALL_SHARE = 0.8;
/** Where even the shortest form is too wide, its type shrinks, but no further than this. */
const SMALLEST_SHARE = 0.6;

export class NameFitter {
  #root;
  #key = "";
  #names = new ShortNames([]);
  /** @type {WeakSet<Element>} */
  #fitted = new WeakSet();

  /** @param {HTMLElement} root whose names are fitted again whenever its size changes */
  constructor(root) {
    this.#root = root;
    new ResizeObserver(oncePerFrame(() => this.refit())).observe(root);
  }

  /** Call it after drawing. It costs little unless a tag or a name is new. @param {Iterable<{name: string}>} racers all who must be told apart */
  fit(racers) {
    const names = [...new Set(Array.from(racers, ({ name }) => name))].sort();
    const key = JSON.stringify(names);
    if (key !== this.#key) {
      const before = this.#names;
      [this.#key, this.#names] = [key, new ShortNames(names)];
      for (const tag of this.#tags()) {
        if (tag.title && String(before.forms(tag.title)) !== String(this.#names.forms(tag.title))) this.#fitted.delete(tag);
      }
    }
    this.#fitNew();
  }

  /** For when the tags' room has changed, and the element's size has not. */
  refit() {
    this.#fitted = new WeakSet();
    this.#fitNew();
  }

  /** One that is shortened has the whole name as its title. */
  #tags() {
    return /** @type {HTMLElement[]} */ ([...this.#root.querySelectorAll(".name")]);
  }

  // All tags are written and then all measured, so that a step costs one layout however many they are.
  #fitNew() {
    let tags = this.#tags().filter((tag) => !this.#fitted.has(tag));
    for (const tag of tags) {
      this.#fitted.add(tag);
      tag.textContent = tag.title || tag.textContent;
      tag.removeAttribute("title");
      // A fraction of a pixel, which cannot be measured, must not cost the last two letters.
      Object.assign(tag.style, { fontSize: "", textOverflow: "clip" });
    }
    while (tags.length > 0) {
      const changes = tags.filter(overflows).map((tag) => ({ tag, ...this.#smaller(tag) }));
      for (const { tag, text, share } of changes) {
        tag.title ||= tag.textContent ?? "";
        tag.textContent = text;
        if (share < 1) tag.style.fontSize = `${share}em`;
      }
      tags = changes.filter(({ last }) => !last).map(({ tag }) => tag);
    }
  }

  /** The next thing to try for a name that has no room. @param {HTMLElement} tag */
  #smaller(tag) {
    const text = tag.textContent ?? "";
    const forms = this.#names.forms(tag.title || text);
    const next = forms[forms.lastIndexOf(text) + 1];
    const share = parseFloat(tag.style.fontSize) || 1;
    if (!next) return { text, share: Math.max(SMALLEST_SHARE, (share * tag.clientWidth) / (tag.scrollWidth + 1)), last: true };
    const cutsFirstName = next.split(" ")[0] !== text.split(" ")[0];
    const shrinks = cutsFirstName && share === 1 && parseFloat(getComputedStyle(tag).fontSize) >= LARGE_PX;
    return shrinks ? { text, share: SMALL_SHARE } : { text: next, share };
  }
}

/** Accents may stick out of a line, but not by half of the box, as a further line does. @param {HTMLElement} tag */
function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth || scrollHeight > clientHeight * 1.4;
}
