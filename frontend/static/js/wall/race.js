// The countdown and the round: every board, or a lane for each where boards are hidden, and who leads.

import { BoardGrid } from "../board/board-grid.js";
import { ViewBoard } from "../board/view-board.js";
import { solvedTiles } from "../puzzle/rules.js";
import { byId, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { helpText, isolate, solveScore } from "../ui/scores.js";
import { t } from "../words.js";
import { Cheers } from "./cheers.js";
import { fieldOf } from "./field.js";
import { Lanes } from "./lanes.js";
import { Leaderboard } from "./leaderboard.js";
import { Together } from "./together.js";
import { Track } from "./track.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { Field } from "./field.js" */
/** @import { State } from "./state.js" */

export class RaceScene {
  #grid;
  #lanes = new Lanes();
  #leaders = new Leaderboard(byId("leaders"));
  #track = new Track();
  #together = new Together();
  #cheers = new Cheers();

  /** @param {(id: number) => void} onPick */
  constructor(onPick) {
    this.#grid = new BoardGrid(byId("boards"), onPick);
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    const { info } = room;
    if (!info?.race) return;
    for (const event of events) {
      if (event.type === "moves") for (const entry of event.moves) this.#play(info.race, room.racers.get(entry[0]), entry);
      if (event.type === "solved") (info.boardsHidden ? this.#lanes : this.#grid).cheer(event.racer);
      if (event.type === "finish" && event.place <= 3) announceFinish(room, info, event.racer);
    }
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    const { race, phase, boardsHidden } = info;
    if (!race) return;
    const field = fieldOf(room, info);
    const counting = phase === "countdown";
    const rush = Boolean(race.rush);
    byId("boards").hidden = Boolean(boardsHidden);
    byId("lanes").hidden = !boardsHidden;
    byId("track").hidden = !rush;
    byId("together").hidden = !rush || counting;
    byId("race").classList.toggle("rush", rush);
    byId("race").classList.toggle("briefed", counting || (!rush && field.ranked.length === 0));
    setText(byId("briefing"), t(rush ? "wall.rush.briefing" : "wall.race.briefing"));
    byId("goal", ViewBoard).show(race, solvedTiles(race));
    this.#lanes.draw(room, race, boardsHidden ? field : { ...field, entrants: [] });
    if (!boardsHidden) this.#drawBoards(race, field);

    const leftOut = field.size - field.entrants.length;
    setText(byId("left-out"), leftOut > 0 ? t("wall.race.leftOut", { count: leftOut }) : "");
    setText(byId("solved-count"), counting ? t("wall.race.getReady") : tally(room, race, field));
    this.#leaders.draw(rush ? [] : field.ranked.map(({ racer, place }) => {
      const solved = racer.state === "solved";
      const progress = counting ? 0 : room.progress(racer);
      return { racer, place, medal: solved, score: solved ? solveScore(racer, race.winBy) : "", progress };
    }));
    if (rush) this.#track.draw(field, counting);
    if (rush && !counting) this.#together.draw(state, info, field);
    this.#cheers.draw(state, race, field);
  }

  /** @param {Race} race @param {Field} field */
  #drawBoards(race, field) {
    const owners = field.entrants.map((racer) => (field.unnamed(racer) ? { ...racer, instead: t("wall.race.unnamed") } : racer));
    this.#grid.arrange(race, owners, { notes: field.entrants.some(({ headStart }) => headStart) });
    for (const racer of field.entrants) {
      this.#grid.follow(race, racer);
      const away = !racer.connected && racer.state === "racing";
      this.#grid.mark(racer.id, stampOf(racer, race, field), { away, note: helpText({ headStart: racer.headStart }) });
    }
  }

  /** @param {Race} race @param {Racer | undefined} racer @param {MovesEntry} entry */
  #play(race, racer, entry) {
    if (racer) this.#grid.follow(race, racer, entry);
  }
}

/** @param {RoomState} room @param {Race} race @param {Field} field */
function tally({ finished }, { rush }, { classroom, size }) {
  if (rush) return t("wall.rush.title");
  return classroom && !finished ? t("wall.race.whoFirst") : t("wall.race.solved", { count: finished, total: size });
}

/** @param {Racer} racer @param {Race} race @param {Field} field @returns {import("../board/board-grid.js").Stamp} */
function stampOf(racer, { winBy }, { classroom, places }) {
  if (racer.state !== "solved") return racer.state === "gaveUp" && !classroom ? { text: t("score.gaveUp") } : null;
  const place = places.get(racer.id);
  return place ? { solved: true, place, text: solveScore(racer, winBy) } : { solved: true, text: t("wall.race.didIt") };
}

/** @param {RoomState} room @param {RoomInfo} info @param {number} id */
function announceFinish(room, info, id) {
  const racer = room.racers.get(id);
  if (!racer || !fieldOf(room, info).places.has(id)) return;
  announce(t("wall.race.solvedIt", { name: isolate(racer.name), score: solveScore(racer, info.race?.winBy ?? "time") }));
}
