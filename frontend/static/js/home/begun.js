// The boards that are begun and not solved, in all of this browser's tabs. Whoever takes one out
// records its outcome, so each counts once, whatever becomes of its page.

import { browserStore, tabStore } from "../storage.js";

const KEY = "begun";

/**
 * @typedef {object} Begun
 * @property {import("./state.js").Game} game
 * @property {number[]} tiles
 * @property {number} moves
 * @property {import("./stopwatch.js").Stopwatch} watch
 * @property {boolean} left whether its page was closed, so that another tab may go on with it
 */

/** The last to be saved comes first. @returns {Begun[]} */
export function begunBoards() {
  /** @type {Begun[]} */
  const stored = browserStore.get(KEY, []);
  return Array.isArray(stored) ? stored : [];
}

/** @param {string} id */
export function findBegun(id) {
  return begunBoards().find(({ game }) => game.id === id);
}

/** The board that this tab had before it was reloaded, left or discarded. */
export function ownBegun() {
  return findBegun(tabStore.get(KEY, ""));
}

/** @param {Begun} begun */
export function saveBegun(begun) {
  const others = begunBoards().filter(({ game }) => game.id !== begun.game.id);
  browserStore.set(KEY, [{ ...begun, watch: { ...begun.watch, steady: undefined } }, ...others]);
  tabStore.set(KEY, begun.game.id);
}

/** Returns whether it was still there. @param {string} id */
export function takeBegun(id) {
  const all = begunBoards();
  const others = all.filter(({ game }) => game.id !== id);
  browserStore.set(KEY, others.length > 0 ? others : undefined);
  return others.length < all.length;
}
