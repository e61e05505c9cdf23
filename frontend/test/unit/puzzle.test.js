// The cases are those that the Go package is tested on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { afterRowMoves } from "../../static/js/puzzle/row.js";
import { afterMoves, distance, isSolved, parseSize, slideLetters } from "../../static/js/puzzle/rules.js";
import { isSeed, rushBoards, scramble, scrambleDepth } from "../../static/js/puzzle/scramble.js";

const cases = JSON.parse(readFileSync(new URL("../../../puzzle/testdata/cases.json", import.meta.url)));
const tilesOf = (board) => board.split(/[ /]/).map(Number);
const widthOf = (board) => board.split("/")[0].split(" ").length;
const sizeOf = (board) => ({ width: widthOf(board), height: board.split("/").length });

function testCases(kind, check) {
  test(`the shared ${kind} hold`, () => {
    assert.ok(cases[kind].length > 0);
    cases[kind].forEach(check);
  });
}

testCases("scrambles", ({ seed, size, style, board }) => assert.deepEqual(scramble(seed, parseSize(size), style), tilesOf(board)));
testCases("depths", ({ seed, depth, board }) => assert.deepEqual(scrambleDepth(seed, sizeOf(board), depth), tilesOf(board)));
testCases("rushes", ({ seed, count, index, board }) => {
  const boards = rushBoards(seed, sizeOf(board));
  assert.deepEqual([boards.length, boards[index]], [count, tilesOf(board)]);
});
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

test("the letter after a solve is on the next board, and the last board stays solved", () => {
  const boards = ["1 2/0 3", "1 0/3 2"].map(tilesOf);
  const after = (letters) => afterRowMoves(boards, 2, { solved: 0, tiles: boards[0] }, letters);
  assert.deepEqual(after("L"), { solved: 1, tiles: boards[1] });
  assert.deepEqual(after("LR"), { solved: 1, tiles: tilesOf("0 1/3 2") });
  assert.deepEqual(after("LU"), { solved: 2, tiles: tilesOf("1 2/3 0") });
  assert.equal(after("LL"), null);
  assert.deepEqual(boards, ["1 2/0 3", "1 0/3 2"].map(tilesOf));
});
