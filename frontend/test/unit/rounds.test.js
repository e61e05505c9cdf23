import "../harness/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextRoundName, nextRules, planStates, roundName } from "../../static/js/ui/rounds.js";

const settings = { width: 4, height: 4, plan: [{ width: 2 }, { width: 3 }, { width: 5 }] };

test("a voided round of the plan is to come again, and adds to the total", () => {
  const between = { settings, phase: "results", round: 3, planRounds: [1, 0, 3], planNext: 1 };
  assert.deepEqual(planStates(between), ["played", "coming", "played"]);
  assert.deepEqual([nextRoundName(between), nextRules(between).width], ["Next: Round 4 of 4", 3]);
  const again = { settings, phase: "racing", round: 4, planRounds: [1, 4, 3], planNext: 3 };
  assert.deepEqual(planStates(again), ["played", "on", "played"]);
  assert.equal(roundName(again), "Round 4 of 4");
});

test("a round beyond the plan has no total", () => {
  assert.equal(roundName({ settings, phase: "racing", round: 4, planRounds: [-1, 2, 3], planNext: 3 }), "Round 4");
});
