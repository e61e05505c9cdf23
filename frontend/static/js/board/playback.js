// Plays someone else's moves back at the pace at which they were made, however they were bunched on the way.

import { isSolved, move } from "../puzzle/rules.js";

const SLIDE_MS = 90;
const MAX_LAG_MS = 700;
/** How long a solved board of a rush stays, so that a viewer sees it solved. */
const SOLVED_MS = 300;

/** @typedef {import("../puzzle/rules.js").Size & {seed?: string, boards?: number[][]}} Dealt */

export class Playback {
  /** The tile on its way, if any: `done` runs from 0 to 1. @type {{from: number, to: number, start: number, done: number} | null} */
  slide = null;
  /** A step is a letter, or the next board. @type {{step: string | number[], due: number}[]} */
  #queue = [];
  #lastAt = 0;
  #coming;
  /** The board once the queue is through. */
  #end;
  /** Whose moves these are: the round's seed, and the racer's count of moves at `#end`. @type {{seed?: string, moves: number} | null} */
  #followed = null;

  /** @param {number[]} tiles @param {number} width @param {number[][]} [coming] in a rush, the boards after this one */
  constructor(tiles, width, coming = []) {
    /** The board as it is to be drawn now. */
    this.tiles = [...tiles];
    this.width = width;
    this.#end = [...tiles];
    this.#coming = [...coming];
  }

  /** Begins at a racer's present board, or with tiles face down if that is not to be seen. @param {Dealt} race @param {Racer} racer */
  static of(race, racer) {
    const playback = new Playback(tilesOf(race, racer), race.width, race.boards?.slice((racer.boards ?? 0) + 1));
    playback.#followed = { seed: race.seed, moves: racer.moves };
    return playback;
  }

  /** Whether `advance` still has work to do. */
  get busy() {
    return this.slide !== null || this.#queue.length > 0;
  }

  get faceDown() {
    return !this.tiles.includes(1);
  }

  /** Whether these are the followed racer's next moves. @param {Dealt} race @param {MovesEntry} entry */
  goesOnWith({ seed }, [, n]) {
    return !this.faceDown && this.#followed?.moves === n && this.#followed.seed === seed;
  }

  /** Whether it ends on the racer's present board. @param {Dealt} race @param {Racer} racer */
  leadsTo(race, racer) {
    const inStep = this.#followed?.moves === racer.moves && this.#followed.seed === race.seed;
    return inStep && this.width === race.width && String(this.#end) === String(tilesOf(race, racer));
  }

  /** @param {string} letters @param {number[] | undefined} at the racer's time for each letter @param {number} now */
  add(letters, at, now) {
    if (this.#followed) this.#followed.moves += letters.length;
    for (let i = 0; i < letters.length; i++) {
      this.#enqueue(letters[i], at?.[i] ?? this.#lastAt + SLIDE_MS, now);
      move(this.#end, this.width, letters[i]);
      const next = this.#coming.length > 0 && isSolved(this.#end) && this.#coming.shift();
      if (!next) continue;
      this.#end = [...next];
      this.#enqueue(next, this.#lastAt + SOLVED_MS, now);
    }
    // A backlog, as after a reconnect, is played faster rather than late.
    const lag = (this.#queue.at(-1)?.due ?? now) - now;
    if (lag > MAX_LAG_MS) for (const queued of this.#queue) queued.due = now + ((queued.due - now) * MAX_LAG_MS) / lag;
  }

  /** Makes the moves that are due. Returns whether the picture changed. @param {number} now @param {boolean} [smooth] */
  advance(now, smooth = true) {
    let changed = this.slide !== null;
    while (this.#queue.length > 0 && this.#queue[0].due <= now) {
      const [{ step, due }] = this.#queue.splice(0, 1);
      const to = this.tiles.indexOf(0);
      const from = typeof step === "string" ? move(this.tiles, this.width, step) : -1;
      if (typeof step !== "string") this.tiles = [...step];
      this.slide = smooth && from >= 0 ? { from, to, start: due, done: 0 } : null;
      changed = true;
    }
    if (this.slide) this.slide.done = (now - this.slide.start) / SLIDE_MS;
    if (this.slide && this.slide.done >= 1) this.slide = null;
    return changed;
  }

  /** @param {string | number[]} step @param {number} madeAt by the racer's clock @param {number} now */
  #enqueue(step, madeAt, now) {
    const last = this.#queue.at(-1);
    this.#queue.push({ step, due: last ? last.due + Math.max(0, madeAt - this.#lastAt) : now });
    this.#lastAt = madeAt;
  }
}

/** @param {Dealt} race @param {Racer} racer @returns {number[]} */
function tilesOf({ width, height }, { tiles }) {
  return tiles ?? new Array(width * height).fill(0);
}
