// The countdown and the race: every board, or every racer's progress where boards are hidden.

import { BoardGrid } from "../board/board-grid.js";
import { ViewBoard } from "../board/view-board.js";
import { solvedTiles } from "../puzzle/rules.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { ordinal } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { NameFitter } from "../ui/name-fitter.js";
import { isolate, solveScore } from "../ui/scores.js";
import { facts, t } from "../words.js";
import { drawLanes } from "./lanes.js";
import { Leaderboard } from "./leaderboard.js";

/** @import { State } from "./state.js" */

export class RaceScene {
  #grid;
  #leaders = new Leaderboard(byId("leaders"));
  #names = [new NameFitter(byId("lanes")), new NameFitter(byId("latest"))];

  /** @param {(id: number) => void} onPick */
  constructor(onPick) {
    this.#grid = new BoardGrid(byId("boards"), onPick);
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    for (const event of events) {
      if (event.type === "moves") for (const entry of event.moves) this.#play(room, entry);
      if (event.type !== "finish" || event.place > 3) continue;
      const racer = room.racers.get(event.racer);
      const score = solveScore(event, room.info?.race?.winBy ?? "time");
      if (racer) announce(t("wall.race.solvedIt", { name: isolate(racer.name), score }));
    }
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, { race, phase, boardsHidden }) {
    const { room } = state;
    if (!race) return;
    const order = room.order();
    const entrants = order.map(({ racer }) => racer).sort((a, b) => a.id - b.id);
    const counting = phase === "countdown";
    byId("boards").hidden = Boolean(boardsHidden);
    byId("lanes").hidden = !boardsHidden;
    byId("race").classList.toggle("counting", counting);
    if (counting) byId("goal", ViewBoard).show(race, solvedTiles(race));
    drawLanes(room, boardsHidden ? entrants : [], race);
    if (!boardsHidden) this.#drawBoards(race, entrants, order);

    const total = Math.max(room.entrants, entrants.length);
    setText(byId("left-out"), total > entrants.length ? t("wall.race.leftOut", { count: total - entrants.length }) : "");
    setText(byId("solved-count"), counting ? t("wall.race.getReady") : t("wall.race.solved", { count: room.finished, total }));
    const rows = order.map(({ racer, place }) => {
      const solved = racer.state === "solved";
      const progress = counting ? 0 : room.progress(racer);
      return { racer, place, medal: solved, score: solved ? solveScore(racer, race.winBy) : "", progress };
    });
    this.#leaders.draw(rows);
    drawLatest(state, race);
    for (const names of this.#names) names.fit(entrants);
  }

  /** @param {Race} race @param {Racer[]} entrants @param {{racer: Racer, place: number}[]} order */
  #drawBoards(race, entrants, order) {
    this.#grid.arrange(race, entrants);
    for (const { racer, place } of order) {
      const { id, state } = racer;
      this.#grid.follow(race, racer);
      const stamp = state === "solved" ? { place, text: solveScore(racer, race.winBy) } : state === "gaveUp" ? { text: t("score.gaveUp") } : null;
      this.#grid.mark(id, stamp, { away: !racer.connected && state === "racing" });
    }
  }

  /** @param {State["room"]} room @param {MovesEntry} entry */
  #play({ racers, info }, entry) {
    const racer = racers.get(entry[0]);
    if (racer && info?.race) this.#grid.follow(info.race, racer, entry);
  }
}

/** @param {State} state @param {Race} race */
function drawLatest({ room, latest }, { winBy, won }) {
  const racer = room.racers.get(latest);
  const place = room.placeOf(latest);
  const words = place === 1 && won ? ordinal(place) : t("wall.race.placeSoFar", { place: ordinal(place) });
  refill(byId("latest"), racer?.id, () => [racer && el("p")]);
  const card = byId("latest").firstElementChild;
  if (!racer || !card) return;
  const line = facts(place > 0 && words, solveScore(racer, winBy));
  refill(card, [racer.name, line], () => [avatar(racer), el("span", { class: "grow" }, nameTag(racer), el("small", {}, line))]);
}
