import "../harness/english.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { clashes } from "../../static/js/console/clashes.js";
import { afterPlan, FIRST_OFFER, FULL_RACES, STEP_UP } from "../../static/js/ui/plans.js";

test("a new classroom gets the offer on which the server's tests simulate a class", () => {
  assert.deepEqual(FIRST_OFFER, JSON.parse(readFileSync(new URL("../../../room/testdata/first-offer.json", import.meta.url))));
});

test("a round after the plan is like its last, unless a full race of the plan would inherit that", () => {
  assert.deepEqual(afterPlan(FIRST_OFFER.plan), { width: 4, height: 4, limitSeconds: 120, depth: 0, rush: true });
  assert.deepEqual(afterPlan(STEP_UP.plan), { width: 3, height: 3, limitSeconds: 120, depth: 14, rush: false });
  assert.deepEqual(afterPlan([...FULL_RACES.plan, ...FIRST_OFFER.plan]), { width: 4, height: 4, limitSeconds: 120, depth: 0, rush: false });
});

test("the editor knows each combination that the server refuses", () => {
  const clash = (round, rules) => clashes([{ width: 3, height: 3, depth: 0, rush: false, ...round }], { style: "uniform", winBy: "time", standingsBy: "points", ...rules });
  const tiny = { width: 2, height: 2 };
  for (const rules of [{ style: "swaps" }, { winBy: "moves" }, { standingsBy: "time" }, { headStarts: true }]) {
    assert.deepEqual([clash({ rush: true }, rules), clash({ depth: 8 }, rules), clash({}, rules)], [true, "style" in rules || "headStarts" in rules, false]);
  }
  assert.deepEqual([{ rush: true }, { depth: 7 }, { depth: 6 }].map((round) => clash({ ...tiny, ...round })), [true, true, false]);
  assert.equal(clash({}, { winBy: "moves", headStarts: true }), true);
});
