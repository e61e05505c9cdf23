// The benchmark's game on Socket.IO. The library has no batching, so each room gathers its moves
// for DELAY_MS and then emits them together.

import { createServer } from "node:http";
import { Server } from "socket.io";
import { DELAY_MS, FOLLOWED, HEARTBEAT_MS, newBoards, results, SMALL_ROOM } from "./game.js";

/** @typedef {[racer: number, n: number, letter: string, at: number[]]} Entry */

const http = createServer((_, response) => response.end());
const io = new Server(http, {
  transports: ["websocket"],
  perMessageDeflate: false,
  serveClient: false,
  pingInterval: HEARTBEAT_MS,
});

class Room {
  /** @type {Entry[]} */
  entries = [];
  /** @type {import("socket.io").Socket[]} */
  sockets = [];
  boards = newBoards(0);

  /**
   * @param {string} name
   * @param {number} racers
   */
  constructor(name, racers) {
    this.everyone = io.to(name);
    this.racers = racers;
  }

  /** @param {Entry} entry */
  add(entry) {
    if (this.entries.push(entry) === 1) setTimeout(() => this.flush(), DELAY_MS);
  }

  flush() {
    const entries = this.entries;
    this.entries = [];
    if (this.racers <= SMALL_ROOM) {
      this.everyone.emit("moves", entries);
      return;
    }
    // A Socket.IO room for each racer would cost a write for each move and follower.
    /** @type {Entry[][]} */
    const due = new Array(this.racers);
    for (const entry of entries) {
      for (let i = 0; i < FOLLOWED; i++) (due[(entry[0] - i + this.racers) % this.racers] ??= []).push(entry);
    }
    due.forEach((own, seat) => this.sockets[seat]?.emit("moves", own));
  }
}

/** @type {Map<string, Room>} */
const rooms = new Map();

// The documentation's advice for saving memory: let go of the first HTTP request.
io.engine.on("connection", (raw) => {
  raw.request = null;
});

io.on("connection", (socket) => {
  const { room: name, seat, racers } = socket.handshake.auth;
  const room = rooms.get(name) ?? new Room(name, racers);
  rooms.set(name, room);
  room.sockets[seat] = socket;
  socket.join(name);
  if (seat >= racers) return;
  if (seat === 0) {
    socket.on("start", () => {
      room.boards = newBoards(racers);
      room.everyone.emit("go", [...room.boards[0].tiles]);
    });
    socket.on("end", () => room.everyone.emit("over", results(room.boards)));
  }
  socket.on("move", (n, letter, at) => {
    if (room.boards[seat].move(n, letter)) room.add([seat, n, letter, [at]]);
    else socket.disconnect(true);
  });
});

http.listen({ port: Number(process.argv[2]), host: "127.0.0.1", backlog: 4096 });
