// The countdown and the round: every board, or a lane for each where boards are hidden, and who leads.
// Duels take the boards' place, and teams or a goal that of a rush's track.

import { BoardGrid } from "../board/board-grid.js";
import { ViewBoard } from "../board/view-board.js";
import { solvedTiles } from "../puzzle/rules.js";
import { byId, setText } from "../ui/dom.js";
import { matchPointText } from "../ui/match-scores.js";
import { announce } from "../ui/messages.js";
import { helpText, isolate, solveScore } from "../ui/scores.js";
import { TeamBars, teamColour, teamEmblem } from "../ui/teams.js";
import { sentences, t } from "../words.js";
import { Cheers } from "./cheers.js";
import { Duels } from "./duels.js";
import { fieldOf } from "./field.js";
import { drawBracket } from "./fitted-bracket.js";
import { Lanes } from "./lanes.js";
import { Leaderboard } from "./leaderboard.js";
import { lineupOf } from "./lineup.js";
import { Together } from "./together.js";
import { Track } from "./track.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { Field } from "./field.js" */
/** @import { State } from "./state.js" */

/** The teams' bars have room for this much more at a time, so that the leader's grows too. */
const STRETCH = 5;

export class RaceScene {
  #grid;
  #duels;
  #teams = new TeamBars();
  #lanes = new Lanes();
  #leaders = new Leaderboard(byId("leaders"));
  #track = new Track();
  #together = new Together();
  #cheers = new Cheers();

  /** @param {(id: number) => void} onEnlarge @param {(id: number) => void} onPickDuel */
  constructor(onEnlarge, onPickDuel) {
    this.#grid = new BoardGrid(byId("boards"), onEnlarge);
    this.#duels = new Duels(onPickDuel);
    byId("team-race").prepend(this.#teams.element);
  }

  /** @param {RoomState} room */
  drawClocks(room) {
    if (room.info?.phase === "racing") this.#duels.drawClocks(room);
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    const { info } = room;
    if (!info?.race) return;
    this.#duels.react(room, events);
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
    const lineup = lineupOf(state, info);
    const { field, pairs, chosen } = lineup;
    const paired = pairs.length > 0;
    const teams = race.inMatch ? room.teams : [];
    const counting = phase === "countdown";
    const rush = Boolean(race.rush);
    const tracked = rush && !paired && !race.goal && teams.length === 0;
    const draw = counting && race.inMatch && !info.match?.rounds ? info.match?.bracket : undefined;
    byId("boards").hidden = paired || Boolean(boardsHidden);
    byId("lanes").hidden = paired || !boardsHidden;
    byId("track").hidden = !tracked;
    byId("team-race").hidden = teams.length === 0;
    byId("goal-strip").hidden = !race.goal;
    byId("draw").hidden = !draw;
    byId("together").hidden = !rush || (counting && !race.goal);
    byId("race").classList.toggle("paired", paired);
    byId("race").classList.toggle("drawing", Boolean(draw));
    byId("race").classList.toggle("rush", rush);
    byId("race").classList.toggle("briefed", counting || (!rush && field.ranked.length === 0));
    setText(byId("briefing"), t(rush ? "wall.rush.briefing" : "wall.race.briefing"));
    byId("goal", ViewBoard).show(race, solvedTiles(race));
    setText(byId("race-note"), noteOf(state, info, lineup));
    this.#teams.draw(teams, { full: STRETCH * (1 + Math.floor((teams[0]?.score ?? 0) / STRETCH)) });
    setText(byId("team-rule"), t(rush ? "wall.teams.byBoards" : "wall.teams.byPoints"));
    if (draw) drawBracket(byId("draw-bracket"), draw);
    this.#duels.draw(state, info, lineup);
    const entrants = paired ? [] : field.entrants.filter(({ id }) => chosen.length === 0 || chosen.includes(id));
    this.#lanes.draw(room, race, { ...field, entrants: boardsHidden ? entrants : [] });
    if (!boardsHidden) this.#drawBoards(race, { ...field, entrants });

    const leftOut = field.size - entrants.length;
    setText(byId("left-out"), leftOut > 0 ? t("wall.race.leftOut", { count: leftOut }) : "");
    setText(byId("solved-count"), counting ? t("wall.race.getReady") : tally(room, race, field));
    this.#leaders.draw(rush ? [] : field.ranked.map(({ racer, place }) => {
      const solved = racer.state === "solved";
      const progress = counting ? 0 : room.progress(racer);
      return { racer, place, medal: solved, score: solved ? solveScore(racer, race.winBy) : "", progress };
    }));
    if (tracked) this.#track.draw(field, counting);
    if (!byId("together").hidden) this.#together.draw(state, info, field);
    this.#cheers.draw(state, race, field);
  }

  /** @param {Race} race @param {Field} field */
  #drawBoards(race, field) {
    const owners = field.entrants.map((racer) => {
      const { team } = racer;
      if (field.unnamed(racer)) return { ...racer, instead: t("wall.race.unnamed") };
      return team ? { ...racer, mark: { colour: teamColour(team), build: () => teamEmblem(team) } } : racer;
    });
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

/** @param {State} state @param {RoomInfo} info @param {import("./lineup.js").Lineup} lineup */
function noteOf({ room, options }, info, { pairs, knockout, chosen, field }) {
  const duellists = (info.duels ?? []).flat().filter((id) => room.racers.get(id)?.state !== "waiting");
  const forFun = knockout ? field.size - duellists.length : 0;
  return sentences(
    pairs.length === 0 && info.race?.inMatch && matchPointText(info, [...room.racers.values()]),
    forFun > 0 && t("wall.duel.forFun", { count: forFun }),
    options.racers.length > 0 && chosen.length === 0 && t("wall.stream.noneChosen"),
  );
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
  return place ? { solved: true, place, text: solveScore(racer, winBy) } : { solved: true, text: t("verdict.solved") };
}

/** @param {RoomState} room @param {RoomInfo} info @param {number} id */
function announceFinish(room, info, id) {
  const racer = room.racers.get(id);
  if (!racer || !fieldOf(room, info).places.has(id)) return;
  announce(t("round.solvedBy", { name: isolate(racer.name), score: solveScore(racer, info.race?.winBy ?? "time") }));
}
