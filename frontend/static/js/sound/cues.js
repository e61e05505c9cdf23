// What sounds when. Only a change that happens before this page's eyes does: a snapshot is silent.

import { isSolved } from "../puzzle/rules.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @typedef {Pick<import("./speaker.js").Speaker, "play">} Speaker */

const COUNT_FROM = 3;
const HURRY_FROM = 10;

/** It listens before the page does, which may deal the next board. @param {import("../board/play-board.js").PlayBoard} board @param {Speaker} speaker */
export function soundMoves(board, speaker) {
  board.addEventListener("move", () => speaker.play(isSolved(board.tiles) ? "solve" : "slide"), { capture: true });
}

/** A clock's last seconds. */
export class LastSeconds {
  #second = 0;

  /** Returns whether one of the last `count` has just begun. @param {number} ms 0 while the clock does not run @param {number} [count] */
  begins(ms, count = HURRY_FROM) {
    const before = this.#second;
    this.#second = Math.ceil(ms / 1000);
    return this.#second !== before && this.#second > 0 && this.#second <= count;
  }
}

export class RoomCues {
  #speaker;
  #countdown = new LastSeconds();
  #clock = new LastSeconds();
  #phase = "";
  /** The last round that ended with a champion. */
  #crowned = 0;
  #shortOfGoal = false;

  /** @param {Speaker} speaker */
  constructor(speaker) {
    this.#speaker = speaker;
  }

  /**
   * Call it after every action, the clock's ticks too.
   * @param {RoomState} room @param {ServerEvent[]} events that the action brought
   * @param {{inRound: boolean, holding?: boolean}} viewer whether the round's clocks concern it, and whether it has yet to show the champion
   */
  follow(room, events, { inRound, holding }) {
    const { info } = room;
    if (!info) return;
    const { phase, round, race } = info;
    const snapshot = events.some(({ type }) => type === "welcome");
    const crowned = hasChampion(room, info) && round !== this.#crowned && (snapshot || !holding);
    const together = phase === "countdown" ? 0 : (room.tally?.boards ?? race?.together);
    const short = together === undefined ? this.#shortOfGoal && !snapshot : together < (race?.goal ?? 0);
    const due = {
      count: this.#countdown.begins(phase === "countdown" && inRound ? room.inMs() : 0, COUNT_FROM),
      go: this.#phase === "countdown" && phase === "racing" && inRound,
      hurry: this.#clock.begins(phase === "racing" && inRound ? room.leftMs() : 0),
      champion: crowned || (this.#shortOfGoal && (together ?? 0) >= (race?.goal ?? Infinity)),
    };
    this.#phase = phase;
    this.#shortOfGoal = short && (phase === "countdown" || phase === "racing");
    if (crowned) this.#crowned = round;
    if (snapshot) return;
    for (const name of /** @type {(keyof typeof due)[]} */ (Object.keys(due))) if (due[name]) this.#speaker.play(name);
  }
}

/** Teams, and a plan that is played for points, end with the plan. @param {RoomState} room @param {RoomInfo} info */
function hasChampion(room, { phase, champion, final, match, teams }) {
  if (phase !== "results") return false;
  return Boolean(champion || (final && (teams || !match) && room.standings().some(({ points }) => points)));
}
