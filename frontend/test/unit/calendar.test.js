import assert from "node:assert/strict";
import { test } from "node:test";
import { dayOf, streakOf, zoneOf } from "../../static/js/home/calendar.js";

/** A time on the clocks of a zone, such as "Europe/Berlin 2026-03-29T23:30". It moves this process there. */
function at(when) {
  const [zone, time] = when.split(" ");
  process.env.TZ = zone;
  return new Date(time);
}

function streak(solves, now) {
  const solved = solves.map((when) => [dayOf(at(when)), zoneOf(at(when))]);
  return streakOf(Object.fromEntries(solved), at(now));
}

const [berlin, la, sydney] = ["Europe/Berlin", "America/Los_Angeles", "Australia/Sydney"].map((zone) => (time) => `${zone} 2026-${time}`);

test("a day is the date on the player's own calendar", () => {
  assert.deepEqual([la("12-31T23:59"), sydney("01-01T00:00")].map((when) => dayOf(at(when))), ["2026-12-31", "2026-01-01"]);
});

test("a streak counts dates in a row, whatever the hours between them", () => {
  const cases = [
    ["nothing yet", [], berlin("05-01T12:00"), 0],
    ["today is still open", [berlin("04-29T00:01"), berlin("04-30T23:59")], berlin("05-01T23:59"), 2],
    ["yesterday was missed", [berlin("04-29T12:00"), berlin("04-30T23:59")], berlin("05-02T00:00"), 0],
    ["a new row after a gap", [berlin("04-29T12:00"), berlin("05-01T12:00")], berlin("05-01T13:00"), 1],
    ["a day of 23 hours", [berlin("03-28T23:50"), berlin("03-29T23:50"), berlin("03-30T00:10")], berlin("03-30T09:00"), 3],
    ["a missed day of 23 hours", [berlin("03-28T23:50")], berlin("03-30T00:10"), 0],
    ["a day of 25 hours", [berlin("10-24T00:10"), berlin("10-25T23:50")], berlin("10-26T23:59"), 2],
    ["a flight that passes over a date", [la("06-01T20:00")], sydney("06-03T08:00"), 1],
    ["and a solve after it", [la("06-01T20:00"), sydney("06-03T20:00")], sydney("06-04T08:00"), 2],
    ["a missed day besides", [la("06-01T20:00")], sydney("06-04T08:00"), 0],
    ["a shorter flight", [la("06-01T20:00")], berlin("06-03T08:00"), 0],
    ["a flight of exactly 12 hours ahead", [la("06-01T20:00")], "Asia/Karachi 2026-06-03T08:00", 1],
    ["a flight back into yesterday", [sydney("06-02T09:00"), sydney("06-03T09:00")], la("06-02T20:00"), 2],
    ["a clock that was once a year ahead", ["UTC 2027-05-01T12:00", berlin("04-30T12:00"), berlin("05-01T12:00")], berlin("05-01T13:00"), 2],
  ];
  for (const [what, solves, now, days] of cases) assert.equal(streak(solves, now), days, what);
});
