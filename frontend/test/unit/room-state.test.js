import assert from "node:assert/strict";
import { test } from "node:test";
import { RoomState } from "../../static/js/net/room-state.js";

const tiles = [1, 2, 3, 4, 5, 6, 0, 7, 8];
const racer = (id, fields) => ({ id, name: `Racer ${id}`, state: "racing", moves: 0, ...fields });
const info = (phase, fields) => ({ phase, round: 1, settings: {}, race: { width: 3, height: 3, winBy: "time" }, racerCount: 3, ...fields });
const go = { type: "go", round: 1, seed: "a", tiles };
const hear = (room, ...events) => events.forEach((event) => room.apply(event));
const places = (room) => room.order().map(({ racer, place }) => `${place}:${racer.id}`).join(" ");

function startedRoom(fields, now) {
  const room = new RoomState(now);
  hear(room, { type: "welcome", you: 1, room: { ...info("countdown", fields), racers: [racer(1), racer(2), racer(3)] } });
  hear(room, { type: "room", room: info("racing", fields) }, go);
  return room;
}

test("moves change one board and its progress, but no place", () => {
  const room = startedRoom();
  hear(room, { type: "moves", round: 1, moves: [[2, 0, "L", [5]]] });
  assert.deepEqual(room.racers.get(2).tiles, [1, 2, 3, 4, 5, 6, 7, 0, 8]);
  assert.deepEqual(room.me.tiles, tiles);
  assert.equal(room.progress(room.racers.get(2)), 0.5);
  assert.equal(places(room), "0:1 0:2 0:3");
});

test("finishers are counted, and take the places that they are given", () => {
  const room = startedRoom();
  hear(room, { type: "finish", racer: 3, ms: 900, moves: 8, place: 2 }, { type: "finish", racer: 2, ms: 2000, moves: 2, place: 1 });
  assert.equal(places(room), "1:2 2:3 0:1");
  assert.equal(room.finished, 2);
});

test("places replace all that were known, and a racer without one goes last", () => {
  const room = startedRoom();
  hear(room, { type: "places", places: [[3, 1], [1, 2], [2, 2]] });
  assert.equal(places(room), "1:3 2:1 2:2");
  hear(room, { type: "places", places: [[2, 1]] });
  assert.equal(places(room), "1:2 0:1 0:3");
});

test("a place outlasts its racer's replacement, but not a welcome or the next countdown", () => {
  const told = { type: "places", places: [[3, 1], [2, 2], [1, 3]] };
  const room = startedRoom();
  hear(room, told, { type: "racers", racerCount: 3, racers: [racer(3), racer(2, { state: "waiting" })] });
  assert.equal(places(room), "1:3 3:1");
  hear(room, { type: "room", room: info("countdown", { round: 2 }) }, { type: "countdown", round: 2 });
  assert.equal(places(room), "0:1 0:3");
  hear(room, told, { type: "welcome", room: { ...info("racing"), racers: [racer(1)] } });
  assert.equal(places(room), "0:1");
});

test("results give the final places, as an event or in a snapshot", () => {
  const results = [{ racer: 2, place: 1 }, { racer: 3, place: 2 }, { racer: 1, place: 3 }];
  const [told, late] = [startedRoom(), new RoomState()];
  hear(told, { type: "finish", racer: 3, place: 1 }, { type: "over", round: 1, results });
  hear(late, { type: "welcome", room: { ...info("results"), racers: [racer(1), racer(2), racer(3)], results } });
  assert.deepEqual([told, late].map(places), Array(2).fill("1:2 2:3 3:1"));
});

test("the missed end of an earlier round leaves this round's places", () => {
  const room = startedRoom({ round: 2 });
  hear(room, { type: "places", places: [[3, 1]] }, { type: "over", round: 1, results: [{ racer: 1, place: 1 }] });
  assert.equal(places(room), "1:3 0:1 0:2");
});

test("the server, not the setting, says whose boards are dealt", () => {
  assert.deepEqual(startedRoom({ settings: { hideBoards: true } }).racers.get(3).tiles, tiles);
});

