import "../harness/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { followHint, hintSentence } from "../../static/js/board/hint.js";

test("a hint lasts while its moves are followed, and goes with the last or with any other", () => {
  const hint = { step: "walk", tile: 1, cell: 0, moves: "RRD", placed: [] };
  assert.deepEqual(followHint(hint, "RR"), { ...hint, moves: "D" });
  for (const letters of ["RRD", "RRR", "U", "RRDL"]) assert.equal(followHint(hint, letters), null, letters);
});

test("a hint's sentence tells a row from a column, and a tile to park from one that shuts its partner in", () => {
  assert.equal(hintSentence({ step: "follow", tile: 3, partner: 2 }), "Bring the 3 under the 2.");
  assert.equal(hintSentence({ step: "follow", tile: 4, partner: 7 }), "Bring the 4 to the right of the 7.");
  const park = { step: "park", tile: 2, cell: 2, partner: 3 };
  assert.equal(hintSentence(park, [1, 2, 5, 4, 0, 3, 7, 8, 6]), "Park the 2 in the 3's home.");
  assert.equal(hintSentence(park, [1, 3, 2, 4, 0, 5, 7, 6, 8]), "The 3 is stuck, so follow the arrows to free it.");
});
