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

  /** Removes the items of all other racers. @param {{has(id: number): boolean}} ids */
  keep(ids) {
    for (const [id, item] of this.#items) if (!ids.has(id) && this.#items.delete(id)) item.remove();
  }
}
