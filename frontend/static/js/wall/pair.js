// Two racers face to face: their boards, running times and moves, and who is ahead. One may stand alone.

import { ViewBoard } from "../board/view-board.js";
import { avatar, nameTag, racerColour } from "../ui/badges.js";
import { cheer } from "../ui/cheer.js";
import { el, fill, refill, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { formatOf } from "../ui/match-formats.js";
import { atMatchPoint, winDots } from "../ui/match-scores.js";
import { helpText, isolate, seedName } from "../ui/scores.js";
import { teamEmblem } from "../ui/teams.js";
import { facts, t } from "../words.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { Lineup } from "./lineup.js" */

export class Pair {
  #verdict = el("span", { class: "pair-verdict" });
  element = el("span", { class: "pair" });
  /** @type {Side[]} */
  #sides = [];

  /** @param {RoomState} room @param {RoomInfo} info @param {number[]} ids @param {Lineup} lineup */
  draw(room, info, ids, lineup) {
    if (String(ids) !== String(this.#sides.map(({ id }) => id))) {
      this.#sides = ids.map((id) => this.#sides.find((side) => side.id === id) ?? new Side(id));
      const [first, second] = this.#sides.map(({ element }) => element);
      fill(this.element, first, second && el("span", { class: "versus" }, t("wall.duel.versus")), second, this.#verdict);
      this.element.classList.toggle("alone", !second);
    }
    const compared = ids.length === 2 && info.phase === "racing" && !lineup.discreet && ids.some((id) => room.racers.get(id)?.moves);
    const leader = compared ? leaderOf(room, ids, lineup.knockout) : undefined;
    const first = leader?.state === "solved" && info.race?.winBy === "time";
    const level = compared && room.placeOf(ids[0]) > 0 && room.placeOf(ids[0]) === room.placeOf(ids[1]);
    setText(this.#verdict, leader ? t(first ? "wall.duel.first" : "wall.duel.ahead", { name: isolate(leader.name) }) : level ? t("wall.duel.level") : "");
    for (const side of this.#sides) side.draw(room, info, lineup, side.id === leader?.id);
    this.drawClocks(room);
  }

  /** @param {RoomState} room */
  drawClocks(room) {
    for (const side of this.#sides) side.drawClock(room);
  }

  /** @param {RoomState} room @param {ServerEvent[]} events */
  react(room, events) {
    for (const side of this.#sides) side.react(room, events);
  }
}

/** By the server's places. One who is not in the round is behind, and so is a duel's no-show. @param {RoomState} room @param {number[]} ids @param {boolean} knockout */
function leaderOf(room, ids, knockout) {
  const [a, b] = ids.map((id) => (room.racers.get(id)?.state === "waiting" || (knockout && !room.racers.get(id)?.moves) ? Infinity : room.placeOf(id)));
  return a && b && a !== b ? room.racers.get(ids[a < b ? 0 : 1]) : undefined;
}

class Side {
  #who = el("span", { class: "side-who" });
  #board = new ViewBoard();
  #stamp = el("span", { class: "side-stamp" });
  #meter = el("span", { class: "meter" });
  #figure = el("b", { class: "side-figure" });
  #moves = el("span", { class: "side-moves" });
  element = el("span", { class: "side" }, this.#who, el("span", { class: "side-board" }, this.#board, this.#stamp), this.#meter, el("span", { class: "side-score" }, this.#figure, this.#moves));
  #scoreShown = true;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    this.#board.setAttribute("aria-hidden", "true");
    this.element.style.setProperty("--colour", racerColour(id));
  }

  /** @param {RoomState} room @param {ServerEvent[]} events */
  react(room, events) {
    const [racer, race] = [room.racers.get(this.id), room.info?.race];
    if (!racer || !race) return;
    for (const event of events) {
      if (event.type === "moves") for (const entry of event.moves) if (entry[0] === this.id) this.#board.follow(race, racer, entry);
      if (event.type === "solved" && event.racer === this.id) cheer(this.element);
    }
  }

  /** @param {RoomState} room @param {RoomInfo} info @param {Lineup} lineup @param {boolean} ahead */
  draw(room, info, { knockout, discreet, field }, ahead) {
    const { id } = this;
    const { race, match } = info;
    if (!race) return;
    const racer = room.racers.get(id);
    if (racer) this.#board.follow(race, racer);
    else this.#board.show(race);
    const name = racer?.name ?? (match?.bracket ? seedName(match.bracket, id) : "");
    const unnamed = Boolean(discreet && racer && field.unnamed(racer));
    const { wins, needed, point } = matchScore(room, info, id, knockout);
    refill(this.#who, [name, unnamed, racer?.team, wins, needed], () =>
      unnamed
        ? [el("span", { class: "unnamed" }, t("wall.race.unnamed"))]
        : [racer?.team ? teamEmblem(racer.team) : avatar({ ...racer, id, name }), nameTag({ ...racer, name }), needed > 1 && winDots(wins, needed)],
    );
    const solved = racer?.state === "solved";
    const out = !discreet && (racer?.state === "gaveUp" ? !field.classroom && t("score.gaveUp") : racer && (racer.state === "waiting" || !(racer.connected || racer.bot)) && t("wall.duel.absent"));
    setText(this.#stamp, solved ? t("verdict.solved") : out || (point && !discreet ? t("wall.match.point") : ""));
    this.#scoreShown = !discreet || field.places.has(id) || (!solved && !race.rush);
    this.#meter.style.visibility = discreet ? "hidden" : "";
    this.#meter.style.setProperty("--progress", racer && info.phase === "racing" ? room.progress(racer).toFixed(2) : "0");
    this.element.dataset.state = solved ? "solved" : out ? "out" : "racing";
    this.element.classList.toggle("ahead", ahead);
    this.#moves.classList.toggle("helped", Boolean(racer?.headStart));
  }

  /** @param {RoomState} room */
  drawClock(room) {
    const racer = room.racers.get(this.id);
    const shown = racer && racer.state !== "waiting" && this.#scoreShown;
    setText(this.#figure, shown ? figureOf(room, racer) : "");
    const classroom = room.info?.settings.kind === "classroom";
    setText(this.#moves, shown ? facts((racer.moves > 0 || !classroom) && t("score.moves", { count: racer.moves }), helpText({ headStart: racer.headStart })) : "");
  }
}

/** @param {RoomState} room @param {Racer} racer */
function figureOf(room, { state, ms = 0, boards = 0 }) {
  if (room.info?.race?.rush) return boards === 0 && room.info.settings.kind === "classroom" ? "" : t("score.boards", { count: boards });
  return state === "solved" ? formatTime(ms) : state === "racing" ? formatTime(room.elapsedMs(), 1) : "";
}

/** The rounds won, of its duel or of a first to N. @param {RoomState} room @param {RoomInfo} info @param {number} id @param {boolean} knockout */
function matchScore(room, info, id, knockout) {
  const { match, settings, race } = info;
  const needed = race?.inMatch && (knockout || formatOf(settings) === "firstTo") ? (settings.firstTo ?? 0) : 0;
  const duel = knockout ? match?.bracket?.stages[match.bracket.stage].find(({ racers }) => racers.includes(id)) : undefined;
  const wins = duel ? duel.wins[duel.racers.indexOf(id)] : (room.racers.get(id)?.wins ?? 0);
  return { wins, needed, point: needed > 1 && (duel ? wins === needed - 1 : atMatchPoint(info, [...room.racers.values()]).some((racer) => racer.id === id)) };
}
