// The daily puzzle's dates, and the streak. A day is a date on the player's own calendar: "2026-03-29".

const DAY_MS = 86_400_000;
/** No two time zones' dates are further apart. A day beyond that came from a wrong clock. */
const DAYS_AHEAD = 2;
/** A flight that puts the clock this far forward can pass over a whole date. */
const LONG_FLIGHT_MINUTES = 12 * 60;

/** @typedef {Record<string, number>} SolvedDays For each day, the minutes that the clock was ahead of UTC. */

/** @param {Date} date */
export function dayOf(date) {
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

/** @param {Date} date */
export function zoneOf(date) {
  return -date.getTimezoneOffset();
}

/** Days are read as UTC, where each has 24 hours. @param {string} from @param {string} to */
export function daysBetween(from, to) {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

/** How many days in a row are solved. Today does not break the row before it is over. @param {SolvedDays} solved @param {Date} now */
export function streakOf(solved, now) {
  let [later, zone, streak] = [dayOf(now), zoneOf(now), 0];
  const latestFirst = Object.keys(solved).filter((day) => daysBetween(dayOf(now), day) <= DAYS_AHEAD).sort().reverse();
  for (const day of latestFirst) {
    if (daysBetween(day, later) > (zone - solved[day] >= LONG_FLIGHT_MINUTES ? 2 : 1)) break;
    [later, zone, streak] = [day, solved[day], streak + 1];
  }
  return streak;
}
