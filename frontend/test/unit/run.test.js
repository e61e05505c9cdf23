import assert from "node:assert/strict";
import { test } from "node:test";
import { afterMoves } from "../../static/js/puzzle/rules.js";
import { Run } from "../../static/js/room/run.js";

const race = { width: 3, height: 3, seed: "a", scramble: [1, 2, 3, 4, 0, 5, 6, 7, 8] };
const after = (letters) => afterMoves(race.scramble, 3, letters);
const sent = (run) => run.takeFrames().map(({ n, moves }) => `${n}:${moves}`);

function runWith(letters) {
  const run = new Run(1, race, null);
  [...letters].forEach((letter, i) => run.add(letter, (i + 1) * 100));
  run.takeFrames();
  return run;
}

test("each move is sent once, with a time that never goes back", () => {
  const run = runWith("L");
  run.add("RR", 50);
  assert.deepEqual(run.takeFrames(), [{ type: "move", round: 1, n: 1, moves: "RR", at: [100, 100] }]);
  assert.deepEqual(sent(run), []);
});

test("a server that forgot acknowledged moves gets them again", () => {
  const run = runWith("LURD");
  run.acknowledge(4);
  run.reconcile(1, after("L"));
  assert.deepEqual(sent(run), ["1:URD"]);
  assert.deepEqual(run.tiles, after("LURD"));
});

for (const [why, letters] of [["differs", "U"], ["is further on", "LURDL"]]) {
  test(`a server's board that ${why} is taken`, () => {
    const run = runWith("LU");
    run.reconcile(letters.length, after(letters));
    run.add("R", 900);
    assert.deepEqual(sent(run), [`${letters.length}:R`]);
    assert.deepEqual(run.tiles, after(`${letters}R`));
  });
}

test("saved moves serve their own round and no other", () => {
  const saved = JSON.parse(JSON.stringify(runWith("LU").saved));
  assert.equal(new Run(1, race, saved).moves, 2);
  assert.equal(new Run(2, race, saved).moves, 0);
  assert.equal(new Run(1, { ...race, seed: "b" }, saved).moves, 0);
});

test("dropped frames are sent again from the last acknowledged move", () => {
  const run = runWith("LURD");
  run.acknowledge(3);
  run.rewind();
  assert.deepEqual(sent(run), ["3:D"]);
});

test("a long backlog goes out as it is acknowledged", () => {
  const run = new Run(1, race, null);
  run.add("LR".repeat(1500), 1);
  for (const acknowledged of [0, 1000, 2000]) {
    run.acknowledge(acknowledged);
    const frames = run.takeFrames();
    assert.equal(frames[0].n, acknowledged);
    assert.equal(frames.map((frame) => frame.moves).join("").length, 1000);
  }
});

test("giving up follows the moves, and is sent again after each reconnect and reload", () => {
  const types = (run) => run.takeFrames().map(({ type }) => type);
  const run = runWith("LU");
  run.giveUp();
  assert.deepEqual([types(run), types(run)], [["giveUp"], []]);
  for (const again of [run, new Run(1, race, JSON.parse(JSON.stringify(run.saved)))]) {
    again.reconcile(1, after("L"));
    assert.deepEqual(types(again), ["move", "giveUp"]);
  }
});

test("a rush goes on along its row, from storage and from the server's board too", () => {
  const boards = [[1, 2, 0, 3], [1, 0, 3, 2], [0, 2, 1, 3]];
  const rush = { width: 2, height: 2, seed: "a", scramble: boards[0], boards };
  const place = ({ solved, tiles, finished }) => [solved, tiles, finished];
  const run = new Run(1, rush, null);
  run.add("L", 100);
  assert.deepEqual(place(run), [1, boards[1], false]);
  run.add("U", 200);
  assert.deepEqual(place(new Run(1, rush, JSON.parse(JSON.stringify(run.saved)))), [2, boards[2], false]);
  const elsewhere = new Run(1, rush, null);
  elsewhere.reconcile(2, boards[2], 2);
  elsewhere.add("UL", 300);
  assert.deepEqual(place(elsewhere), [3, [1, 2, 3, 0], true]);
});

test("a second run of an open round sends nothing of the first", () => {
  const first = new Run(1, race, null, { runs: 1 });
  first.add("L", 100);
  first.giveUp();
  assert.equal(new Run(1, race, first.saved, { runs: 1 }).takeFrames().length, 2);
  assert.deepEqual(new Run(1, race, first.saved, { runs: 2 }).takeFrames(), []);
});
