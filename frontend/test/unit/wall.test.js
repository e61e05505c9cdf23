import assert from "node:assert/strict";
import { test } from "node:test";
import { afterFinish, nextFeature, NO_FEATURE } from "../../static/js/wall/feature.js";
import { optionsQuery, readOptions } from "../../static/js/wall/options.js";

/** A round in which racer 1, 2, ... have made up these shares of their boards. */
function round(...shares) {
  const racers = shares.map((share, i) => ({ id: i + 1, share, moves: 1, connected: true, state: share === 1 ? "solved" : "racing" }));
  const order = racers.toSorted((a, b) => b.share - a.share).map((racer, i) => ({ racer, place: i + 1 }));
  const room = { info: { phase: "racing" }, racers: new Map(racers.map((racer) => [racer.id, racer])), progress: ({ share }) => share };
  return { room, field: { order, ranked: order, size: racers.length, unnamed: () => false } };
}

test("the closest duel is featured, until another is clearly closer or it is decided", () => {
  let feature = NO_FEATURE;
  const at = (ms, ...shares) => (feature = nextFeature(feature, round(...shares).room, { pairs: [[1, 2], [3, 4]] }, ms)).racers;
  assert.deepEqual(at(0, 0.1, 0.5, 0.3, 0.3), [3, 4]);
  assert.deepEqual(at(5000, 0.5, 0.5, 0.3, 0.9), [3, 4], "too soon");
  assert.deepEqual(at(7000, 0.5, 0.5, 0.5, 0.6), [3, 4], "hardly closer");
  assert.deepEqual(at(8000, 0.5, 0.5, 0.3, 0.9), [1, 2]);
  feature = afterFinish(feature, 2, 20_000);
  assert.deepEqual(at(21_000, 0.5, 1, 0.3, 0.9), [1, 2], "its time can be read");
  assert.deepEqual(at(23_000, 0.5, 1, 0.3, 0.9), [3, 4]);
});

test("a duel with a racer who is away is not the one to watch", () => {
  const { room } = round(0.3, 0.3, 0.1, 0.5);
  room.racers.get(1).connected = false;
  assert.deepEqual(nextFeature(NO_FEATURE, room, { pairs: [[1, 2], [3, 4]] }, 0).racers, [3, 4]);
});

test("a featured leader keeps its side while it is near the lead", () => {
  let feature = NO_FEATURE;
  const at = (ms, ...shares) => {
    const { room, field } = round(...shares);
    return (feature = nextFeature(feature, room, { closeUp: true, field }, ms)).racers;
  };
  assert.deepEqual(at(0, 0.5, 0.4, 0.3, 0.2, 0.1, 0), [1, 2]);
  assert.deepEqual(at(7000, 0.5, 0.6, 0.7, 0.8, 0.1, 0), [1, 2]);
  assert.deepEqual(at(8000, 0.5, 0.6, 0.7, 0.8, 0.9, 0), [5, 2]);
});

test("a link's options are read as they were written, and bad values are named", () => {
  const options = { hideCode: true, transparent: true, racers: [7, 3] };
  assert.deepEqual(readOptions(optionsQuery(options)), { ...options, bad: [] });
  assert.deepEqual(readOptions("?background=green&racers=3,,3,-1,Ada"), { hideCode: false, transparent: false, racers: [3], bad: ["background", "racers"] });
  const crowd = readOptions(`?racers=${Array.from({ length: 17 }, (_, i) => i + 1)}`);
  assert.deepEqual([crowd.racers.length, crowd.bad], [16, ["racers"]]);
});
