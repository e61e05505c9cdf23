// Playing alone: the board, its gauges and the verdict.

import { board, deal, onMove, showHint, showVerdict } from "../board/stage.js";
import { challengeFriend } from "../challenge.js";
import { shareUrl, siteUrl, soloPath } from "../page.js";
import { practicePath } from "../practice/solves.js";
import { RUSH_SECONDS } from "../records.js";
import { LastSeconds, soundMoves } from "../sound/cues.js";
import { Speaker } from "../sound/speaker.js";
import { confetti } from "../ui/confetti.js";
import { byId, el, onClicks, setText } from "../ui/dom.js";
import { formatClock, formatTime, formatTps } from "../ui/format.js";
import { announce, copyLink } from "../ui/messages.js";
import { facts, t } from "../words.js";
import { DAILY_PATH, shareDaily } from "./daily-view.js";
import { checkChallenges } from "./own-rooms.js";

/** @import { Game, Loop, State } from "./state.js" */

export class SoloView {
  #loop;
  #newScramble;
  /** @type {Game | null} */
  #dealt = null;
  /** @type {State["ended"]} */
  #cheered = null;
  #boards = 0;
  #speaker = new Speaker(true);
  #lastSeconds = new LastSeconds();

  /** @param {Loop} loop */
  constructor(loop) {
    const { state } = loop;
    this.#loop = loop;
    this.#newScramble = () => loop.dispatch({ type: "scramble" });
    soundMoves(board, this.#speaker);
    onMove((letters, tiles) => loop.dispatch({ type: "move", letters, tiles }));
    onClicks({
      "new-scramble": this.#newScramble,
      "same-scramble": () => loop.dispatch({ type: "again" }),
      "board-link": () => copyLink(shareUrl(state.game.day ? DAILY_PATH : soloPath(state.game, state.game.style))),
      hint: () => loop.dispatch({ type: "askHint" }),
    });
  }

  /** The board must never lag behind the game that its moves count for. @param {State} state */
  react({ game, attempt, hint, ended }) {
    if (game !== this.#dealt || String(board.tiles) !== String(attempt.tiles)) deal(game, attempt.tiles);
    if (game === this.#dealt && attempt.boards > this.#boards && !ended) cheerBoard(attempt.boards);
    [this.#dealt, this.#boards] = [game, attempt.boards];
    if (ended) board.disabled = true;
    showHint(hint);
    if (this.#lastSeconds.begins(game.rush && attempt.running ? RUSH_SECONDS * 1000 - attempt.watch.ms : 0)) this.#speaker.play("hurry");
  }

  /** @param {State} state */
  draw(state) {
    const { game, ended, attempt } = state;
    drawGauges(state);
    byId("hint").setAttribute("aria-disabled", String(Boolean(ended)));
    byId("same-scramble").hidden = byId("space-tip").hidden = Boolean(game.day && !ended);
    if (ended && ended !== this.#cheered) {
      if (attempt.boards > 0 && !ended.earlier) confetti();
      // The button that dealt this board would take the Space that is meant for the next.
      if (document.activeElement instanceof HTMLButtonElement) board.focus({ preventScroll: true });
    }
    this.#cheered = ended;
    byId("to-practice").setAttribute("href", siteUrl(practicePath(state.game)));
    const link = ended?.replay ? { text: t("practice.watchAgain"), href: siteUrl(ended.replay) } : undefined;
    showVerdict(ended && { ...verdictOf(state), link, ...this.#actions(state) });
  }

  /** @param {State} state */
  #actions({ game, attempt }) {
    const canChallenge = attempt.boards > 0 && attempt.letters.length === attempt.moves;
    const more = canChallenge ? [{ text: t("challenge.button"), run: () => challenge(this.#loop) }] : [];
    if (game.day) return { action: { text: t("home.daily.share"), run: () => shareDaily(this.#loop.state) }, more };
    return { action: { text: t("home.solo.playAgain"), run: this.#newScramble }, more };
  }
}

/** @param {Loop} loop */
async function challenge(loop) {
  const { id, seed, width, height, style, depth, rush } = loop.state.game;
  const { letters, at, hints } = loop.state.attempt;
  await challengeFriend(id, { seed, width, height, style, depth, rush, ...(rush && { limitSeconds: RUSH_SECONDS }), letters, at, hints });
  loop.dispatch({ type: "stored" });
  await checkChallenges(loop);
}

/** The next board is there at once, so only this says that one was solved. @param {number} count */
function cheerBoard(count) {
  announce(t("home.rush.solved", { count }));
  byId("cheer").replaceChildren(el("b", { onanimationend: () => byId("cheer").replaceChildren() }, `✓ ${count}`));
}

/** The last gauge has what matters most. Speed matters only on a full scramble. @param {State} state */
function drawGauges({ game, attempt: { moves, running, watch, boards, hints } }) {
  const { ms } = watch;
  setText(byId("time-label"), t(game.rush ? "gauge.timeLeft" : "gauge.time"));
  setText(byId("time"), game.rush ? formatClock(RUSH_SECONDS * 1000 - ms) : formatTime(ms, moves > 0 && !running ? 2 : 1));
  setText(byId("moves"), moves);
  setText(byId("tps"), running && ms < 1000 ? "–" : formatTps(moves, ms));
  setText(byId("boards"), boards);
  setText(byId("hints"), hints);
  const shown = game.rush ? "boards" : hints > 0 || game.depth ? "hints" : "tps";
  for (const id of ["boards", "hints", "tps"]) byId(`${id}-gauge`).hidden = id !== shown;
}

/** @param {State} state */
function verdictOf({ game, row, attempt: { moves, boards, solvedMs, hints }, ended, daily }) {
  const hinted = hints > 0 && t("score.hints", { count: hints });
  const best = game.day ? [t("home.daily.streak", { count: daily.streak })] : ended?.best ? [t("verdict.best")] : [];
  if (!game.rush) return { title: t(game.day ? "verdict.solved" : "verdict.won"), lines: [facts(formatTime(solvedMs), t("score.moves", { count: moves }), hinted), ...best] };
  const title = t(boards === row.length ? "verdict.won" : "home.rush.over");
  return { title, lines: [boards > 0 || hinted ? facts(t("score.boards", { count: boards }), hinted) : t("home.rush.none"), ...best] };
}
