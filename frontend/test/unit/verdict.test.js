import "../harness/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { RoomState } from "../../static/js/net/room-state.js";
import { Run } from "../../static/js/room/run.js";
import { raceVerdict } from "../../static/js/room/verdict.js";

const race = { width: 2, height: 2, winBy: "time", scramble: [1, 2, 0, 3] };
const solver = (id, ms) => ({ id, state: "solved", ms, moves: 1 });

/** The card of racer 1, who solved it in 5 s and was told "first". */
function card(fields, ...rivals) {
  const room = new RoomState();
  room.apply({ type: "welcome", you: 1, room: { phase: "racing", round: 1, race, racers: [solver(1, 5000), ...rivals], ...fields } });
  room.apply({ type: "places", places: [[1, 1]] });
  const { title, lines } = raceVerdict({ room, run: new Run(1, race, null), tiles: [1, 2, 3, 0] }, room.info);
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
