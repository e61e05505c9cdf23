import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { scramble } from "../../static/js/puzzle/scramble.js";
import { addRaceResult, addRush, ao5, clearRecords, storedRecords, withAttempt } from "../../static/js/records.js";

test("ao5 drops the best and the worst, and an unfinished solve is the worst", () => {
  assert.equal(ao5([1, 2, 3, 4]), undefined);
  assert.equal(ao5([100, 9, 20, 1, 10]), 13);
  assert.equal(ao5([null, 9, 20, 1, 10]), 13);
  assert.equal(ao5([null, 9, null, 1, 10]), Infinity);
});

test("bests are kept apart, and outlast the twelve recent times", () => {
  const times = Array.from({ length: 12 }, (_, i) => 20 + 10 * i);
  const solves = [{ ms: 15, moves: 90 }, null, ...times.map((ms) => ({ ms, moves: ms + 20 }))];
  assert.deepEqual(solves.reduce(withAttempt, { recent: [] }), { recent: times, bestMs: 15, bestMoves: 40, bestAo5: 30, bestAo12: 65 });
});

test("a time that would read 0.00 is no record", () => {
  assert.deepEqual(withAttempt({ recent: [] }, { ms: 9, moves: 2 }), { recent: [] });
});

test("a race counts once, with its own kind, and not with help or a known scramble", () => {
  clearRecords();
  const size = { width: 3, height: 3 };
  const race = { ...size, winBy: "time", limitSeconds: 60, seed: "a", scramble: scramble("a", size) };
  const solve = { solved: true, ms: 9000, moves: 30 };
  for (const help of [{ hints: 1 }, { headStart: 40 }, { solved: false }]) addRaceResult("R", 1, race, { ...solve, ...help });
  for (const known of [{ chosenSeed: true }, { scramble: scramble("a", size, "swaps") }]) addRaceResult("R", 1, { ...race, ...known }, solve);
  assert.deepEqual(storedRecords(size).recent, []);
  const bests = [[1, 9000], [1, 9000], [2, 8000], [2, 8000]].map(([round, ms]) => addRaceResult("R", round, race, { ...solve, ms }));
  assert.deepEqual(bests, [false, false, true, true]);
  addRaceResult("R", 3, { ...race, depth: 4 }, { ...solve, ms: 1000 });
  addRaceResult("R", 4, { ...race, winBy: "moves" }, { ...solve, ms: 99_000, moves: 22 });
  assert.deepEqual(storedRecords(size), { recent: [9000, 8000], unlisted: [], bestMs: 8000, bestMoves: 22, bestAo5: undefined, bestAo12: undefined });
  assert.deepEqual(storedRecords({ ...size, depth: 4 }).recent, [1000]);
});

test("the best rush has the most boards, then the earlier last solve, and is of one length", () => {
  const rush = { width: 3, height: 3, rush: true };
  const bests = [[0, 0], [5, 50_000], [4, 10_000], [5, 40_000], [6, 59_000]].map(([boards, ms]) => addRush(rush, { boards, ms }));
  assert.deepEqual(bests, [false, false, false, true, true]);
  addRaceResult("R", 5, { ...rush, limitSeconds: 90 }, { solved: true, boards: 9, ms: 55_000, moves: 80 });
  addRaceResult("R", 6, { ...rush, limitSeconds: 30 }, { solved: true, boards: 8, ms: 25_000, moves: 70 });
  assert.deepEqual(storedRecords(rush).bestRush, { boards: 6, ms: 59_000 });
  clearRecords();
  assert.equal(storedRecords(rush).bestRush, undefined);
});
