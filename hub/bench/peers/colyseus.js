// The benchmark's game on Colyseus: moves change the room's state, which goes out as a patch every
// DELAY_MS. In a big room each racer has a StateView of the boards that it follows.

import { matchMaker, Room, Server } from "@colyseus/core";
import { Encoder, schema, StateView, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { DELAY_MS, FOLLOWED, HEARTBEAT_MS, LETTERS, newBoards, results, SMALL_ROOM } from "./game.js";

// The tiles stay out of the state, which makes a patch as small as it can be. `progress` is the seat
// and the count of moves, 16 bits each; `letters` is the last moves, two bits each.
const Racer = schema({ progress: t.uint32(), letters: t.uint32(), at: t.uint32() }, "Racer");
const Small = schema({ racers: t.array(Racer) }, "Small");
const Big = schema({ racers: t.array(Racer).view() }, "Big");
const [MOVE, START, END] = [0, 1, 2];

class Race extends Room {
  patchRate = DELAY_MS;
  autoDispose = false;
  seatReservationTimeout = 120;

  /** @param {{racers: number}} options */
  onCreate({ racers }) {
    const big = racers > SMALL_ROOM;
    if (big) Encoder.BUFFER_SIZE = 512 * 1024; // one buffer holds every view's patch
    const state = big ? new Big() : new Small();
    for (let seat = 0; seat < racers; seat++) state.racers.push(new Racer({ progress: seat << 16, letters: 0, at: 0 }));
    this.state = state;
    let boards = newBoards(0);
    this.onMessage(START, () => {
      boards = newBoards(racers);
      state.racers.forEach((racer, seat) => (racer.progress = seat << 16));
      this.broadcast(START, [...boards[0].tiles]);
    });
    this.onMessage(END, () => this.broadcast(END, results(boards)));
    this.onMessage(MOVE, (client, [n, letter, at]) => {
      const { seat, racer } = client.userData ?? {};
      if (!boards[seat]?.move(n, letter)) return client.leave();
      racer.progress++;
      racer.letters = ((racer.letters << 2) | LETTERS.indexOf(letter)) & 0xffffff;
      racer.at = at;
    });
  }

  /**
   * @param {import("@colyseus/core").Client} client
   * @param {{seat: number}} options
   */
  onJoin(client, { seat }) {
    const { racers } = /** @type {InstanceType<typeof Small>} */ (this.state);
    if (seat < racers.length) client.userData = { seat, racer: racers[seat] };
    if (racers.length <= SMALL_ROOM) return;
    client.view = new StateView();
    for (let i = 0; i < FOLLOWED; i++) client.view.add(racers[(seat + i) % racers.length]);
  }
}

/**
 * Makes a room and reserves all its seats, which spares Colyseus an HTTP request for each viewer.
 * @param {number} racers
 * @param {number} seats
 * @returns {Promise<string[]>} each seat's WebSocket path
 */
async function openRoom(racers, seats) {
  const room = await matchMaker.createRoom("race", { racers });
  const paths = [];
  for (let seat = 0; seat < seats; seat++) {
    const { sessionId } = await matchMaker.reserveSeatFor(room, { seat });
    paths.push(`/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
  }
  return paths;
}

const server = new Server({
  greet: false,
  transport: new WebSocketTransport({ pingInterval: HEARTBEAT_MS, perMessageDeflate: false }),
  express: (app) => {
    app.get("/readyz", (_, response) => response.end());
    app.post("/rooms", async ({ query }, response) => response.json(await openRoom(Number(query.racers), Number(query.seats))));
  },
});
server.define("race", Race);
await server.listen(Number(process.argv[2]), "127.0.0.1", 4096);
