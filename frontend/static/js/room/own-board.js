// The racer's own side of the page: the board, the countdown, hints and the verdict.

import { hintSentence } from "../board/hint.js";
import { board, deal, onMove, showHint, showVerdict } from "../board/stage.js";
import { ViewBoard } from "../board/view-board.js";
import { isSolved, solvedTiles } from "../puzzle/rules.js";
import { confetti } from "../ui/confetti.js";
import { byId, closeDialogs, el, refill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { howToWin } from "../ui/rounds.js";
import { hasSolved } from "../ui/scores.js";
import { facts, sentences, t } from "../words.js";
import { cheer, drawGauges } from "./gauges.js";
import { isStuck } from "./headway.js";
import { closeLearn } from "./learning.js";
import { matchNews } from "./match-news.js";
import { shownStanding } from "./places.js";
import { isCountingDown, isPlaying, isPractising, isPupil, missesStart } from "./state.js";
import { raceVerdict } from "./verdict.js";

/** @import { Action, Loop, State } from "./state.js" */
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

  /** The board must never lag behind what its moves count for. @param {State} state @param {Action} action */
  react(state, action) {
    const { room, run } = state;
    if (state.deal && state.deal !== this.#deal) {
      deal(state.deal.rules, state.deal.tiles);
      byId("big-goal", ViewBoard).show(state.deal.rules, solvedTiles(state.deal.rules));
      // A move that brings a new board has solved one of a rush.
      if (run && action.type === "move") cheer(run.solved);
    }
    this.#deal = state.deal;
    if (run && !isPlaying(state) && !isPractising(state)) board.disabled = true;
    showHint(state.hint?.hint ?? null);
    if (state.dealtFor === this.#dealtFor) return;
    this.#dealtFor = state.dealtFor;
    if (room.me?.state !== "racing") return;
    if (run) announce(t("room.go"));
    closeLearn();
    closeDialogs();
    board.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room, run } = state;
    const practice = isPractising(state);
    const inRound = isCountingDown(state) || isPlaying(state);
    byId("practice-title").hidden = byId("new-scramble").hidden = !practice;
    byId("race-gauges").hidden = practice;
    byId("give-up").hidden = !inRound;
    byId("give-up", HTMLButtonElement).disabled = !run;
    drawGauges(state, info);
    drawHint(state, inRound && Boolean(info.settings.hints));
    drawCountdown(state, info);
    const verdict = raceVerdict(state, info);
    setText(byId("practice-text"), verdict && room.me?.state === "solved" ? facts(verdict.title, verdict.lines[0]) : t("board.task"));
    showVerdict(practice ? this.#practiceVerdict(state) : verdict);
    const onPodium = info.final && !info.match && room.me && hasSolved(room.me) && (shownStanding(state, room.me) || Infinity) <= 3;
    if (run && (verdict?.won || onPodium || (info.phase === "results" && matchNews(state, info)?.won)) && this.#cheeredRound !== info.round) {
      this.#cheeredRound = info.round;
      confetti();
    }
  }

  /** @param {State} state @returns {Verdict | null} */
  #practiceVerdict({ tiles }) {
    if (!isSolved(tiles)) return null;
    const action = { text: t("room.practice.another"), run: () => this.#loop.dispatch({ type: "practise" }) };
    return { title: t("verdict.solved"), lines: [t("room.practice.done")], action };
  }
}

/** @param {State} state @param {boolean} offered whether the racer may ask for one */
function drawHint(state, offered) {
  const sender = state.hint?.fromHost && t(isPupil(state) ? "room.hint.fromTeacher" : "room.hint.fromHost");
  byId("hint-row").hidden = !offered && !board.hint;
  byId("hint").hidden = !offered;
  byId("hint", HTMLButtonElement).disabled = !state.run;
  byId("hint").classList.toggle("calling", isPupil(state) && !board.hint && isStuck(state));
  setText(byId("hint-text"), board.hint ? sentences(sender, hintSentence(board.hint, board.tiles)) : "");
}

/** @param {State} state @param {RoomInfo} info */
function drawCountdown(state, info) {
  const { race } = info;
  const count = isCountingDown(state) && !missesStart(state) ? Math.max(1, Math.ceil(state.room.inMs() / 1000)) : 0;
  const percent = state.room.me?.headStart ?? 0;
  const call = count > 0 && matchNews(state, info)?.call;
  refill(byId("countdown"), [count, percent, call], () => {
    if (!count || !race) return [];
    announce(String(count));
    const number = el("div", { class: "tile-word" }, el("span", {}, count));
    number.style.setProperty("--colour", `var(--fringe-${2 - ((count - 1) % 3)})`);
    return [call ? el("p", { class: "match-call" }, call) : null, number, el("p", {}, howToWin(race)), percent > 0 && el("p", { class: "head-start" }, t("score.headStart", { percent }))];
  });
}
