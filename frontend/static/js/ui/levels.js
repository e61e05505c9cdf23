// How hard a board is, in plain words, and the few sizes that pages offer.

import { maxDepth } from "../puzzle/scramble.js";
import { t } from "../words.js";

/** @import { Size } from "../puzzle/rules.js" */

/** Easiest first, with the ids of their names. A depth of 0 is a full scramble. */
export const LEVELS = [
  { depth: 4, name: "level.veryEasy" },
  { depth: 8, name: "level.easy" },
  { depth: 14, name: "level.medium" },
  { depth: 0, name: "level.full" },
];

/** @type {Size[]} */
export const SIZES = [2, 3, 4, 5, 6].map((side) => ({ width: side, height: side }));

/** "Easy", or "11 moves deep" for a depth that has no name. @param {number} [depth] */
export function levelName(depth = 0) {
  return t(LEVELS.find((level) => level.depth === depth)?.name ?? "level.deep", { count: depth });
}

/** "Rush", or else the level. @param {{depth?: number, rush?: boolean}} kind */
export function kindName({ depth, rush }) {
  return rush ? t("level.rush") : levelName(depth);
}

/** The depths to offer, easiest first: those with a name, and the one that is set. @param {number} [chosen] */
export function depthChoices(chosen = 0) {
  return [...new Set([...LEVELS.map(({ depth }) => depth), chosen])].sort((a, b) => (a || Infinity) - (b || Infinity));
}

/** The sizes to offer, smallest first: the usual ones, and the one that is set. @param {Size} chosen @returns {Size[]} */
export function sizeChoices({ width, height }) {
  const usual = SIZES.filter((size) => size.width !== width || size.height !== height);
  return [...usual, { width, height }].sort((a, b) => a.width * a.height - b.width * b.height);
}

/** Whether the server takes this depth or rush on this size. @param {Size} size @param {{depth?: number, rush?: boolean}} level */
export function fitsSize(size, { depth = 0, rush }) {
  return rush ? size.width * size.height > 4 : depth <= maxDepth(size);
}
