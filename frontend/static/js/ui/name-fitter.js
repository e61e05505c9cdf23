// Gives each name tag in an element the longest form of its name that has room.

import { oncePerFrame } from "./dom.js";
import { ShortNames } from "./short-names.js";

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
    /** @type {Map<HTMLElement, number>} */
    const squeezed = new Map();
    for (let step = 1; tags.length > 0; step++) {
      const measured = tags.filter(overflows).map((tag) => ({ tag, share: tag.clientWidth / (tag.scrollWidth + 1) }));
      tags = [];
      for (const { tag, share } of measured) {
        tag.title ||= tag.textContent ?? "";
        const form = this.#names.forms(tag.title)[step];
        if (form) tags.push(Object.assign(tag, { textContent: form }));
        else squeezed.set(tag, share);
      }
    }
    for (const [{ style }, share] of squeezed) style.fontSize = `${Math.max(share, SMALLEST_SHARE)}em`;
  }
}

/** Accents may stick out of a line, but not by half of the box, as a further line does. @param {HTMLElement} tag */
function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth || scrollHeight > clientHeight * 1.4;
}
