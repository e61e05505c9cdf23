// Whom a classroom's shared screens may rank by name, and what the class did together.

import { sentences, t } from "../words.js";

/**
 * The winners, and the rest of the field's better half. A tie that reaches past that half is left out whole.
 * @template {{place: number}} T
 * @param {T[]} scorers those who have solved something, best first @param {number} field how many took part
 */
export function leadersOf(scorers, field) {
  const half = Math.floor(field / 2);
  const firstLeftOut = scorers[half]?.place || Infinity;
  return scorers.filter(({ place }) => place === 1 || (place > 0 && place <= half && place < firstLeftOut));
}

/** The results that a classroom may show. @param {Result[]} results best first @param {number} [field] if these are not all */
export function leadingResults(results, field = results.length) {
  return leadersOf(results.filter(({ solved }) => solved), field);
}

/** Whether so few are left that a name on an unsolved board would point at the last. @param {number} solved @param {number} field */
export function isTail(solved, field) {
  return solved > 0 && field - solved <= Math.max(1, field / 3);
}

/** @param {Result[]} results */
export function boardsInAll(results) {
  return results.reduce((sum, { boards, solved }) => sum + (boards ?? Number(solved)), 0);
}

/** What a round's racers did together, or "" if that is one racer's doing. @param {Result[]} results all of them */
export function togetherText(results) {
  const solvers = results.filter(({ solved }) => solved).length;
  if (solvers < 2) return "";
  return sentences(t("together.round", { count: boardsInAll(results) }), solvers === results.length && t("together.everyone"));
}
