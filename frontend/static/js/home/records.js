// Personal bests and the average of five, for one size of board.

import { browserStore } from "../storage.js";
import { formatSize } from "../ui/format.js";

/** A shorter time would read 0.00: the keys went down together, and nothing was timed. */
const SHORTEST_MS = 10;
const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @import { Size } from "../puzzle/rules.js" */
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
  if (solve && solve.ms < SHORTEST_MS) return records;
  const recent = [...records.recent, solve?.ms ?? null].slice(-5);
  return {
    recent,
    bestMs: least(records.bestMs, solve?.ms),
    bestMoves: least(records.bestMoves, solve?.moves),
    bestAo5: least(records.bestAo5, ao5(recent)),
  };
}

/** Any tab may have changed them, and the first release stored times of 0.00. @param {Size} size @returns {Records} */
export function storedRecords(size) {
  /** @type {Partial<Records>} */
  const { recent = [], bestMs, bestMoves, bestAo5 } = browserStore.get(keyOf(size), {});
  const timed = recent.filter((ms) => ms === null || ms >= SHORTEST_MS);
  /** @param {number} [ms] */
  const real = (ms = 0) => (ms >= SHORTEST_MS ? ms : undefined);
  return { recent: timed, bestMs: real(bestMs) ?? least(Math.min(...timed.map((ms) => ms ?? Infinity))), bestMoves, bestAo5: real(bestAo5) };
}

/** @param {Size} size @param {{ms: number, moves: number} | null} solve null if abandoned */
export function addAttempt(size, solve) {
  browserStore.set(keyOf(size), withAttempt(storedRecords(size), solve));
}

/** @param {Size} [size] without one, every size's */
export function clearRecords(size) {
  const sizes = size ? [size] : SIDES.flatMap((width) => SIDES.map((height) => ({ width, height })));
  for (const each of sizes) browserStore.set(keyOf(each), undefined);
}

/** @param {Size} size */
function keyOf(size) {
  return `records.${formatSize(size)}`;
}

/** @param {number} [a] @param {number} [b] */
function least(a = Infinity, b = Infinity) {
  const value = Math.min(a, b);
  return Number.isFinite(value) ? value : undefined;
}
