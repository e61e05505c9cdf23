// The shortest solution, on a board of its own that keeps pace with the winner's.

import { ViewBoard } from "../board/view-board.js";
import { byId, onClicks, setText } from "../ui/dom.js";
import { t } from "../words.js";
import { Track } from "./track.js";

export class Shortest {
  #round;
  #board = byId("shortest-board", ViewBoard);
  #lastMs;
  /** @type {Track | null} */
  #track = null;

  /** @param {import("./state.js").Loop} loop @param {Replay} round @param {number} lastMs when its last move is made */
  constructor(loop, round, lastMs) {
    this.#round = round;
    this.#lastMs = lastMs;
    this.#board.show(round, round.tiles);
    byId("shortest-whole").hidden = !round.results.some(({ headStart }) => headStart);
    /** @param {number} moves */
    const step = (moves) => {
      const { at = [], made = 0 } = this.#track ?? {};
      loop.dispatch({ type: "seek", ms: at[Math.min(made + moves, at.length) - 1] ?? 0 });
    };
    onClicks({ "shortest-back": () => step(-1), "shortest-on": () => step(+1) });
  }

  /** @param {import("./state.js").State} state */
  draw({ par, ms, jumped }) {
    const letters = par?.letters;
    byId("shortest").hidden = !letters && par?.state !== "searching";
    byId("shortest-steps").hidden = !letters;
    if (!letters) return setText(byId("shortest-text"), t("replay.shortest.searching"));

    const track = (this.#track ??= new Track(this.#round, letters, [...letters].map((_, i) => this.#lastMs * ((i + 1) / letters.length))));
    const before = track.made;
    track.windTo(ms);
    if (!jumped && track.made === before + 1) this.#board.play(letters[before], [0]);
    else if (track.made !== before) this.#board.show(this.#round, track.tiles);
    setText(byId("shortest-text"), t("replay.shortest.made", { made: track.made, count: letters.length }));
  }
}
