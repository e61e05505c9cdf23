// The cases are those that the Go package is tested on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { afterMoves, distance, isSolved, parseSize, slideLetters } from "../../static/js/puzzle/rules.js";
import { isSeed, scramble } from "../../static/js/puzzle/scramble.js";

const cases = JSON.parse(readFileSync(new URL("../../../puzzle/testdata/cases.json", import.meta.url)));
const tilesOf = (board) => board.split(/[ /]/).map(Number);
const widthOf = (board) => board.split("/")[0].split(" ").length;

function testCases(kind, check) {
  test(`the shared ${kind} hold`, () => {
    assert.ok(cases[kind].length > 0);
    cases[kind].forEach(check);
  });
}

testCases("scrambles", ({ seed, size, style, board }) => assert.deepEqual(scramble(seed, parseSize(size), style), tilesOf(board)));
testCases("seeds", ({ seed, valid }) => assert.equal(isSeed(seed), valid, seed));
testCases("boards", ({ board, ...want }) => {
  assert.equal(isSolved(tilesOf(board)), want.solved, board);
  assert.equal(distance(tilesOf(board), widthOf(board)), want.distance, board);
});
testCases("moves", ({ board, letters, after }) => {
  assert.deepEqual(afterMoves(tilesOf(board), widthOf(board), letters), after && tilesOf(after), `${board} ${letters}`);
});
testCases("slides", ({ board, tile, letters }) => {
  assert.equal(slideLetters(tilesOf(board), widthOf(board), tilesOf(board).indexOf(tile)), letters, `${board} ${tile}`);
});

test("a size is 2 to 10 a side", () => {
  assert.deepEqual(parseSize("10×2"), { width: 10, height: 2 });
  for (const text of ["1x4", "4x11", "4", "", "4x4x4"]) assert.equal(parseSize(text), null, text);
});
