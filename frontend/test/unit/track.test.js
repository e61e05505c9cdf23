import assert from "node:assert/strict";
import test from "node:test";
import { Track } from "../../static/js/replay/track.js";

const scramble = { width: 3, tiles: [1, 2, 3, 0, 5, 6, 4, 7, 8] };

test("a track winds forwards and back, through moves that share a millisecond", () => {
  const track = new Track(scramble, "ULL", [100, 250, 250]);
  const at = (ms) => (track.windTo(ms), track.tiles.join(""));
  assert.deepEqual([at(250), at(249), at(99), at(100)], ["123456780", "123456078", "123056478", "123456078"]);
});

test("a track's chart line runs from the scramble to its last move", () => {
  assert.deepEqual(new Track(scramble, "ULL", [100, 250, 250]).distances(200), [[0, 3], [200, 2], [250, 0]]);
  assert.deepEqual(new Track(scramble, "", []).distances(200), [[0, 3], [0, 3]]);
});
