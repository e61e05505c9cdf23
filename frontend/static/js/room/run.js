// One racer's moves in one round, and getting them to the server whatever happens on the way.
// A run goes along a row of boards: many in a rush, and otherwise one.

import { afterRowMoves } from "../puzzle/row.js";
import { isSolved } from "../puzzle/rules.js";

const MOVES_PER_FRAME = 200;
/** With this many unacknowledged, sending waits: a long backlog must stay under the rate limit. */
const MOVES_IN_FLIGHT = 1000;

/**
 * All that must outlive a reload. `letters` follow on from `tiles`, the board after `base` moves, by which `solved` boards were done.
 * Acknowledged moves are kept too, since a server that crashes can forget its last second.
 * @typedef {{round: number, runs?: number, seed?: string, base: number, tiles: number[], solved?: number, letters: string, at: number[], gaveUp?: boolean}} SavedRun
 */

export class Run {
  #width;
  #row;
  /** Where all the moves lead. */
  #end;
  #acknowledged = 0;
  #sent = 0;
  #giveUpSent = false;

  /**
   * @param {number} round @param {Race} race @param {SavedRun | null} saved used only if it is of this run
   * @param {Pick<Racer, "start" | "runs">} [racer] `start` is the first board after a head start, and `runs` tells apart those of an open round
   */
  constructor(round, { width, seed, scramble = [], boards }, saved, { start = scramble, runs } = {}) {
    this.#width = width;
    this.#row = boards ?? [start];
    const fits = saved?.round === round && saved.seed === seed && saved.runs === runs;
    /** @type {SavedRun} */
    this.saved = fits ? saved : { round, runs, seed, base: 0, tiles: start, letters: "", at: [] };
    this.#end = this.#after(this.moves) ?? { solved: this.saved.solved ?? 0, tiles: this.saved.tiles };
  }

  get moves() {
    return this.saved.base + this.saved.letters.length;
  }

  /** The board after all the moves. */
  get tiles() {
    return this.#end.tiles;
  }

  /** How many boards of a rush are solved. */
  get solved() {
    return this.#end.solved;
  }

  /** Whether the last board is solved. */
  get finished() {
    return isSolved(this.tiles);
  }

  /** The time of the last move. */
  get lastAt() {
    return this.saved.at.at(-1) ?? 0;
  }

  /** @param {string} letters @param {number} ms since the board appeared */
  add(letters, ms) {
    const at = Math.max(this.lastAt, Math.round(ms));
    this.saved.letters += letters;
    this.saved.at.push(...Array(letters.length).fill(at));
    this.#end = afterRowMoves(this.#row, this.#width, this.#end, letters) ?? this.#end;
  }

  /** Like a move, this is sent until the server has it. */
  giveUp() {
    this.saved.gaveUp = true;
  }

  /** Whether the run came to this board after so many moves. @param {number} moves @param {number[]} tiles */
  passed(moves, tiles) {
    return String(this.#after(moves)?.tiles) === String(tiles);
  }

  /** Goes on from the server's count. If its board differs at that count, takes that board. @param {number} moves @param {number[]} tiles @param {number} [solved] */
  reconcile(moves, tiles, solved) {
    if (!this.passed(moves, tiles)) this.adopt(moves, tiles, solved);
    this.#acknowledged = moves;
    this.rewind();
  }

  /** Takes the server's board, and drops the moves that it lacks. @param {number} moves @param {number[]} tiles @param {number} [solved] */
  adopt(moves, tiles, solved = 0) {
    this.#end = { solved, tiles: [...tiles] };
    Object.assign(this.saved, { base: moves, ...this.#end, letters: "", at: [] });
    this.#acknowledged = this.#sent = moves;
  }

  /** @param {number} moves the server's count */
  acknowledge(moves) {
    this.#acknowledged = Math.max(this.#acknowledged, moves);
    this.#sent = Math.max(this.#sent, moves);
  }

  /** Counts whatever was not acknowledged as not sent. */
  rewind() {
    this.#sent = this.#acknowledged;
    this.#giveUpSent = false;
  }

  /** The frames to send now. They count as sent. */
  takeFrames() {
    const { round, base, letters, at } = this.saved;
    /** @type {ClientMessage[]} */
    const frames = [];
    while (this.#sent < this.moves && this.#sent - this.#acknowledged < MOVES_IN_FLIGHT) {
      const [from, to] = [this.#sent - base, this.#sent - base + MOVES_PER_FRAME];
      const moves = letters.slice(from, to);
      frames.push({ type: "move", round, n: this.#sent, moves, at: at.slice(from, to) });
      this.#sent += moves.length;
    }
    if (this.saved.gaveUp && !this.#giveUpSent && this.#sent >= this.moves) {
      frames.push({ type: "giveUp", round });
      this.#giveUpSent = true;
    }
    return frames;
  }

  /** @param {number} moves */
  #after(moves) {
    const { base, tiles, solved = 0, letters } = this.saved;
    return moves < base || moves > this.moves ? null : afterRowMoves(this.#row, this.#width, { solved, tiles }, letters.slice(0, moves - base));
  }
}
