import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { RoomState } from "../../static/js/net/room-state.js";
import { distance } from "../../static/js/puzzle/rules.js";

const tiles = [1, 2, 3, 4, 5, 6, 0, 7, 8];
const racer = (id, fields) => ({ id, name: `Racer ${id}`, state: "racing", moves: 0, ...fields });
const info = (phase, fields) => ({ phase, round: 1, settings: {}, race: { width: 3, height: 3, winBy: "time" }, racerCount: 3, ...fields });
const go = { type: "go", round: 1, seed: "a", tiles };
const places = (room) => room.order().map(({ racer, place }) => `${place}:${racer.id}`).join(" ");

function startedRoom(fields, now) {
  const room = new RoomState(now);
  room.apply([{ type: "welcome", you: 1, room: { ...info("countdown", fields), racers: [racer(1), racer(2), racer(3)] } }]);
  room.apply([{ type: "room", room: info("racing", fields) }, go]);
  return room;
}

test("moves change one board, its progress and the order", () => {
  const room = startedRoom();
  room.apply([{ type: "moves", round: 1, moves: [[2, 0, "L", [5]]] }]);
  assert.deepEqual(room.racers.get(2).tiles, [1, 2, 3, 4, 5, 6, 7, 0, 8]);
  assert.deepEqual(room.me.tiles, tiles);
  assert.equal(room.progress(room.racers.get(2)), 0.5);
  assert.equal(places(room), "1:2 2:1 2:3");
});

test("finishers are counted, and go first", () => {
  const room = startedRoom();
  room.apply([{ type: "finish", racer: 3, ms: 900, moves: 8 }, { type: "finish", racer: 2, ms: 2000, moves: 2 }]);
  assert.equal(places(room), "1:3 2:2 3:1");
  assert.equal(room.finished, 2);
});

for (const { name, winBy, racers } of JSON.parse(readFileSync(new URL("../../../room/testdata/ranking.json", import.meta.url)))) {
  test(`as on the server, ${name}`, () => {
    const room = new RoomState();
    const shown = racers.map(({ tiles, moves, ms }, i) => racer(i + 1, { state: ms ? "solved" : "racing", moves, ms, distance: distance(tiles, 2) }));
    room.apply([{ type: "welcome", room: { ...info("racing", { race: { winBy }, racerCount: shown.length }), racers: shown } }]);
    const byId = room.order().sort((a, b) => a.racer.id - b.racer.id);
    assert.deepEqual(byId.map(({ place }) => place), racers.map(({ place }) => place));
  });
}

test("a missed go that follows a snapshot leaves the snapshot's boards", () => {
  const room = startedRoom();
  const moved = racer(1, { moves: 1, tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8] });
  room.apply([{ type: "welcome", you: 1, room: { ...info("racing"), racers: [moved] } }, go]);
  assert.equal(room.me.moves, 1);
  assert.equal(room.me.tiles[6], 7);
});

test("hidden boards have no tiles, and take their progress from the ranking", () => {
  const room = startedRoom({ settings: { hideBoards: true } });
  room.apply([{ type: "ranking", racerCount: 3, finished: 0, ranking: [[3, 1, 7, 1, "Racer 3"], [1, 2, 9, 9, "Racer 1"]] }]);
  assert.deepEqual([room.racers.get(3).tiles, room.racers.get(3).moves], [undefined, 7]);
  assert.deepEqual([room.me.tiles, room.me.moves], [tiles, 0]);
});

test("in a big room, places are the whole room's", () => {
  const room = startedRoom({ racerCount: 500 });
  room.apply([{ type: "ranking", racerCount: 500, finished: 40, ranking: [[2, 1, 0, 2, ""], [3, 249, 0, 2, ""], [1, 250, 0, 2, ""]] }]);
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
