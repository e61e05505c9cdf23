// Plays someone else's moves back at the pace at which they were made, however they were bunched on the way.

import { move } from "../puzzle/rules.js";

const SLIDE_MS = 90;
const MAX_LAG_MS = 700;

export class Playback {
  /** The tile on its way, if any: `done` runs from 0 to 1. @type {{from: number, to: number, start: number, done: number} | null} */
  slide = null;
  /** @type {{letter: string, due: number}[]} */
  #queue = [];
  #lastAt = 0;

  /** @param {number[]} tiles @param {number} width */
  constructor(tiles, width) {
    /** The board as it is to be drawn now. */
    this.tiles = [...tiles];
    this.width = width;
  }

  /** Whether `advance` still has work to do. */
  get busy() {
    return this.slide !== null || this.#queue.length > 0;
  }

  /** @param {string} letters @param {number[] | undefined} at the racer's time for each letter @param {number} now */
  add(letters, at, now) {
    for (let i = 0; i < letters.length; i++) {
      const last = this.#queue.at(-1);
      const madeAt = at?.[i] ?? this.#lastAt + SLIDE_MS;
      this.#queue.push({ letter: letters[i], due: last ? last.due + Math.max(0, madeAt - this.#lastAt) : now });
      this.#lastAt = madeAt;
    }
    // A backlog, as after a reconnect, is played faster rather than late.
    const lag = (this.#queue.at(-1)?.due ?? now) - now;
    if (lag > MAX_LAG_MS) for (const step of this.#queue) step.due = now + ((step.due - now) * MAX_LAG_MS) / lag;
  }

  /** Makes the moves that are due. Returns whether the picture changed. @param {number} now @param {boolean} [smooth] */
  advance(now, smooth = true) {
    let changed = this.slide !== null;
    while (this.#queue.length > 0 && this.#queue[0].due <= now) {
      const to = this.tiles.indexOf(0);
      const from = move(this.tiles, this.width, this.#queue[0].letter);
      this.slide = smooth && from >= 0 ? { from, to, start: this.#queue[0].due, done: 0 } : null;
      this.#queue.shift();
      changed = true;
    }
    if (this.slide) this.slide.done = (now - this.slide.start) / SLIDE_MS;
    if (this.slide && this.slide.done >= 1) this.slide = null;
    return changed;
  }
}
