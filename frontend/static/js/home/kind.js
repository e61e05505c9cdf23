// The kind of game that is played alone: its size, and its depth or rush. The browser remembers the last.

import { parseSize } from "../puzzle/rules.js";
import { rushBoards, scramble, scrambleDepth } from "../puzzle/scramble.js";
import { browserStore } from "../storage.js";
import { sizeKey } from "../ui/format.js";
import { fitsSize, LEVELS } from "../ui/levels.js";

/** @import { Game, Kind } from "./state.js" */

/** A board that someone who has never seen the puzzle can solve. @type {Kind} */
export const FIRST_KIND = { width: 3, height: 3, depth: LEVELS[0].depth, rush: false };

/** A level that the size cannot have becomes a full scramble. @param {import("../records.js").Kind} game @returns {Kind} */
export function kindOf({ width, height, depth = 0, rush = false }) {
  return fitsSize({ width, height }, { depth, rush }) ? { width, height, depth, rush } : { width, height, depth: 0, rush: false };
}

/** @param {import("../records.js").Kind} a @param {import("../records.js").Kind} b */
export function sameKind(a, b) {
  return JSON.stringify(kindOf(a)) === JSON.stringify(kindOf(b));
}

/** A browser that has a size and no level played before there were levels, and so on full scrambles. */
export function lastKind() {
  const size = parseSize(browserStore.get("size", ""));
  return size ? kindOf({ ...browserStore.get("level", {}), ...size }) : FIRST_KIND;
}

/** @param {Kind} kind */
export function rememberKind(kind) {
  browserStore.set("size", sizeKey(kind));
  browserStore.set("level", { depth: kind.depth, rush: kind.rush });
}

/** A game's boards. Only a rush has more than one. @param {Omit<Game, "id">} game */
export function rowOf(game) {
  if (game.rush) return rushBoards(game.seed, game);
  return [game.depth ? scrambleDepth(game.seed, game, game.depth) : scramble(game.seed, game, game.style)];
}
