import "../harness/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { RoomState } from "../../static/js/net/room-state.js";
import { againstLastTry, deedText } from "../../static/js/room/deeds.js";
import { Run } from "../../static/js/room/run.js";
import { raceVerdict } from "../../static/js/room/verdict.js";

const race = { width: 2, height: 2, winBy: "time", scramble: [1, 2, 0, 3] };
const solver = (id, ms) => ({ id, state: "solved", ms, moves: 1 });

/** The card of racer 1, who solved it in 5 s and was told "first". */
function card(fields, ...rivals) {
  const room = new RoomState();
  room.apply({ type: "welcome", you: 1, room: { phase: "racing", round: 1, settings: { kind: "friends" }, race, racers: [solver(1, 5000), ...rivals], ...fields } });
  room.apply({ type: "places", places: [[1, 1]] });
  const { title, lines } = raceVerdict({ room, run: new Run(1, race, null), record: {} }, room.info);
  return [title, ...lines.slice(1)].join(" ");
}

test("a win is announced only once it is certain, and only if it counts", () => {
  const won = { race: { ...race, won: true } };
  assert.equal(card({}), "Solved! 1st so far");
  assert.equal(card(won, solver(2, 6000)), "You Win!");
  assert.doesNotMatch(card(won, solver(2, 4000)), /Win/);
  assert.equal(card({ phase: "results" }), "You Win!");
  assert.equal(card({ phase: "results", voided: [1] }), "Solved! This round does not count.");
});

test("one who stops in a rush can still win it", () => {
  assert.equal(card({ phase: "results", racers: [{ id: 1, state: "gaveUp", boards: 3, ms: 5000, moves: 9 }] }), "You Win!");
});

test("tiles home are told only if they are more than at the start, and no next time follows the last round", () => {
  const text = (deed, final) => deedText({ solved: false, ...deed }, { room: { info: { settings: {}, race: { scramble: [1, 0, 3, 2] }, final } } });
  assert.equal(text({ moves: 7, home: 2 }), "You made 7 moves.");
  assert.equal(text({ moves: 7, home: 3 }), "You had 3 tiles home.");
  assert.deepEqual([text({ moves: 0 }), text({ moves: 0 }, true)], ["Join in next time!", "Thanks for coming!"]);
});

test("a try is compared by what wins the round, and a last try that solved nothing is not recalled", () => {
  const [quick, short, none] = [{ solved: true, ms: 5000, moves: 30 }, { solved: true, ms: 9000, moves: 20 }, { solved: false, ms: 0, moves: 7 }];
  const text = (now, last, winBy = "time") => againstLastTry(now, last, winBy).text;
  assert.equal(text(quick, short), "That beats your last try of 9.00!");
  assert.equal(text(quick, short, "moves"), "Last time you solved it in 20 moves.");
  assert.equal(text({ ...quick, boards: 4 }, { ...short, boards: 4 }), "That is as good as your last try.");
  assert.equal(text(none, quick), "Last time you solved it in 5.00.");
  assert.equal(text(quick, none), "That beats your last try!");
  assert.deepEqual([text(none, none), text(quick, undefined)], ["", ""]);
});
