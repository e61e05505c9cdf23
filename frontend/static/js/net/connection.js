// A WebSocket that notices when it has died, and comes back by itself.

import { t } from "../words.js";
import { parse } from "./parse.js";

const FINAL_CLOSE = 4000;
const HEARTBEAT_MS = 5000;
const PATIENCE_MS = 6000;
const WAKE_PATIENCE_MS = 2000;
const KNOCK_PATIENCE_MS = 3000;
/** So many sockets in a row that do not open, while the server answers knocks, were stopped on the way. */
const BLOCKED_AFTER = 2;

/** @typedef {"connecting" | "open" | "lost" | "ended"} Status "ended" is for good. */

/**
 * @typedef {object} Listener
 * @property {() => Hello | null} hello asked each time a socket opens
 * @property {(events: ServerEvent[]) => void} onEvents
 * @property {(status: Status, reason?: ServerEvents["error"]) => void} onStatus
 * @property {() => void} [onBlocked] `blocked` has changed
 */

/** How long to wait before a retry. Jitter keeps a class from returning all at once. @param {number} failures */
function retryDelay(failures) {
  return Math.min(400 * 1.5 ** failures, 4000) * (0.25 + 0.75 * Math.random());
}

export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** Whether the server can be reached, but not by a WebSocket. The tries go on. */
  blocked = false;
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #knocking = null;
  #failures = 0;
  #lastSocketOpened = true;
  #answeredKnocks = 0;
  /** The one thing that is due next: a ping, giving up on the socket, or a retry. */
  #timer = 0;
  #ended = new AbortController();

  /** @param {string} url with http or https @param {Listener} listener */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    const options = { signal: this.#ended.signal };
    addEventListener("pagehide", () => this.#drop(), options);
    addEventListener("pageshow", (event) => event.persisted && this.#wake(), options);
    addEventListener("online", () => this.#wake(), options);
    addEventListener("offline", () => this.#wake(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), options);
    this.#connect();
  }

  /** Returns false, and sends nothing, while the socket is down. @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Starts over on a new socket, which brings a new snapshot. */
  reconnect() {
    if (this.status !== "ended") this.#connect();
  }

  /** Closes for good. @param {ServerEvents["error"]} [reason] */
  end(reason) {
    this.#drop();
    this.#ended.abort();
    this.#report("ended", reason);
  }

  #connect() {
    if (this.#lastSocketOpened) this.#open();
    else this.#knock();
  }

  // Firefox holds each new socket back for longer after one that failed, up to a minute. It does not
  // hold back a fetch, so the next socket waits until a fetch finds the server.
  async #knock() {
    this.#drop();
    const { signal } = (this.#knocking = new AbortController());
    // Silence proves nothing: the fetch may have gone down an old, dead connection.
    this.#after(KNOCK_PATIENCE_MS, () => {
      this.#setAnsweredKnocks(0);
      this.#open();
    });
    const answered = await fetch(this.#url, { cache: "no-store", signal }).then(({ status }) => status < 500, () => false);
    if (signal.aborted) return;
    this.#knocking = null;
    this.#setAnsweredKnocks(answered ? this.#answeredKnocks + 1 : 0);
    if (answered) this.#open();
    else this.#retry();
  }

  /** @param {number} count */
  #setAnsweredKnocks(count) {
    this.#answeredKnocks = count;
    const blocked = count >= BLOCKED_AFTER;
    if (blocked === this.blocked) return;
    this.blocked = blocked;
    this.#listener.onBlocked?.();
  }

  #open() {
    this.#drop();
    this.#lastSocketOpened = false;
    const socket = (this.#socket = new WebSocket(this.#url.replace(/^http/, "ws")));
    socket.onopen = () => {
      this.#lastSocketOpened = true;
      this.#setAnsweredKnocks(0);
      const hello = this.#listener.hello();
      this.send(hello ? { type: "hello", ...hello } : { type: "ping" });
    };
    socket.onmessage = (message) => this.#receive(parse(message.data));
    socket.onclose = ({ code, reason }) => {
      if (code !== FINAL_CLOSE) this.#retry();
      else this.end({ code: reason, message: t("connection.closed") });
    };
    // A slow network gets longer with each try.
    this.#after(PATIENCE_MS + Math.min(this.#failures, 5) * 2000, () => this.#retry());
  }

  /** @param {ServerEvent[]} events */
  #receive(events) {
    this.#after(HEARTBEAT_MS, () => this.#probe(PATIENCE_MS));
    const last = events.find((event) => event.type === "error" && event.final);
    if (events.some((event) => event.type === "welcome")) {
      this.#failures = 0;
      this.#report("open");
    }
    this.#listener.onEvents(events.filter((event) => event !== last));
    if (last?.type === "error") this.end(last);
  }

  /** @param {number} patienceMs */
  #probe(patienceMs) {
    this.send({ type: "ping" });
    this.#after(patienceMs, () => this.#retry());
  }

  // After a screen lock a socket can look open and be dead, so it has to prove itself quickly.
  #wake() {
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN) this.#probe(WAKE_PATIENCE_MS);
  }

  #retry() {
    this.#drop();
    this.#after(retryDelay(this.#failures++), () => this.#connect());
    this.#report("lost");
  }

  // Never waits for the close: a dead socket may not answer.
  #drop() {
    clearTimeout(this.#timer);
    this.#knocking?.abort();
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {Status} status @param {ServerEvents["error"]} [reason] */
  #report(status, reason) {
    if (status === this.status) return;
    this.status = status;
    this.#listener.onStatus(status, reason);
  }
}
