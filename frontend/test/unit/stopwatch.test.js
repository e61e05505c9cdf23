import assert from "node:assert/strict";
import { test } from "node:test";
import { runOn } from "../../static/js/home/stopwatch.js";

const DAY = 86_400_000;

test("the stopwatch counts sleep and reloads, and no change of date", () => {
  const cases = [
    // what happened, steady clock before, its step, the date's step, in sight, the time added, lost
    ["a frame", 50, 16, 17, true, 16, false],
    ["sleep", 50, 100, 60_000, false, 60_000, false],
    ["a day in a hidden tab", 50, DAY, DAY, false, DAY, false],
    ["the date set back", 50, 3000, -DAY, false, 3000, false],
    ["the date set on, in sight", 50, 16, DAY, true, 16, false],
    ["the date set on, or a long sleep", 50, 3000, DAY, false, 3000, true],
    ["a reload", undefined, 80, 300, false, 300, false],
    ["a discarded tab", undefined, 80, 600_000, false, 600_000, false],
    ["the date set back while closed", undefined, 80, -5000, false, 0, true],
  ];
  for (const [what, steady, ran, leap, inSight, added, lost] of cases) {
    const watch = runOn({ ms: 1000, date: 9 * DAY, steady }, { date: 9 * DAY + leap, steady: (steady ?? 0) + ran }, inSight);
    assert.deepEqual([watch.ms - 1000, watch.lost], [added, lost], what);
  }
});
