// The racer's own side of the page: the board, the countdown, the gauges and the verdict.

import { board, deal, onMove, showVerdict } from "../board/stage.js";
import { isSolved } from "../puzzle/rules.js";
import { confetti } from "../ui/confetti.js";
import { byId, closeDialogs, el, refill, setText } from "../ui/dom.js";
import { formatTime, ordinal } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { howToWin } from "../ui/rounds.js";
import { hasSolved } from "../ui/scores.js";
import { t } from "../words.js";
import { isConnected } from "./session.js";
import { isCountingDown, isPlaying, isPractising, missesStart, runMs, solvedTooLate } from "./state.js";
import { raceVerdict } from "./verdict.js";

/** @import { Loop, State } from "./state.js" */
/** @import { Verdict } from "./verdict.js" */

export class OwnBoardView {
  #loop;
  /** @type {State["deal"]} */
  #deal = null;
  #dealtFor = "";
  #cheeredRound = 0;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#loop = loop;
    onMove((letters, tiles) => loop.dispatch({ type: "move", letters, tiles }));
  }

  /** The board must never lag behind what its moves count for. @param {State} state */
  react(state) {
    const { room, run } = state;
    if (state.deal && state.deal !== this.#deal) deal(state.deal.rules, state.deal.tiles);
    this.#deal = state.deal;
    if (run && !isPlaying(state)) board.disabled = true;
    if (state.dealtFor === this.#dealtFor) return;
    this.#dealtFor = state.dealtFor;
    if (isPractising(state) || room.info?.phase === "results") return;
    if (run) announce(t("room.go"));
    closeDialogs();
    board.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room, run } = state;
    const practice = isPractising(state);
    byId("practice-title").hidden = byId("new-scramble").hidden = !practice;
    byId("race-gauges").hidden = practice;
    byId("give-up").hidden = !isCountingDown(state) && !isPlaying(state);
    byId("give-up", HTMLButtonElement).disabled = !run;
    const nobodySolved = info.phase === "results" && !room.results.some(({ solved }) => solved);
    const place = nobodySolved ? 0 : room.placeOf(room.you);
    setText(byId("time"), ownTime(state));
    setText(byId("moves"), run?.moves ?? 0);
    setText(byId("place"), run && place && isConnected(state) && !solvedTooLate(state) ? ordinal(place) : "–");
    drawCountdown(state, info);
    const verdict = practice ? this.#practiceVerdict(state) : raceVerdict(state, info);
    showVerdict(verdict);
    const onPodium = info.final && room.me && hasSolved(room.me) && (room.me.standing ?? Infinity) <= 3;
    if (run && (verdict?.won || onPodium) && this.#cheeredRound !== info.round) {
      this.#cheeredRound = info.round;
      confetti();
    }
  }

  /** @param {State} state @returns {Verdict | null} */
  #practiceVerdict({ tiles }) {
    if (!isSolved(tiles)) return null;
    const action = { text: t("room.practice.another"), run: () => this.#loop.dispatch({ type: "practise" }) };
    return { title: t("verdict.won"), lines: [t("room.practice.done")], action };
  }
}

/** @param {State} state @param {RoomInfo} info */
function drawCountdown(state, { race }) {
  const count = isCountingDown(state) && !missesStart(state) ? Math.max(1, Math.ceil(state.room.inMs() / 1000)) : 0;
  refill(byId("countdown"), count, () => {
    if (!count || !race) return [];
    announce(String(count));
    const number = el("div", { class: "tile-word" }, el("span", {}, count));
    number.style.setProperty("--colour", `var(--fringe-${2 - ((count - 1) % 3)})`);
    return [number, el("p", {}, howToWin(race))];
  });
}

/** @param {State} state */
function ownTime(state) {
  const { run, room: { me } } = state;
  if (!run || !me) return missesStart(state) ? "–" : formatTime(0, 1);
  if (me.state === "solved") return formatTime(me.ms ?? 0);
  if (isSolved(state.tiles)) return formatTime(run.lastAt);
  return isPlaying(state) ? formatTime(runMs(state), 1) : "–";
}
