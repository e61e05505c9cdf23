// Averages as speed-solvers count them. A lower score is better, and null is an unfinished solve.

/**
 * The mean of the last `count` scores without the best and the worst. An unfinished solve is the worst,
 * so two of them make it Infinity. Undefined until there are enough.
 * @param {number} count @param {(number | null)[]} scores
 */
export function averageOf(count, scores) {
  if (scores.length < count) return undefined;
  const middle = scores.slice(-count).map((score) => score ?? Infinity).sort((a, b) => a - b || 0).slice(1, -1);
  return middle.reduce((sum, score) => sum + score) / middle.length;
}

/** The lowest of those that there are, and that are finished. @param {(number | null | undefined)[]} scores */
export function least(...scores) {
  const lowest = Math.min(...scores.map((score) => score ?? Infinity));
  return Number.isFinite(lowest) ? lowest : undefined;
}
