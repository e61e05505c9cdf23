import assert from "node:assert/strict";
import { test } from "node:test";
import { ao5, withAttempt } from "../../static/js/home/records.js";

test("ao5 drops the best and the worst, and an unfinished solve is the worst", () => {
  assert.equal(ao5([1, 2, 3, 4]), undefined);
  assert.equal(ao5([100, 9, 20, 1, 10]), 13);
  assert.equal(ao5([null, 9, 20, 1, 10]), 13);
  assert.equal(ao5([null, 9, null, 1, 10]), Infinity);
});

test("bests are kept apart, and outlast the five recent times", () => {
  const solves = [{ ms: 5, moves: 90 }, null, ...[10, 20, 30, 40, 50].map((ms) => ({ ms, moves: ms + 20 }))];
  assert.deepEqual(solves.reduce(withAttempt, { recent: [] }), { recent: [10, 20, 30, 40, 50], bestMs: 5, bestMoves: 30, bestAo5: 20 });
});
