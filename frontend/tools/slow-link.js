// A network that many devices share: a TCP relay with one bandwidth each way, and a round trip.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { HOST } from "../test/harness/chromium.js";

/** A segment's payload, and what TCP, IP and Ethernet add to it. */
const SEGMENT = { payload: 1448, headers: 66 };

/** One direction. Connections take turns, a segment at a time. */
class Wire {
  /** The segments that wait, by where they go. @type {Map<import("node:net").Socket, (Buffer | null)[]>} */
  #queues = new Map();
  #freeAt = 0;
  #bitsPerMs;
  #delayMs;
  bytes = 0;

  /** @param {number} megabits @param {number} delayMs */
  constructor(megabits, delayMs) {
    this.#bitsPerMs = megabits * 1000;
    this.#delayMs = delayMs;
  }

  /** @param {import("node:net").Socket} from @param {import("node:net").Socket} to */
  carry(from, to) {
    /** @param {Buffer | null} segment null ends the connection */
    const queue = (segment) => this.#queues.set(to, [...(this.#queues.get(to) ?? []), segment]);
    from.on("data", (/** @type {Buffer} */ data) => {
      if (this.#queues.size === 0) this.#freeAt = Math.max(this.#freeAt, performance.now());
      for (let at = 0; at < data.length; at += SEGMENT.payload) queue(data.subarray(at, at + SEGMENT.payload));
    });
    from.on("close", () => queue(null)).on("error", () => {});
  }

  /** Sends what the time since the last call allows. */
  pump() {
    for (const [to, [segment, ...rest]] of this.#queues) {
      if (this.#freeAt > performance.now()) return;
      this.#queues.delete(to);
      if (rest.length > 0) this.#queues.set(to, rest);
      const bytes = (segment?.length ?? 0) + SEGMENT.headers;
      this.bytes += bytes;
      this.#freeAt += (8 * bytes) / this.#bitsPerMs;
      setTimeout(() => (segment ? to.write(segment) : to.end()), this.#delayMs);
    }
  }
}

/** For `launch`. It has no slow start, and loses nothing. */
export class SlowLink {
  output = "";
  port = 0;
  #listener;
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #up;
  #down;

  /** @param {{port: number}} server @param {{megabits: number, roundTripMs: number}} link */
  constructor(server, { megabits, roundTripMs }) {
    [this.#up, this.#down] = [new Wire(megabits, roundTripMs / 2), new Wire(megabits, roundTripMs / 2)];
    this.#listener = createServer({ noDelay: true }, (device) => {
      device.on("error", () => {});
      // TCP's handshake takes a round trip.
      setTimeout(() => {
        const upstream = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
        this.#up.carry(device, upstream);
        this.#down.carry(upstream, device);
      }, roundTripMs);
    });
  }

  get url() {
    return `http://${HOST}:${this.port}/`;
  }

  get bytesDown() {
    return this.#down.bytes;
  }

  async start() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.port = /** @type {import("node:net").AddressInfo} */ (this.#listener.address()).port;
    this.#timer = setInterval(() => [this.#up, this.#down].forEach((wire) => wire.pump()), 1);
    return this;
  }

  dispose() {
    clearInterval(this.#timer);
    this.#listener.close();
  }
}
