// Playing alone: the board, its gauges, the verdict and the records.

import { deal, onMove, showVerdict } from "../board/stage.js";
import { shareUrl, soloPath } from "../page.js";
import { confetti } from "../ui/confetti.js";
import { byId, el, onClicks, refill, setText } from "../ui/dom.js";
import { sizeFields, sizeFrom } from "../ui/fields.js";
import { formatSize, formatTime, formatTps } from "../ui/format.js";
import { ask, copyLink } from "../ui/messages.js";
import { facts, t, tNodes } from "../words.js";
import { ao5 } from "../records.js";
import { soloSize } from "./state.js";

/** @import { Game, Loop, State } from "./state.js" */

export class SoloView {
  #newScramble;
  /** @type {Game | null} */
  #dealt = null;
  /** @type {State["solved"]} */
  #cheered = null;

  /** @param {Loop} loop */
  constructor(loop) {
    const { state } = loop;
    this.#newScramble = () => loop.dispatch({ type: "scramble", size: soloSize(state) });
    onMove((letters, tiles) => loop.dispatch({ type: "move", letters, tiles }));
    onClicks({
      "new-scramble": this.#newScramble,
      "same-scramble": () => loop.dispatch({ type: "again" }),
      "board-link": () => copyLink(shareUrl(soloPath(state.game, state.game.style))),
      smaller: () => loop.dispatch({ type: "resize", step: -1 }),
      bigger: () => loop.dispatch({ type: "resize", step: +1 }),
      "clear-records": () => confirmClearing(loop),
      size: () => chooseSize(loop),
    });
  }

  /** The board must never lag behind the game that its moves count for. @param {State} state */
  react({ game, attempt }) {
    if (game !== this.#dealt) deal(game, attempt.tiles);
    this.#dealt = game;
  }

  /** @param {State} state */
  draw(state) {
    const { moves, running, watch } = state.attempt;
    const { ms } = watch;
    setText(byId("time"), formatTime(ms, moves > 0 && !running ? 2 : 1));
    setText(byId("moves"), moves);
    setText(byId("tps"), running && ms < 1000 ? "–" : formatTps(moves, ms));
    setText(byId("size"), formatSize(state.game));
    refill(byId("records"), [state.game.counts, watch.lost, state.records], () => recordsLine(state));
    byId("clear-records").hidden = !state.game.counts || state.records.bestMoves === undefined;
    if (state.solved && state.solved !== this.#cheered) confetti();
    this.#cheered = state.solved;
    showVerdict(
      state.solved && {
        title: t("verdict.won"),
        lines: [facts(formatTime(ms), t("score.moves", { count: moves })), ...(state.solved.best ? [t("home.records.newBest")] : [])],
        action: { text: t("home.solo.playAgain"), run: this.#newScramble },
      },
    );
  }
}

/** @param {Loop} loop */
async function chooseSize(loop) {
  const form = await ask({ title: t("home.size.title"), action: t("home.size.play") }, el("div", { class: "fields" }, ...sizeFields(loop.state.game)));
  if (form) loop.dispatch({ type: "scramble", size: sizeFrom(form) });
}

/** @param {Loop} loop */
async function confirmClearing(loop) {
  const form = await ask(
    { title: t("home.records.clear.title", { size: formatSize(loop.state.game) }), action: t("home.records.clear.action"), danger: true },
    el("p", {}, t("home.records.clear.text")),
    el("label", { class: "check" }, el("input", { type: "checkbox", name: "everySize" }), t("home.records.clear.everySize")),
  );
  if (form) loop.dispatch({ type: "clear", everySize: form.has("everySize") });
}

/** @param {State} state */
function recordsLine({ game, attempt, records: { recent, bestMs, bestMoves, bestAo5 } }) {
  if (attempt.watch.lost) return [t("home.records.timeLost")];
  if (!game.counts) return [t("home.records.known")];
  if (bestMs === undefined) return [t("home.records.none")];
  /** @param {number} [ms] */
  const time = (ms) => el("b", {}, ms === undefined ? "–" : Number.isFinite(ms) ? formatTime(ms) : t("score.unfinished"));
  return tNodes(bestAo5 === undefined ? "home.records.line" : "home.records.lineWithBestAverage", {
    time: time(bestMs),
    moves: el("b", {}, bestMoves),
    ao5: el("abbr", { title: t("home.records.ao5InFull") }, t("home.records.ao5")),
    average: time(ao5(recent)),
    bestAverage: time(bestAo5),
  });
}
