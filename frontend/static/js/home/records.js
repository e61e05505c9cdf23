// Personal bests and the average of five, for one size of board.

/** @typedef {{recent: (number | null)[], bestMs?: number, bestMoves?: number, bestAo5?: number}} Records null is an unfinished solve. */

/**
 * The mean of the last five times without the best and the worst. An unfinished solve is the worst,
 * so two of them make it Infinity. Undefined until there are five.
 * @param {(number | null)[]} recent
 */
export function ao5(recent) {
  if (recent.length < 5) return undefined;
  const [, a, b, c] = recent.slice(-5).map((ms) => ms ?? Infinity).sort((x, y) => x - y || 0);
  return (a + b + c) / 3;
}

/** @param {Records} records @param {{ms: number, moves: number} | null} solve null if abandoned @returns {Records} */
export function withAttempt(records, solve) {
  const recent = [...records.recent, solve?.ms ?? null].slice(-5);
  return {
    recent,
    bestMs: least(records.bestMs, solve?.ms),
    bestMoves: least(records.bestMoves, solve?.moves),
    bestAo5: least(records.bestAo5, ao5(recent)),
  };
}

/** @param {number} [a] @param {number} [b] */
function least(a = Infinity, b = Infinity) {
  const value = Math.min(a, b);
  return Number.isFinite(value) ? value : undefined;
}
