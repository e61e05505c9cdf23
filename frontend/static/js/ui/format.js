// Numbers as players read them.

import { leftToRight } from "../bidi.js";
import { DECIMAL_SEPARATOR, t } from "../words.js";

/** A result: "9.87" or "1:05.43". Like a stopwatch, it never rounds up. @param {number} ms @param {number} [decimals] 1 to 3 */
export function formatTime(ms, decimals = 2) {
  const whole = Math.max(0, Math.floor(ms));
  const fraction = String(whole % 1000).padStart(3, "0").slice(0, decimals);
  const seconds = Math.floor(whole / 1000);
  return `${seconds < 60 ? seconds : minutesAndSeconds(seconds)}${DECIMAL_SEPARATOR}${fraction}`;
}

/** Time left: "2:59". It shows 0:00 only when time is up. @param {number} ms */
export function formatClock(ms) {
  return minutesAndSeconds(Math.max(0, Math.ceil(ms / 1000)));
}

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A limit: "45 s", "3 min" or "1 min 30 s". @param {number} seconds */
export function formatLimit(seconds) {
  const parts = { minutes: Math.floor(seconds / 60), seconds: seconds % 60 };
  if (!parts.minutes) return t("limit.seconds", parts);
  return t(parts.seconds ? "limit.minutesAndSeconds" : "limit.minutes", parts);
}

/** "2.5". @param {number} value */
export function formatTenths(value) {
  return value.toFixed(1).replace(".", DECIMAL_SEPARATOR);
}

/** Single-tile moves a second. @param {number} moves @param {number} ms */
export function formatTps(moves, ms) {
  return ms > 0 ? formatTenths((moves * 1000) / ms) : "–";
}

/** "4×3". @param {{width: number, height: number}} size */
export function formatSize(size) {
  return leftToRight(sizeKey(size));
}

/** A size for storing and comparing, the same in every language. @param {{width: number, height: number}} size */
export function sizeKey({ width, height }) {
  return `${width}×${height}`;
}

/** "1st", "2nd", "11th". @param {number} place */
export function ordinal(place) {
  return t("score.place", { count: place });
}
