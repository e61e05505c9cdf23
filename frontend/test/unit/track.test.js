import assert from "node:assert/strict";
import test from "node:test";
import { Track } from "../../static/js/replay/track.js";

const scramble = { width: 3, tiles: [1, 2, 3, 0, 5, 6, 4, 7, 8] };

test("a track winds forwards and back, through moves that share a millisecond", () => {
  const track = new Track(scramble, "ULL", [100, 250, 250]);
  const at = (ms) => (track.windTo(ms), track.tiles.join(""));
  assert.deepEqual([at(250), at(249), at(99), at(100)], ["123456780", "123456078", "123056478", "123456078"]);
});

test("a rush's track goes on to the next board with each solve, and back again", () => {
  const boards = [[1, 2, 3, 4, 5, 6, 0, 7, 8], [1, 2, 3, 4, 5, 0, 7, 8, 6]];
  const track = new Track({ width: 3, tiles: boards[0], boards }, "LLU", [100, 200, 500]);
  const at = (ms) => (track.windTo(ms), `${track.boards} ${track.tiles.join("")}`);
  assert.deepEqual([at(200), at(500), at(499), at(100), at(0)], ["1 123450786", "2 123456780", "1 123450786", "0 123456708", "0 123456078"]);
  assert.deepEqual(track.stairs(), [[0, 0], [200, 0], [200, 1], [500, 1], [500, 2]]);
});

test("a track's chart line runs from the scramble to its last move", () => {
  assert.deepEqual(new Track(scramble, "ULL", [100, 250, 250]).distances(200), [[0, 3], [200, 2], [250, 0]]);
  assert.deepEqual(new Track(scramble, "", []).distances(200), [[0, 3], [0, 3]]);
});
