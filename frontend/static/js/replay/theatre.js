// A finished round's boards, side by side, at whatever time the transport says.

import { BoardGrid } from "../board/board-grid.js";
import { byId, reducedMotion } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { solveScore } from "../ui/scores.js";
import { Chart } from "./chart.js";
import { Track } from "./track.js";
import { Transport } from "./transport.js";

export const MOST_BOARDS = 200;
const PAR_ID = -1;
/** More moves than this in a frame are shown at once, without their slides. */
const MOST_SLIDES = 3;

/** @typedef {import("./chart.js").Line & {stamp: import("../board/board-grid.js").Stamp}} Player */

export class Theatre {
  #round;
  /** @type {Player[]} */
  #players;
  #grid = new BoardGrid(byId("boards"), (id) => this.#pick(id));
  #picked = 0;
  #endMs;
  #chart;
  #transport;

  /** @param {Replay} round */
  constructor(round) {
    this.#round = round;
    const runs = new Map((round.runs ?? []).map((run) => [run.racer, run]));
    this.#players = round.results.slice(0, MOST_BOARDS).map((result) => {
      const { racer: id, name, bot, solved, place, gaveUp } = result;
      const track = new Track(round, runs.get(id)?.letters ?? "", runs.get(id)?.at ?? []);
      const stamp = solved ? { place, text: solveScore(result, round.winBy) } : { text: gaveUp ? "gave up" : "unfinished" };
      return { id, name, bot, solved, track, stamp };
    });
    this.#endMs = Math.max(1000, ...this.#players.map(({ track }) => track.endMs));
    this.#chart = new Chart([...this.#players], this.#endMs, (ms) => this.#transport.seek(ms));
    this.#transport = new Transport(this.#endMs, (ms, playing) => this.#show(ms, playing));
    this.#arrange();
    this.#transport.seek(0);
    if (!reducedMotion.matches) this.#transport.play();
  }

  /** Adds a board that plays the shortest solution evenly, and ends with the winner. @param {string} letters */
  addPar(letters) {
    const winner = this.#players[0];
    const ms = winner?.solved ? winner.track.endMs : this.#endMs;
    const track = new Track(this.#round, letters, [...letters].map((_, i) => Math.floor((ms * (i + 1)) / letters.length)));
    this.#players.push({ id: PAR_ID, name: "Shortest way", solved: true, track, stamp: { text: plural(letters.length, "move") } });
    this.#arrange();
    this.#show(this.#transport.ms, false);
  }

  #arrange() {
    byId("boards").style.setProperty("--count", String(this.#players.length));
    this.#grid.arrange(this.#round, this.#players);
    for (const { id, track } of this.#players) this.#grid.show(id, track.tiles);
  }

  /** @param {number} id */
  #pick(id) {
    this.#picked = id === this.#picked ? 0 : id;
    this.#chart.pick(this.#picked);
    this.#show(this.#transport.ms, true);
  }

  /** @param {number} ms @param {boolean} playing */
  #show(ms, playing) {
    for (const { id, track, solved, stamp } of this.#players) {
      const before = track.made;
      track.windTo(ms);
      const made = track.made - before;
      if (playing && made > 0 && made <= MOST_SLIDES) this.#grid.play(id, track.letters.slice(before, track.made), new Array(made).fill(0));
      else if (made !== 0 || !playing) this.#grid.show(id, track.tiles);
      const stopped = ms >= (solved ? track.endMs : this.#endMs);
      this.#grid.mark(id, stopped ? stamp : null, { picked: id === this.#picked });
    }
    this.#chart.showTime(ms);
  }
}
