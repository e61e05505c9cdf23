import assert from "node:assert/strict";
import test from "node:test";
import "../harness/english.js";
import { isTail, leadersOf } from "../../static/js/ui/leaders.js";

const named = (places, field) => leadersOf(places.map((place) => ({ place })), field).map(({ place }) => place);

test("a class's leaders are its winners and the rest of its better half", () => {
  assert.deepEqual([named([1], 1), named([1, 2], 2), named([1, 2, 3], 3), named([1, 2, 3, 4], 4), named([1, 2, 3], 28)], [[1], [1], [1], [1, 2], [1, 2, 3]]);
});

test("a tie that reaches into the slower half is left out whole, unless it is for the win", () => {
  assert.deepEqual([named([1, 2, 2, 2], 4), named([1, 2, 2, 4], 6), named([1, 1, 3], 3)], [[1], [1, 2, 2], [1, 1]]);
});

test("a place that is not known yet, or far down among a few followed racers, is no leader's", () => {
  assert.deepEqual(named([1, 2, 90, 0], 100), [1, 2]);
});

test("the last third of a class is its tail, and so is the last of two", () => {
  assert.deepEqual([isTail(18, 28), isTail(19, 28), isTail(1, 2), isTail(0, 1)], [false, true, true, false]);
});
