// What this browser remembers. Where storage is blocked or full, values last as long as the page,
// but for seats and host tokens: those go in the tab's history entry, which outlasts a reload.

const PREFIX = "sliderace.";
const DAY_MS = 86_400_000;
/** Not every key, because Safari allows only 100 changes to the history in 30 s. */
const KEPT_IN_HISTORY = /^(hosted$|seat\.)/;

class Store {
  #name;
  /** @type {Map<string, unknown>} */
  #unsaved;

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.#name = name;
    this.#unsaved = new Map(globalThis.history?.state?.[name]);
    // What was carried over one reload would be out of date at the next.
    if ([...this.#unsaved.keys()].some((key) => !KEPT_IN_HISTORY.test(key))) this.#keepInHistory();
  }

  /** Lets every value outlast a reload that is about to begin. */
  carryOverReload() {
    if (this.#unsaved.size > 0) this.#keepInHistory(true);
  }

  /** It throws where site data is blocked. */
  #area() {
    return globalThis[this.#name];
  }

  /** Whether another page would find what was last set. @param {string} key */
  lasts(key) {
    return !this.#unsaved.has(key);
  }

  /** @template T @param {string} key @param {T} fallback @returns {T} */
  get(key, fallback) {
    if (this.#unsaved.has(key)) return /** @type {T} */ (this.#unsaved.get(key)) ?? fallback;
    try {
      return JSON.parse(this.#area().getItem(PREFIX + key) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  }

  /** @param {string} key @param {unknown} value undefined forgets the key */
  set(key, value) {
    try {
      if (value === undefined) this.#area().removeItem(PREFIX + key);
      else this.#area().setItem(PREFIX + key, JSON.stringify(value));
      if (!this.#unsaved.delete(key)) return;
    } catch {
      this.#unsaved.set(key, value);
    }
    if (KEPT_IN_HISTORY.test(key)) this.#keepInHistory();
  }

  #keepInHistory(all = false) {
    try {
      history.replaceState({ ...history.state, [this.#name]: [...this.#unsaved].filter(([key]) => all || KEPT_IN_HISTORY.test(key)) }, "");
    } catch {
      // The values still last as long as the page.
    }
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const stored of Object.keys(this.#area())) if (stored.startsWith(PREFIX)) keys.add(stored.slice(PREFIX.length));
    } catch {
      // Blocked storage holds nothing.
    }
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /** Drops values under a prefix whose `savedAt` is too long ago. @param {string} prefix @param {number} days */
  expire(prefix, days) {
    for (const key of this.keys(prefix)) {
      if (Date.now() - this.get(key, { savedAt: 0 }).savedAt > days * DAY_MS) this.set(key, undefined);
    }
  }
}

export const browserStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");

/** Random text from an alphabet of 32. It works on plain http, as crypto.randomUUID does not. @param {number} length */
export function randomText(length) {
  const alphabet = "abcdefghijkmnpqrstuvwxyz23456789";
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => alphabet[byte % 32]).join("");
}

/** @typedef {{code: string, token: string, kind: string, savedAt: number}} HostedRoom */

/** The rooms that this browser hosts, newest first. @returns {HostedRoom[]} */
export function hostedRooms() {
  return browserStore.get("hosted", []);
}

/** @param {string} code */
export function hostToken(code) {
  return hostedRooms().find((room) => room.code === code)?.token;
}

/** @param {string} code @param {string} token @param {string} kind */
export function rememberHostedRoom(code, token, kind) {
  const others = hostedRooms().filter((room) => room.code !== code);
  browserStore.set("hosted", [{ code, token, kind, savedAt: Date.now() }, ...others]);
}

/**
 * It says nothing of who raced in a classroom.
 * @typedef {object} KnownRoom
 * @property {string} code
 * @property {string} [kind]
 * @property {string} [title]
 * @property {boolean} [organised] whether this browser hosts it from the console, without racing
 * @property {number} [racedAt]
 * @property {number} [checkedAt]
 * @property {number} [homeworkUntil] by this device's clock, if homework was open at the last check
 * @property {{solve: string, at: number}} [sent] if it is a challenge that this browser made
 * @property {import("./answers.js").Standing | null} [standing] at the last check: null if it was no challenge
 * @property {number} [answersSeen] how many a challenge had when its page was last open
 */

const ROOMS_KNOWN = 100;

/** What the home page's list says of each room. @returns {KnownRoom[]} */
export function knownRooms() {
  return browserStore.get("rooms", []);
}

/** @param {string} code @param {Partial<KnownRoom>} news */
export function noteRoom(code, news) {
  const rooms = knownRooms();
  const room = { ...rooms.find((each) => each.code === code), ...news, code };
  browserStore.set("rooms", [room, ...rooms.filter((each) => each.code !== code)].slice(0, ROOMS_KNOWN));
}

/** For a room that is gone. @param {string} code */
export function forgetRoom(code) {
  browserStore.set("hosted", hostedRooms().filter((room) => room.code !== code));
  tabStore.set(`seat.${code}`, undefined);
  browserStore.set("rooms", knownRooms().filter((room) => room.code !== code));
  // Whatever else is kept about a room has its code after the first dot.
  for (const key of browserStore.keys("")) if (key.split(".")[1] === code) browserStore.set(key, undefined);
}

/**
 * A guest is a second racer in the same browser. It never has the host's powers, and only its own
 * tab remembers it. A `pupil`'s seat belongs to a child and not to the device, which last took it in
 * `lesson`, at `seenAt`.
 * @typedef {{key: string, name: string, id?: number, token?: string, guest?: boolean, pupil?: boolean, lesson?: number, seenAt?: number}} Seat
 */

/** The seat that this tab had before a reload. @param {string} code @returns {Seat | null} */
export function tabSeat(code) {
  return tabStore.get(`seat.${code}`, null);
}

/** The seat that this browser has, perhaps in another tab. @param {string} code @returns {Seat | null} */
export function browserSeat(code) {
  return browserStore.get(`seat.${code}`, null);
}

/** @param {string} code @param {Seat} seat */
export function rememberSeat(code, seat) {
  tabStore.set(`seat.${code}`, seat);
  if (!seat.guest) browserStore.set(`seat.${code}`, { ...seat, savedAt: Date.now() });
  browserStore.expire("seat.", 180);
}

/** @param {string} code @param {Seat} seat */
export function forgetSeat(code, seat) {
  tabStore.set(`seat.${code}`, undefined);
  if (browserSeat(code)?.key === seat.key) browserStore.set(`seat.${code}`, undefined);
}
