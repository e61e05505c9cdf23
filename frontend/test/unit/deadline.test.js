import assert from "node:assert/strict";
import test from "node:test";
import { dayLater, fromFields, toFields, usualDeadline } from "../../static/js/console/deadline.js";

// London's clocks go forward on 29 March 2026, and back on 25 October.
process.env.TZ = "Europe/London";
const [SPRING, AUTUMN] = [Date.parse("2026-03-27T12:00Z"), Date.parse("2026-10-23T11:00Z")];

test("noon a week on is an hour nearer in spring, and an hour further in autumn", () => {
  assert.equal(fromFields({ date: "2026-04-03", time: "12:00" }, SPRING).seconds, 167 * 3600);
  assert.equal(fromFields({ date: "2026-10-30", time: "12:00" }, AUTUMN).seconds, 169 * 3600);
});

test("the offered deadlines keep their time of day across a change of the clocks", () => {
  assert.deepEqual(toFields(usualDeadline(SPRING)), { date: "2026-04-02", time: "20:00" });
  assert.deepEqual(toFields(dayLater(Date.parse("2026-10-24T19:00Z"), AUTUMN)), { date: "2026-10-25", time: "20:00" });
  const last = Date.parse("2026-04-26T12:00Z");
  assert.equal(dayLater(last, SPRING), last);
});

test("a deadline is in the next 30 days, at a time that there is", () => {
  const problem = (date, time) => fromFields({ date, time }, SPRING).problem;
  assert.equal(problem("", "12:00"), "empty");
  assert.equal(problem("2026-03-27", "12:00"), "past");
  assert.equal(problem("2026-03-29", "01:30"), "skipped");
  assert.equal(problem("2026-04-26", "13:00"), undefined);
  assert.equal(problem("2026-04-26", "13:01"), "far");
});
