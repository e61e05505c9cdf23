// The boards that are begun and not solved, in all of this browser's tabs. Whoever takes one out
// records its outcome, so each counts once, whatever becomes of its page.

import { browserStore, tabStore } from "../storage.js";
import { newAttempt } from "./attempt.js";
import { kindOf } from "./kind.js";

const KEY = "begun";

/**
 * `left` says that its page was closed, so that another tab may go on with it.
 * @typedef {import("./state.js").Progress & {game: import("./state.js").Game, left: boolean}} Begun
 */

/** The last to be saved comes first. One from before there were levels and hints has neither. @returns {Begun[]} */
export function begunBoards() {
  /** @type {Begun[]} */
  const stored = browserStore.get(KEY, []);
  return Array.isArray(stored) ? stored.map((begun) => ({ ...newAttempt([]), ...begun, game: { ...begun.game, ...kindOf(begun.game) } })) : [];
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

/** This tab's board stays begun, but a reload no longer leads back to it. */
export function setAsideBegun() {
  tabStore.set(KEY, undefined);
}

/** Returns whether it was still there. @param {string} id */
export function takeBegun(id) {
  const all = begunBoards();
  const others = all.filter(({ game }) => game.id !== id);
  browserStore.set(KEY, others.length > 0 ? others : undefined);
  return others.length < all.length;
}
