// One recorded run, which can be wound to any time.

import { distance, isSolved, move, OPPOSITE, solvedTiles } from "../puzzle/rules.js";

export class Track {
  /** How many of the letters `tiles` shows. */
  made = 0;
  /** For each board of a rush that is solved by now, how many letters were made by then. @type {number[]} */
  #solves = [];

  /**
   * @param {{tiles: number[], width: number, boards?: number[][]}} start the run's first board, and a rush's row
   * @param {string} letters @param {number[]} at each letter's time
   */
  constructor(start, letters, at) {
    this.start = start;
    this.tiles = [...start.tiles];
    this.letters = letters;
    this.at = at;
  }

  /** The time of the last move. */
  get endMs() {
    return this.at.at(-1) ?? 0;
  }

  /** How many boards of a rush are solved by now. */
  get boards() {
    return this.#solves.length;
  }

  /** The boards of a rush after the one in `tiles`. */
  get coming() {
    return this.start.boards?.slice(this.boards + 1);
  }

  /** Makes, or takes back, moves until the board is as it was at that time. @param {number} ms */
  windTo(ms) {
    while (this.made < this.letters.length && this.at[this.made] <= ms) this.#forward();
    while (this.made > 0 && this.at[this.made - 1] > ms) this.#back();
  }

  /** Points [time, distance] from the start to the last move, about `stepMs` apart. @param {number} stepMs */
  distances(stepMs) {
    const copy = new Track(this.start, this.letters, this.at);
    const points = [[0, distance(copy.tiles, this.start.width)]];
    for (let step = 1; step === 1 || (step - 1) * stepMs < this.endMs; step++) {
      const ms = Math.min(step * stepMs, this.endMs);
      copy.windTo(ms);
      points.push([ms, distance(copy.tiles, this.start.width)]);
    }
    return points;
  }

  /** Points [time, boards solved] of a rush, as stairs with a step at each solve. */
  stairs() {
    const copy = new Track(this.start, this.letters, this.at);
    copy.windTo(this.endMs);
    return [[0, 0], ...copy.#solves.flatMap((made, i) => [[this.at[made - 1], i], [this.at[made - 1], i + 1]])];
  }

  #forward() {
    const { width, boards } = this.start;
    move(this.tiles, width, this.letters[this.made++]);
    if (!boards || !isSolved(this.tiles)) return;
    this.#solves.push(this.made);
    this.tiles = [...(boards[this.boards] ?? this.tiles)];
  }

  #back() {
    const { width } = this.start;
    if (this.#solves.at(-1) === this.made) {
      this.#solves.pop();
      this.tiles = solvedTiles({ width, height: this.tiles.length / width });
    }
    move(this.tiles, width, OPPOSITE[this.letters[--this.made]]);
  }
}
