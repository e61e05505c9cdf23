import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { formatClock, formatLimit, formatTime, ordinal } from "../../static/js/ui/format.js";

test("a time never rounds up", () => {
  assert.deepEqual([7, 9876, 59_999, 65_430].map((ms) => formatTime(ms)), ["0.00", "9.87", "59.99", "1:05.43"]);
});

test("time left is 0:00 only when it is up", () => {
  assert.deepEqual([179_001, 1, 0, -5].map(formatClock), ["3:00", "0:01", "0:00", "0:00"]);
});

test("limits and places read as words", () => {
  assert.deepEqual([45, 180, 90].map(formatLimit), ["45 s", "3 min", "1 min 30 s"]);
  assert.equal([1, 2, 3, 4, 11, 12, 21, 113].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 12th 21st 113th");
});
