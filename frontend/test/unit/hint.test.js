import "../harness/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { asTaught, followHint, hintSentence } from "../../static/js/board/hint.js";

test("a hint lasts while its moves are followed, and goes with the last or with any other", () => {
  const hint = { step: "walk", tile: 1, cell: 0, moves: "RRD", placed: [] };
  assert.deepEqual(followHint(hint, "RR"), { ...hint, moves: "D" });
  for (const letters of ["RRD", "RRR", "U", "RRDL"]) assert.equal(followHint(hint, letters), null, letters);
});

test("a pair that is nearly home is parked and lined up before it is said to turn", () => {
  const say = (tile, partner, moves, tiles) => hintSentence(asTaught({ step: "turn", tile, cell: tile - 1, partner, moves }, tiles, 3), tiles);
  assert.equal(say(3, 2, "URDL", [1, 6, 0, 5, 3, 2, 7, 8, 4]), "Park the 2 in the 3's home.");
  assert.equal(say(3, 2, "RDLU", [1, 6, 2, 5, 3, 0, 7, 8, 4]), "Bring the 3 under the 2.");
  assert.equal(say(3, 2, "DLU", [1, 6, 2, 5, 0, 3, 7, 8, 4]), "Slide the 2 and the 3 home together.");
  assert.equal(say(3, 2, "U", [1, 2, 0, 5, 6, 3, 7, 8, 4]), "Slide the 2 and the 3 home together.");
  assert.equal(say(4, 7, "URDL", [1, 2, 3, 7, 0, 5, 8, 4, 6]), "Bring the 4 to the right of the 7.");
});

test("a hint's sentence tells a row from a column, and a tile to park from one that shuts its partner in", () => {
  assert.equal(hintSentence({ step: "follow", tile: 3, partner: 2 }), "Bring the 3 under the 2.");
  assert.equal(hintSentence({ step: "follow", tile: 4, partner: 7 }), "Bring the 4 to the right of the 7.");
  const park = { step: "park", tile: 2, cell: 2, partner: 3 };
  assert.equal(hintSentence(park, [1, 2, 5, 4, 0, 3, 7, 8, 6]), "Park the 2 in the 3's home.");
  assert.equal(hintSentence(park, [1, 3, 2, 4, 0, 5, 7, 6, 8]), "The 3 is stuck, so follow the arrows to free it.");
});
