// The countdown and the race: every board, or every racer's progress where boards are hidden.

import { BoardGrid } from "../board/board-grid.js";
import { ViewBoard } from "../board/view-board.js";
import { solvedTiles } from "../puzzle/rules.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, fill, setText } from "../ui/dom.js";
import { ordinal } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { isolate, solveScore } from "../ui/scores.js";
import { drawLanes } from "./lanes.js";
import { Leaderboard } from "./leaderboard.js";

export class RaceScene {
  #room;
  #grid;
  #leaders = new Leaderboard(byId("leaders"));
  /** What each board shows: its racer's own tiles array, at this move count. @type {Map<number, {tiles?: number[], moves: number}>} */
  #shown = new Map();

  /** @param {import("../net/room-state.js").RoomState} room @param {(id: number) => void} onPick */
  constructor(room, onPick) {
    this.#room = room;
    this.#grid = new BoardGrid(byId("boards"), onPick);
    room.on("moves", ({ moves }) => moves.forEach((entry) => this.#play(entry)));
    room.on("finish", (finish) => this.#cheer(finish));
    room.on("countdown", () => fill(byId("latest")));
    room.on("over", () => fill(byId("latest")));
  }

  /** @param {RoomInfo} info */
  draw({ race, phase, settings }) {
    if (!race) return;
    const room = this.#room;
    const order = room.order();
    const entrants = order.map(({ racer }) => racer).sort((a, b) => a.id - b.id);
    const counting = phase === "countdown";
    byId("boards").hidden = Boolean(settings.hideBoards);
    byId("lanes").hidden = !settings.hideBoards;
    byId("race").classList.toggle("counting", counting);
    if (counting) byId("goal", ViewBoard).show(race, solvedTiles(race));
    if (settings.hideBoards) drawLanes(room, entrants, race);
    else this.#drawBoards(race, entrants, order);

    const total = room.racerCount > room.racers.size ? room.racerCount : entrants.length;
    setText(byId("solved-count"), counting ? "Get ready!" : `${room.finished} of ${total} solved`);
    const rows = order.map(({ racer, place }) => {
      const solved = racer.state === "solved";
      const progress = counting ? 0 : room.progress(racer);
      return { racer, place, medal: solved, score: solved ? solveScore(racer, race.winBy) : "", progress };
    });
    this.#leaders.draw(rows);
  }

  /** @param {Race} race @param {Racer[]} entrants @param {{racer: Racer, place: number}[]} order */
  #drawBoards(race, entrants, order) {
    this.#grid.arrange(race, entrants);
    const before = this.#shown;
    this.#shown = new Map();
    for (const { racer, place } of order) {
      const { id, tiles, moves, state } = racer;
      const shown = before.get(id);
      if (!shown || shown.tiles !== tiles || shown.moves !== moves) this.#grid.show(id, tiles);
      this.#shown.set(id, { tiles, moves });
      const stamp = state === "solved" ? { place, text: solveScore(racer, race.winBy) } : state === "gaveUp" ? { text: "gave up" } : null;
      this.#grid.mark(id, stamp, { away: !racer.connected && state === "racing" });
    }
  }

  /** A board that is not in step is put right by the next `draw`. @param {MovesEntry} entry */
  #play([id, n, letters, at]) {
    const shown = this.#shown.get(id);
    if (!shown?.tiles || shown.moves !== n || shown.tiles !== this.#room.racers.get(id)?.tiles) return;
    shown.moves += letters.length;
    this.#grid.play(id, letters, at);
  }

  /** @param {ServerEvents["finish"]} finish */
  #cheer(finish) {
    const racer = this.#room.racers.get(finish.racer);
    const score = solveScore(finish, this.#room.info?.race?.winBy ?? "time");
    if (!racer) return;
    const words = el("span", { class: "grow" }, nameTag(racer), el("small", {}, `${ordinal(finish.place)} · ${score}`));
    fill(byId("latest"), el("p", {}, avatar(racer), words));
    if (finish.place <= 3) announce(`${isolate(racer.name)} solved it: ${score}.`);
  }
}
