import { el } from "./dom.js";

/** A list's items, kept by racer, so that only a newcomer's pops in and the focus stays where it is. */
export class Items {
  #list;
  /** @type {Map<number, HTMLElement>} */
  #items = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /** A racer's item. A new one goes last. @param {number} id */
  of(id) {
    const item = this.#items.get(id) ?? this.#list.appendChild(el("li"));
    this.#items.set(id, item);
    return item;
  }

  /** Keeps just these items, in this order, for screen readers. Call it before giving them the rows that they glide to. @param {number[]} ids */
  arrange(ids) {
    this.keep(new Set(ids));
    const old = ids.flatMap((id) => this.#items.get(id) ?? []);
    if (old.some((item, i) => item !== this.#list.children[i])) {
      // A moved element forgets where it was, so each is pinned there until the browser has seen it again.
      const places = old.map((item) => getComputedStyle(item).translate);
      old.forEach((item, i) => item.style.setProperty("translate", places[i]));
      this.#list.append(...old);
      this.#list.getBoundingClientRect();
      for (const item of old) item.style.removeProperty("translate");
    }
    ids.forEach((id, i) => {
      const item = this.of(id);
      if (item !== this.#list.children[i]) this.#list.children[i].before(item);
    });
  }

  /** Removes the items of all other racers. @param {{has(id: number): boolean}} ids */
  keep(ids) {
    for (const [id, item] of this.#items) if (!ids.has(id) && this.#items.delete(id)) item.remove();
  }
}