test("a missed go that follows a snapshot leaves the snapshot's boards", () => {
  const room = startedRoom();
  const moved = racer(1, { moves: 1, tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8] });
  hear(room, { type: "welcome", you: 1, room: { ...info("racing"), racers: [moved] } }, go);
  assert.equal(room.me.moves, 1);
  assert.equal(room.me.tiles[6], 7);
});

test("hidden boards have no tiles, and take their progress from the ranking", () => {
  const room = startedRoom({ boardsHidden: true });
  hear(room, { type: "ranking", racerCount: 3, finished: 0, ranking: [[3, 1, 7, 1, "Racer 3"], [1, 2, 9, 9, "Racer 1"]] });
  assert.deepEqual([room.racers.get(3).tiles, room.racers.get(3).moves], [undefined, 7]);
  assert.deepEqual([room.me.tiles, room.me.moves], [tiles, 0]);
});

test("in a big room, places are the whole room's", () => {
  const room = startedRoom({ racerCount: 500 });
  hear(room, { type: "ranking", racerCount: 500, finished: 40, ranking: [[2, 1, 0, 2, ""], [3, 249, 0, 2, ""], [1, 250, 0, 2, ""]] });
  assert.equal(places(room), "1:2 249:3 250:1");
  assert.equal(room.finished, 40);
});

test("clocks run on from the last header, and time left stops at zero", () => {
  let now = 7000;
  const room = startedRoom({ elapsedMs: 100, leftMs: 900 }, () => now);
  now += 400;
  assert.deepEqual([room.elapsedMs(), room.leftMs()], [500, 500]);
  now += 4000;
  assert.equal(room.leftMs(), 0);
});

test("counts are the ranking's for a viewer who follows only some, and otherwise its own", () => {
  const ranking = { type: "ranking", finished: 35, entrants: 98, racing: 60, connected: 97, ranking: [] };
  const [big, small] = [startedRoom(), startedRoom()];
  hear(big, { ...ranking, racerCount: 100 });
  hear(small, { ...ranking, racerCount: 3 }, { type: "finish", racer: 2, place: 1 });
  assert.deepEqual([big, small].map((room) => [room.entrants, room.racing, room.connected]), [[98, 60, 97], [3, 2, 0]]);
});

test("results that are sent again replace the last round's", () => {
  const room = startedRoom();
  hear(room, { type: "over", round: 1, results: [{ racer: 2, name: "Rude", place: 1 }] });
  hear(room, { type: "results", round: 1, results: [{ racer: 2, name: "Polite", place: 1 }] });
  assert.deepEqual(room.results.map(({ name }) => name), ["Polite"]);
});

const open = (phase, fields) => info(phase, { race: { width: 3, height: 3, open: true }, open: { closesAt: 1, leftMs: 9000 }, ...fields });

test("in an open round, a countdown and a go are of the viewer's own run", () => {
  let now = 0;
  const room = new RoomState(() => now);
  hear(room, { type: "welcome", you: 1, room: { ...open("racing"), racers: [racer(1, { state: "waiting" }), racer(2, { state: "solved", ms: 800 }), racer(3, { moves: 5 })] } });
  hear(room, { type: "places", places: [[2, 1], [3, 2]] }, { type: "room", room: open("countdown") }, { type: "racers", racerCount: 3, racers: [racer(1)] }, { type: "countdown", round: 1 });
  hear(room, { type: "room", room: open("racing") }, go, { type: "ghosts", round: 1, ghosts: [{ racer: 2 }] });
  assert.deepEqual([room.me.tiles, room.racers.get(2).ms, room.racers.get(3).moves, room.racers.get(3).tiles], [tiles, 800, 5, undefined]);
  assert.equal(places(room), "1:2 2:3 0:1");
  now += 4000;
  assert.deepEqual([room.ghosts.length, room.closesInMs()], [1, 5000]);
});

test("an open round begins with nothing of the last one", () => {
  const room = startedRoom();
  hear(room, { type: "finish", racer: 2, ms: 2000, moves: 2, place: 1 }, { type: "room", room: open("racing", { round: 2 }) });
  assert.deepEqual([room.placeOf(2), room.racers.get(2).ms, room.me.tiles], [0, 0, undefined]);
});
