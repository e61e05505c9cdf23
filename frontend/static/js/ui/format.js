// Numbers as players read them.

/** A result: "9.87" or "1:05.43". Like a stopwatch, it never rounds up. @param {number} ms @param {number} [decimals] 1 to 3 */
export function formatTime(ms, decimals = 2) {
  const whole = Math.max(0, Math.floor(ms));
  const fraction = String(whole % 1000).padStart(3, "0").slice(0, decimals);
  const seconds = Math.floor(whole / 1000);
  return `${seconds < 60 ? seconds : minutesAndSeconds(seconds)}.${fraction}`;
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
  return [seconds >= 60 && `${Math.floor(seconds / 60)} min`, seconds % 60 && `${seconds % 60} s`].filter(Boolean).join(" ");
}

/** Single-tile moves a second. @param {number} moves @param {number} ms */
export function formatTps(moves, ms) {
  return ms > 0 ? ((moves * 1000) / ms).toFixed(1) : "–";
}

/** @param {{width: number, height: number}} size */
export function formatSize({ width, height }) {
  return `${width}×${height}`;
}

/** "1st", "2nd", "11th". @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((!teen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** "1 move", "2 moves". @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
