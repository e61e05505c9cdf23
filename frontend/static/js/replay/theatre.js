// A finished round's boards, side by side, and their chart, at the time that the state has.

import { BoardGrid } from "../board/board-grid.js";
import { byId } from "../ui/dom.js";
import { solveScore } from "../ui/scores.js";
import { t } from "../words.js";
import { Chart } from "./chart.js";
import { Shortest } from "./shortest.js";
import { MOST_BOARDS, roundIsVoided } from "./state.js";
import { Track } from "./track.js";

/** More moves than this in a frame are shown at once, without their slides. */
const MOST_SLIDES = 3;

/** @typedef {import("./chart.js").Line & {stamp: {place?: number, text: string}}} Player */

export class Theatre {
  /** The round as it was last fetched. Only its names ever change. */
  #round;
  /** @type {Player[]} */
  #players;
  #grid;
  #chart;
  #shortest;
  #picked = 0;

  /** @param {import("./state.js").Loop} loop @param {Replay} round */
  constructor(loop, round) {
    const { endMs } = loop.state;
    this.#round = round;
    const runs = new Map((round.runs ?? []).map((run) => [run.racer, run]));
    this.#players = round.results.slice(0, MOST_BOARDS).map((result) => {
      const { racer: id, name, bot, solved, place, gaveUp } = result;
      const track = new Track(round, runs.get(id)?.letters ?? "", runs.get(id)?.at ?? []);
      const stamp = solved ? { place, text: solveScore(result, round.winBy) } : { text: t(gaveUp ? "score.gaveUp" : "score.unfinished") };
      return { id, name, bot, solved, track, stamp };
    });
    const [winner] = this.#players;
    this.#shortest = new Shortest(loop, round, (winner?.solved && winner.track.endMs) || endMs);
    this.#chart = new Chart(this.#players, endMs, (ms) => loop.dispatch({ type: "seek", ms }));
    byId("boards").style.setProperty("--count", String(this.#players.length));
    this.#grid = new BoardGrid(byId("boards"), (racer) => loop.dispatch({ type: "pick", racer }), { uncovered: true });
    this.#grid.arrange(round, this.#players);
    for (const { id, track } of this.#players) this.#grid.show(id, track.tiles);
  }

  /** @param {import("./state.js").State} state @param {Replay} round */
  draw(state, round) {
    const { ms, endMs, jumped, picked } = state;
    if (round !== this.#round) this.#rename(round);
    const medal = !roundIsVoided(state);
    for (const { id, track, solved, stamp } of this.#players) {
      const before = track.made;
      track.windTo(ms);
      const made = track.made - before;
      if (!jumped && made > 0 && made <= MOST_SLIDES) this.#grid.play(id, track.letters.slice(before, track.made), new Array(made).fill(0));
      else if (made !== 0 || jumped) this.#grid.show(id, track.tiles);
      const stopped = ms >= (solved ? track.endMs : endMs);
      this.#grid.mark(id, stopped ? { ...stamp, medal } : null, { picked: id === picked });
    }
    if (picked !== this.#picked) this.#chart.pick(picked);
    this.#picked = picked;
    this.#chart.showTime(ms);
    this.#shortest.draw(state);
  }

  /** @param {Replay} round */
  #rename(round) {
    this.#round = round;
    const names = new Map(round.results.map(({ racer, name }) => [racer, name]));
    for (const player of this.#players) player.name = names.get(player.id) ?? "";
    this.#grid.arrange(round, this.#players);
    this.#chart.pick(this.#picked);
  }
}
