// A finished round's boards, side by side, and their chart, at the time that the state has.

import { BoardGrid } from "../board/board-grid.js";
import { byId } from "../ui/dom.js";
import { helpText, solveScore } from "../ui/scores.js";
import { t } from "../words.js";
import { Chart } from "./chart.js";
import { Shortest } from "./shortest.js";
import { isPlain, MOST_BOARDS, rankedResults, roundIsVoided } from "./state.js";
import { Track } from "./track.js";

/** More moves than this in a frame are shown at once, without their slides. */
const MOST_SLIDES = 3;

/** @typedef {import("./chart.js").Line & {result: Result}} Player */

export class Theatre {
  /** The round as it was last fetched. Only its names ever change. */
  #round;
  /** @type {Player[]} */
  #players;
  #grid;
  #chart;
  #shortest;
  #picked = 0;
  #loop;
  #plain;

  /** @param {import("./state.js").Loop} loop @param {Replay} round */
  constructor(loop, round) {
    const { endMs } = loop.state;
    this.#loop = loop;
    this.#round = round;
    this.#plain = isPlain(loop.state);
    const runs = new Map((round.runs ?? []).map((run) => [run.racer, run]));
    this.#players = round.results.slice(0, MOST_BOARDS).map((result) => {
      const { racer: id, name, bot, solved } = result;
      const { tiles = round.tiles, letters = "", at = [] } = runs.get(id) ?? {};
      return { id, name, bot, solved, result, ranked: true, track: new Track({ ...round, tiles }, letters, at) };
    });
    const [winner] = this.#players;
    this.#shortest = new Shortest(loop, round, (winner?.solved && winner.track.endMs) || endMs);
    this.#chart = this.#rank();
    byId("boards").style.setProperty("--count", String(this.#players.length));
    this.#grid = new BoardGrid(byId("boards"), (racer) => loop.dispatch({ type: "pick", racer }), { uncovered: true });
    this.#arrange();
    for (const { id, track } of this.#players) this.#grid.show(id, track.tiles, track.coming);
  }

  /** @param {import("./state.js").State} state @param {Replay} round */
  draw(state, round) {
    const { ms, jumped, picked } = state;
    if (round !== this.#round) this.#rename(round);
    if (isPlain(state) !== this.#plain) {
      this.#plain = isPlain(state);
      this.#chart = this.#rank();
      this.#picked = 0;
    }
    for (const player of this.#players) {
      const { id, track, result } = player;
      const before = { made: track.made, boards: track.boards };
      track.windTo(ms);
      const made = track.made - before.made;
      if (!jumped && made > 0 && made <= MOST_SLIDES) this.#grid.play(id, track.letters.slice(before.made, track.made), new Array(made).fill(0));
      else if (made !== 0 || jumped) this.#grid.show(id, track.tiles, track.coming);
      this.#grid.mark(id, stampOf(player, state, round), { picked: id === picked, note: noteOf(result) });
    }
    if (picked !== this.#picked) this.#chart.pick(picked);
    this.#picked = picked;
    this.#chart.showTime(ms);
    this.#shortest.draw(state);
  }

  /** Settles whose places are shown, and returns a chart that names only them. */
  #rank() {
    const { state } = this.#loop;
    const ranked = new Set(rankedResults(state, this.#round).map(({ racer }) => racer));
    for (const player of this.#players) player.ranked = ranked.has(player.id);
    return new Chart(this.#players, { endMs: state.endMs, rush: this.#round.rush }, (ms) => this.#loop.dispatch({ type: "seek", ms }));
  }

  /** A class's boards stand in the order of joining, so that the last is nobody's place. */
  #arrange() {
    const owners = this.#loop.state.room?.settings.kind === "classroom" ? [...this.#players].sort((a, b) => a.id - b.id) : this.#players;
    this.#grid.arrange(this.#round, owners, { notes: owners.some(({ result }) => noteOf(result)) });
  }

  /** @param {Replay} round */
  #rename(round) {
    this.#round = round;
    const names = new Map(round.results.map(({ racer, name }) => [racer, name]));
    for (const player of this.#players) player.name = names.get(player.id) ?? "";
    this.#arrange();
    this.#chart.pick(this.#picked);
  }
}

/** Hints are left to the table. @param {Result} result */
function noteOf(result) {
  return helpText({ ...result, hints: 0 });
}

/**
 * A pupil who is not among the leaders sees their own score by picking their board.
 * @param {Player} player @param {import("./state.js").State} state @param {Replay} round
 * @returns {import("../board/board-grid.js").Stamp}
 */
function stampOf({ id, track, result, ranked }, state, { rush, winBy }) {
  const { solved, place, gaveUp } = result;
  const scored = ranked || id === state.picked;
  const stopped = state.ms >= (solved && !rush ? track.endMs : state.endMs);
  if (!stopped) return scored && track.boards > 0 ? { text: t("score.boards", { count: track.boards }) } : null;
  if (!solved) return ranked ? { text: t(gaveUp ? "score.gaveUp" : "score.unfinished") } : null;
  return { solved, place: ranked ? place : 0, medal: !roundIsVoided(state), text: scored ? solveScore(result, winBy) : "" };
}
