import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { ao5, withAttempt } from "../../static/js/records.js";

test("ao5 drops the best and the worst, and an unfinished solve is the worst", () => {
  assert.equal(ao5([1, 2, 3, 4]), undefined);
  assert.equal(ao5([100, 9, 20, 1, 10]), 13);
  assert.equal(ao5([null, 9, 20, 1, 10]), 13);
  assert.equal(ao5([null, 9, null, 1, 10]), Infinity);
});

test("bests are kept apart, and outlast the five recent times", () => {
  const solves = [{ ms: 15, moves: 90 }, null, ...[20, 30, 40, 50, 60].map((ms) => ({ ms, moves: ms + 20 }))];
  assert.deepEqual(solves.reduce(withAttempt, { recent: [] }), { recent: [20, 30, 40, 50, 60], bestMs: 15, bestMoves: 40, bestAo5: 30 });
});

test("a time that would read 0.00 is no record", () => {
  assert.deepEqual(withAttempt({ recent: [] }, { ms: 9, moves: 2 }), { recent: [] });
});
