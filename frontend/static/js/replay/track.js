// One recorded run, which can be wound to any time.

import { distance, move } from "../puzzle/rules.js";

/** @type {Record<string, string>} */
const UNDO = { U: "D", D: "U", L: "R", R: "L" };

export class Track {
  /** How many of the letters `tiles` shows. */
  made = 0;

  /** @param {{tiles: number[], width: number}} scramble @param {string} letters @param {number[]} at each letter's time */
  constructor(scramble, letters, at) {
    this.scramble = scramble;
    this.tiles = [...scramble.tiles];
    this.letters = letters;
    this.at = at;
  }

  /** The time of the last move. */
  get endMs() {
    return this.at.at(-1) ?? 0;
  }

  /** Makes, or takes back, moves until the board is as it was at that time. @param {number} ms */
  windTo(ms) {
    const { width } = this.scramble;
    while (this.made < this.letters.length && this.at[this.made] <= ms) move(this.tiles, width, this.letters[this.made++]);
    while (this.made > 0 && this.at[this.made - 1] > ms) move(this.tiles, width, UNDO[this.letters[--this.made]]);
  }

  /** Points [time, distance] from the start to the last move, about `stepMs` apart. @param {number} stepMs */
  distances(stepMs) {
    const copy = new Track(this.scramble, this.letters, this.at);
    const points = [[0, distance(copy.tiles, this.scramble.width)]];
    for (let step = 1; step === 1 || (step - 1) * stepMs < this.endMs; step++) {
      const ms = Math.min(step * stepMs, this.endMs);
      copy.windTo(ms);
      points.push([ms, distance(copy.tiles, this.scramble.width)]);
    }
    return points;
  }
}
