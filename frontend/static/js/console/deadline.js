// A deadline between the fields in which it is typed, which are in this device's time zone, and a moment.

/** The server's limit. */
const MOST_MS = 30 * 86_400_000;
const USUAL_HOUR = 20;

/** The values of a date field and a time field. @param {number} at */
export function toFields(at) {
  const local = new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString();
  return { date: local.slice(0, 10), time: local.slice(11, 16) };
}

/** The evening before the same lesson next week. @param {number} now */
export function usualDeadline(now) {
  const today = new Date(now);
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() + 6, USUAL_HOUR).getTime();
}

/** The same time of day, a day after the deadline, or as near to that as is allowed. @param {number} at @param {number} now */
export function dayLater(at, now) {
  const later = new Date(Math.max(at, now));
  return Math.min(later.setDate(later.getDate() + 1), lastDeadline(now));
}

/** @param {number} now */
export function lastDeadline(now) {
  return now + MOST_MS;
}

/**
 * An hour that the clocks skip is refused. Of one that they repeat, the first is meant.
 * @param {{date: string, time: string}} fields @param {number} now
 * @returns {{at: number, seconds: number, problem?: "empty" | "skipped" | "past" | "far"}}
 */
export function fromFields({ date, time }, now) {
  const at = new Date(`${date}T${time}`).getTime();
  const deadline = { at, seconds: Math.ceil((at - now) / 1000) };
  if (Number.isNaN(at)) return { ...deadline, problem: "empty" };
  if (at <= now) return { ...deadline, problem: "past" };
  if (at > lastDeadline(now)) return { ...deadline, problem: "far" };
  return toFields(at).time === time ? deadline : { ...deadline, problem: "skipped" };
}
