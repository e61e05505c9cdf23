import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../../static/js/board/playback.js";

const tiles = [1, 2, 3, 4, 5, 6, 0, 7, 8];

test("moves that arrive together are shown as far apart as they were made", () => {
  const playback = new Playback(tiles, 3);
  playback.add("LL", [5000, 5300], 0);
  const blankAt = (now) => (playback.advance(now), playback.tiles.indexOf(0));
  assert.deepEqual([0, 299, 300].map(blankAt), [7, 7, 8]);
  playback.advance(400);
  assert.equal(playback.busy, false);
});

test("a minute's backlog is caught up within a second", () => {
  const playback = new Playback(tiles, 3);
  playback.add(`${"LR".repeat(30)}L`, Array.from({ length: 61 }, (_, i) => i * 1000), 0);
  playback.advance(350);
  assert.equal(playback.busy, true);
  playback.advance(1000);
  assert.deepEqual([playback.busy, playback.tiles.indexOf(0)], [false, 7]);
});

test("a rush's solved board is seen for a moment, and the next letter is made on the next board", () => {
  const race = { width: 3, height: 3, seed: "a", boards: [tiles, tiles, [1, 2, 3, 4, 5, 0, 7, 8, 6], tiles] };
  const playback = Playback.of(race, { tiles, moves: 2, boards: 1 });
  assert.deepEqual([2, 3].map((n) => playback.goesOnWith(race, [1, n, "LLR"])), [true, false]);
  playback.add("LLR", [1000, 1100, 1600], 0);
  const after = { tiles: [1, 2, 3, 4, 0, 5, 7, 8, 6], moves: 5, boards: 2 };
  assert.deepEqual([race, { ...race, seed: "b" }].map((round) => playback.leadsTo(round, after)), [true, false]);
  const at = (now) => (playback.advance(now), playback.tiles.join(""));
  assert.deepEqual([100, 399, 400, 599, 600].map(at), ["123456780", "123456780", "123450786", "123450786", "123405786"]);
});
