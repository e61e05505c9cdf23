// The line under the board: the hint on show, or else the records and the way to all solves.

import { asTaught, hintSentence } from "../board/hint.js";
import { ao5, RUSH_SECONDS } from "../records.js";
import { byId, el, onClicks, refill } from "../ui/dom.js";
import { formatLimit, formatSize, formatTime } from "../ui/format.js";
import { kindName } from "../ui/levels.js";
import { ask } from "../ui/messages.js";
import { sentences, t, tNodes } from "../words.js";
import { dayName } from "./daily-view.js";

/** @import { Loop, State } from "./state.js" */

/** @param {Loop} loop */
export function setUpNotes(loop) {
  onClicks({ "clear-records": () => confirmClearing(loop) });
}

/** @param {State} state */
export function drawNotes(state) {
  const { game, attempt, records, hint } = state;
  const sentence = hint && hintSentence(asTaught(hint, attempt.tiles, game.width), attempt.tiles);
  refill(byId("records"), [sentence, game.day, state.par, state.seekingPar, game.counts, game.rush, attempt.watch.lost, attempt.hints > 0, attempt.moves > 0, records], () =>
    sentence ? [el("b", { class: "hint-sentence" }, sentence)] : recordsLine(state),
  );
  // So near the board, a stray tap would drop a solve.
  byId("to-practice").hidden = Boolean(sentence) || (attempt.moves > 0 && !state.ended);
  byId("clear-records").hidden = !game.counts || attempt.hints > 0 || (records.bestMoves === undefined && !records.bestRush);
}

/** @param {State} state */
function recordsLine({ game, attempt, ended, par, seekingPar, records: { recent, bestMs, bestMoves, bestAo5, bestRush } }) {
  if (par) return [t("results.parNote", { count: par })];
  if (game.day) return [ended && seekingPar ? t("results.parComing") : t("home.daily.titleFor", { date: dayName(game.day) })];
  if (attempt.watch.lost) return [t("home.records.timeLost")];
  if (!game.counts) return [t("home.records.known")];
  if (attempt.hints > 0) return [t(game.rush ? "home.records.hintedRush" : "home.records.hinted")];
  /** @param {number} [ms] */
  const time = (ms) => el("b", {}, ms === undefined ? "–" : Number.isFinite(ms) ? formatTime(ms) : t("score.unfinished"));
  if (bestRush) return tNodes("home.records.rushLine", { boards: el("b", {}, t("score.boards", { count: bestRush.boards })), time: time(bestRush.ms) });
  const firstMove = attempt.moves === 0 && t("home.records.firstMove");
  if (game.rush) return [sentences(t("home.records.noRush", { limit: formatLimit(RUSH_SECONDS) }), firstMove)];
  if (bestMs === undefined) return [sentences(t("board.task"), attempt.moves === 0 && t("home.records.howToMove"))];
  const best = { time: time(bestMs), moves: el("b", {}, bestMoves) };
  if (recent.length < 5) return tNodes("home.records.lineWithoutAverage", best);
  return tNodes(bestAo5 === undefined ? "home.records.line" : "home.records.lineWithBestAverage", {
    ...best,
    ao5: el("abbr", { title: t("home.records.ao5InFull") }, t("practice.ao5")),
    average: time(ao5(recent)),
    bestAverage: time(bestAo5),
  });
}

/** @param {Loop} loop */
async function confirmClearing(loop) {
  const { game } = loop.state;
  const form = await ask(
    { title: t("home.records.clear.title", { size: formatSize(game), level: kindName(game) }), action: t("home.records.clear.action"), danger: true },
    el("p", {}, t(game.rush ? "home.records.clear.rushText" : "home.records.clear.text")),
    el("label", { class: "check" }, el("input", { type: "checkbox", name: "everyKind" }), t("home.records.clear.everyKind")),
  );
  if (form) loop.dispatch({ type: "clear", everyKind: form.has("everyKind") });
}
