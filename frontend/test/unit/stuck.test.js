import assert from "node:assert/strict";
import test from "node:test";
import { StuckWatch } from "../../static/js/console/stuck.js";

const SMALL = { width: 3, height: 3 };

test("only a new best distance counts as progress, and each round starts afresh", () => {
  const watch = new StuckWatch();
  const note = (round, distance, now) => watch.note(round, { id: 1, state: "racing", distance }, now);
  note(1, 12, 0);
  note(1, 10, 10_000);
  note(1, 11, 20_000);
  note(1, 10, 30_000);
  assert.equal(watch.isStuck(1, SMALL, 39_999), false);
  assert.equal(watch.isStuck(1, SMALL, 40_000), true);
  assert.equal(watch.isStuck(1, { width: 5, height: 5 }, 40_000), false);
  note(2, 14, 50_000);
  assert.equal(watch.isStuck(1, SMALL, 60_000), false);
});

test("in a rush a solve is progress, though the next board is further from home, and help comes sooner", () => {
  const [watch, rush] = [new StuckWatch(), { ...SMALL, rush: true }];
  const note = (boards, distance, now) => watch.note(1, { id: 1, state: "racing", boards, distance }, now);
  note(0, 1, 0);
  note(1, 6, 10_000);
  note(1, 5, 20_000);
  note(1, 6, 30_000);
  assert.deepEqual([watch.isStuck(1, rush, 34_999), watch.isStuck(1, rush, 35_000)], [false, true]);
});
