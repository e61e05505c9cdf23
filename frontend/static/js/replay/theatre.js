// A finished round's boards, side by side, and their chart, at the time that the state has.

import { BoardGrid } from "../board/board-grid.js";
import { byId } from "../ui/dom.js";
import { solveScore } from "../ui/scores.js";
import { t } from "../words.js";
import { Chart } from "./chart.js";
import { MOST_BOARDS } from "./state.js";
import { Track } from "./track.js";

const PAR_ID = -1;
/** More moves than this in a frame are shown at once, without their slides. */
const MOST_SLIDES = 3;

/** @typedef {import("./chart.js").Line & {stamp: import("../board/board-grid.js").Stamp}} Player */

export class Theatre {
  #round;
  /** @type {Player[]} */
  #players;
  #grid;
  #chart;
  #picked = 0;

  /** @param {import("./state.js").Loop} loop @param {Replay} round */
  constructor(loop, round) {
    this.#round = round;
    const runs = new Map((round.runs ?? []).map((run) => [run.racer, run]));
    this.#players = round.results.slice(0, MOST_BOARDS).map((result) => {
      const { racer: id, name, bot, solved, place, gaveUp } = result;
      const track = new Track(round, runs.get(id)?.letters ?? "", runs.get(id)?.at ?? []);
      const stamp = solved ? { place, text: solveScore(result, round.winBy) } : { text: t(gaveUp ? "score.gaveUp" : "score.unfinished") };
      return { id, name, bot, solved, track, stamp };
    });
    this.#grid = new BoardGrid(byId("boards"), (racer) => loop.dispatch({ type: "pick", racer }));
    this.#chart = new Chart([...this.#players], loop.state.endMs, (ms) => loop.dispatch({ type: "seek", ms }));
    this.#arrange();
  }

  /** @param {import("./state.js").State} state */
  draw({ ms, endMs, jumped, picked, par }) {
    if (par?.letters && this.#players.at(-1)?.id !== PAR_ID) this.#addPar(par.letters, endMs);
    for (const { id, track, solved, stamp } of this.#players) {
      const before = track.made;
      track.windTo(ms);
      const made = track.made - before;
      if (!jumped && made > 0 && made <= MOST_SLIDES) this.#grid.play(id, track.letters.slice(before, track.made), new Array(made).fill(0));
      else if (made !== 0 || jumped) this.#grid.show(id, track.tiles);
      const stopped = ms >= (solved ? track.endMs : endMs);
      this.#grid.mark(id, stopped ? stamp : null, { picked: id === picked });
    }
    if (picked !== this.#picked) this.#chart.pick(picked);
    this.#picked = picked;
    this.#chart.showTime(ms);
  }

  /** Adds a board that plays the shortest solution evenly, and ends with the winner. @param {string} letters @param {number} endMs */
  #addPar(letters, endMs) {
    const winner = this.#players[0];
    const ms = winner?.solved ? winner.track.endMs : endMs;
    const track = new Track(this.#round, letters, [...letters].map((_, i) => Math.floor((ms * (i + 1)) / letters.length)));
    this.#players.push({ id: PAR_ID, name: t("replay.shortest"), solved: true, track, stamp: { text: t("score.moves", { count: letters.length }) } });
    this.#arrange();
  }

  #arrange() {
    byId("boards").style.setProperty("--count", String(this.#players.length));
    this.#grid.arrange(this.#round, this.#players);
    for (const { id, track } of this.#players) this.#grid.show(id, track.tiles);
  }
}
