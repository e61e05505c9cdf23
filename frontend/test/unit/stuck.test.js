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

test("a bigger board has half its own time in a rush or an easier race", () => {
  const watch = new StuckWatch();
  watch.note(1, { id: 1, state: "racing", distance: 6 }, 0);
  for (const format of [{ rush: true }, { depth: 8 }]) {
    const race = { width: 4, height: 4, ...format };
    assert.deepEqual([watch.isStuck(1, race, 23_999), watch.isStuck(1, race, 24_000)], [false, true]);
  }
});
