// The time of a solve. Neither of a page's clocks can be trusted alone: performance.now() stops while
// a phone sleeps and starts over with each load, and the date can be set to anything.

/** The two clocks differ by less than this from rounding alone. */
const JITTER_MS = 500;
/** A longer leap of the date cannot be told from a new date. */
const LONGEST_LEAP_MS = 59 * 60_000;

/**
 * @typedef {object} Stopwatch
 * @property {number} ms the time so far
 * @property {number} date when that was read, by Date.now()
 * @property {number} [steady] and by performance.now(), if this page read it
 * @property {boolean} [lost] whether some of the time is unknown, and missing from `ms`
 */

/** @returns {{date: number, steady: number}} */
export function readClocks() {
  return { date: Date.now(), steady: performance.now() };
}

/**
 * In doubt it gives the longer time, so that no record is better than it was.
 * @param {Stopwatch} watch @param {{date: number, steady: number}} now
 * @param {boolean} inSight whether the page has been on the screen since the last reading
 * @param {number} [longestLeapMs] the longest leap of the date that is taken for time
 * @returns {Stopwatch}
 */
export function runOn(watch, now, inSight, longestLeapMs = LONGEST_LEAP_MS) {
  const reloaded = watch.steady === undefined;
  const ran = now.steady - (watch.steady ?? now.steady);
  const leap = now.date - watch.date - ran;
  const slept = leap > (reloaded ? 0 : JITTER_MS) && leap <= longestLeapMs;
  const unknown = (leap > longestLeapMs && (reloaded || !inSight)) || (leap < -JITTER_MS && reloaded);
  return { ms: watch.ms + ran + (slept ? leap : 0), ...now, lost: watch.lost || unknown };
}
