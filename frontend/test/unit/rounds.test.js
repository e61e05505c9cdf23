import "../harness/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { describeRules, nextRoundName, nextRules, planStates, roundName, voidedText } from "../../static/js/ui/rounds.js";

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

test("a plan's round takes depth and rush from the settings only if it sets neither", () => {
  const info = { settings: { width: 3, height: 3, limitSeconds: 60, winBy: "time", finishSeconds: 30, depth: 11, plan: [{}, { rush: true }, { depth: 8 }] } };
  assert.deepEqual([0, 1, 2].map((index) => describeRules(nextRules(info, index))), [
    "3×3 · 11 moves deep · 1 min · Fastest time wins · Ends 30 s after the first finish",
    "3×3 · Rush · 1 min · Most boards wins",
    "3×3 · Easy · 1 min · Fastest time wins · Ends 30 s after the first finish",
  ]);
});

test("each lesson counts its rounds from 1, and names only its own voided ones", () => {
  const lobby = { settings, phase: "lobby", round: 5, roundsBefore: 5, voided: [2, 5] };
  assert.deepEqual([nextRoundName(lobby), voidedText(lobby)], ["Next: Round 1 of 3", ""]);
  const later = { ...lobby, phase: "racing", round: 7, planRounds: [7, 0, 0], voided: [2, 5, 6] };
  assert.equal(roundName(later), "Round 2 of 4");
  assert.match(voidedText(later), /^Round 1 /);
});

test("homework takes no round's number, and is counted apart in each lesson", () => {
  const info = { settings, phase: "results", round: 7, roundsBefore: 4, homeworkRounds: [2, 5, 7], planRounds: [0, 0, 0], voided: [6, 7] };
  assert.equal(nextRoundName(info), "Next: Round 2 of 4");
  assert.equal(voidedText(info), "Round 1 does not count. Homework 2 does not count.");
});
