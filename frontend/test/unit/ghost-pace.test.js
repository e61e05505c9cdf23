import assert from "node:assert/strict";
import { test } from "node:test";
import { ghostAt } from "../../static/js/room/ghost-pace.js";

const race = { width: 2, scramble: [0, 2, 1, 3] };
const ghost = { solved: true, ms: 900, letters: "UL", at: [400, 900], progress: [[0, 2, 0], [400, 1, 0], [900, 0, 0]] };

test("a ghost makes each move at its time, also when the clock is set back", () => {
  let place;
  const seen = [399, 400, 900, 500].map((ms) => (place = ghostAt(ghost, race, ms, place)));
  assert.deepEqual(seen.map(({ tiles, done }) => `${tiles.join("")} ${done}`), ["0213 false", "1203 false", "1230 true", "1203 false"]);
});

test("a ghost without letters has progress, and no board", () => {
  assert.deepEqual(ghostAt({ ...ghost, letters: undefined, at: undefined }, race, 500), { moves: 0, boards: 0, done: false, progress: 0.5 });
});

test("in a rush it goes on to the next board", () => {
  const { tiles, boards, done } = ghostAt(ghost, { ...race, rush: true, boards: [race.scramble, [1, 0, 3, 2]] }, 900);
  assert.deepEqual([tiles, boards, done], [[1, 0, 3, 2], 1, false]);
});
