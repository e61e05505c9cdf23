import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import "../harness/english.js";
import { averageOf } from "../../static/js/practice/averages.js";
import { historyOf } from "../../static/js/practice/history.js";
import { KEPT, keptSolves, noteSolve } from "../../static/js/practice/solves.js";
import { addAttempt, addRaceResult, clearRecords } from "../../static/js/records.js";
import { browserStore } from "../../static/js/storage.js";

const KIND = { width: 3, height: 3 };
const TEN = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

const stored = new Map();
const storage = { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value), removeItem: (key) => stored.delete(key) };
Object.defineProperty(globalThis, "localStorage", { value: new Proxy(storage, { ownKeys: () => [...stored.keys()], getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }) }) });
beforeEach(() => stored.clear());

/** As the home page does it. */
function play(ms) {
  addAttempt(KIND, ms && { ms, moves: 30 });
  noteSolve(KIND, { counts: true, ms, moves: 30, unfinished: ms === null });
}

test("ao12 drops one best and one worst of the last twelve, and survives one unfinished solve", () => {
  assert.equal(averageOf(12, [...TEN, 1]), undefined);
  assert.equal(averageOf(12, [5000, ...TEN, 1, 900]), 55);
  assert.equal(averageOf(12, [null, ...TEN, 1, null]), 55);
  assert.equal(averageOf(12, [null, ...TEN, null]), Infinity);
  assert.equal(averageOf(5, [7, 7, 7, 7, 7]), 7);
});

test("a solve that does not count is listed, and the averages pass over it", () => {
  for (const ms of [100, 200, 300, 400]) play(ms);
  noteSolve(KIND, { counts: false, ms: 50, hints: 1 });
  play(5);
  for (const ms of [null, null]) play(ms);
  const { rows, current, best } = historyOf(KIND);
  assert.deepEqual(rows.map(({ ao5 }) => ao5).slice(4), [undefined, undefined, 300, Infinity]);
  assert.deepEqual([current.single, current.ao5, best], [Infinity, Infinity, { single: 100, ao5: 300, ao12: undefined }]);
});

test("in a rush more boards are better, and a dropped one is worse than none solved", () => {
  const rush = { ...KIND, rush: true };
  for (const boards of [0, 9, 3, 6]) noteSolve(rush, { counts: true, boards });
  noteSolve(rush, { counts: true, boards: 20, unfinished: true });
  assert.deepEqual(historyOf(rush).best, { single: -9, ao5: -3, ao12: undefined });
  assert.deepEqual(historyOf(KIND).rows, []);
});

test("the times of a release that had no list come first, and a race is listed once", () => {
  browserStore.set("records.3×3.depth4", { recent: [900, null, 700], bestMs: 500, bestMoves: 4, bestAo5: 650 });
  const race = { ...KIND, depth: 4, winBy: "time" };
  for (const round of [1, 1, 2]) addRaceResult("R", round, race, { solved: true, ms: 800, moves: 6 });
  const { rows, current, best } = historyOf(race);
  assert.deepEqual(rows.map(({ single }) => single), [900, Infinity, 700, 800, 800]);
  assert.deepEqual([current.ao5, best.single, best.ao5], [2500 / 3, 500, 650]);
});

test("the oldest solves go, and bests outlast them until records are cleared", () => {
  noteSolve({ width: 4, height: 4 }, { counts: true, ms: 100 });
  for (const ms of [...TEN, 10, 100, ...Array(KEPT.ofAKind).fill(999)]) play(ms);
  assert.equal(keptSolves(KIND).length, KEPT.ofAKind);
  assert.deepEqual(historyOf(KIND).best, { single: 10, ao5: 30, ao12: 55 });
  clearRecords(KIND);
  assert.deepEqual(keptSolves().map(({ kind }) => kind.width), [4]);
});

test("past the limit of moves, the oldest solves lose only their replays", () => {
  const moves = KEPT.moves / 5;
  for (let i = 0; i < 6; i++) noteSolve(KIND, { counts: true, ms: 100, moves, letters: "U".repeat(moves), at: Array(moves).fill(1) });
  assert.equal(noteSolve(KIND, { counts: true, ms: 100, moves: 9, letters: "UL", at: [0, 1] }), "", "some of its moves are unknown");
  assert.deepEqual(keptSolves().map(({ letters }) => Boolean(letters)), [false, true, true, true, true, true, false]);
});
