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
