import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { waitedFor } from "../../static/js/console/waited-for.js";

test("the console offers to end a round without a racer only if that cuts off no bot's duel", () => {
  const room = (botState) => ({
    info: { duels: [[1, 2], [3, 4]] },
    racers: new Map([
      { id: 1, name: "Mia", state: "solved", connected: true },
      { id: 2, name: "Ben", state: "gaveUp", connected: true },
      { id: 3, name: "Noor", state: "racing", moves: 12 },
      { id: 4, name: "Casual Bot", state: botState, bot: true },
    ].map((racer) => [racer.id, racer])),
  });
  assert.equal(waitedFor(room("racing")), null);
  assert.match(waitedFor(room("solved")).names, /Noor/);
});

test("nor if a bot could still win by fewer moves, or races for a team", () => {
  const room = (info, bot) => ({
    info,
    racers: new Map([
      { id: 1, name: "Mia", state: "solved", moves: 30, connected: true },
      { id: 2, name: "Casual Bot", state: "racing", bot: true, ...bot },
      { id: 3, name: "Noor", state: "racing", moves: 12 },
      { id: 4, name: "Ben", state: "gaveUp", connected: true },
    ].map((racer) => [racer.id, racer])),
  });
  const duels = [[1, 2], [3, 4]];
  assert.equal(waitedFor(room({ duels, race: { winBy: "moves" } }, { moves: 29 })), null);
  assert.ok(waitedFor(room({ duels, race: { winBy: "moves" } }, { moves: 30 })));
  assert.ok(waitedFor(room({ duels, race: { winBy: "time" } }, { moves: 29 })));
  assert.equal(waitedFor(room({ race: { inMatch: true } }, { team: 2 })), null);
  assert.ok(waitedFor(room({ race: { inMatch: true } }, {})));
});
