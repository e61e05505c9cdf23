// The daily puzzle on the screen: its button, the question before its clock starts, and its result.

import { board } from "../board/stage.js";
import { shareUrl } from "../page.js";
import { byId, el, onClicks, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { ask, askToCopy, sharePreview } from "../ui/messages.js";
import { facts, formatDate, t } from "../words.js";
import { dailyStatus } from "./daily.js";

/** @import { Loop, State } from "./state.js" */

export const DAILY_PATH = "?daily";

/** @param {Loop} loop */
export function setUpDaily(loop) {
  onClicks({ daily: () => offerDaily(loop) });
}

/** @param {Loop} loop */
export async function offerDaily(loop) {
  const { today, begun, solved } = dailyStatus();
  const words = { title: t("home.daily.titleFor", { date: dayName(today) }), action: t("home.daily.start"), cancel: t("dialog.later") };
  if (!begun && !solved && !(await ask(words, el("p", {}, t("home.daily.same")), el("p", {}, t("home.daily.oneTry"))))) return;
  loop.dispatch({ type: "daily" });
  board.focus();
}

/** @param {State} state */
export function drawDaily({ daily: { begun, solved, streak } }) {
  const waiting = streak > 0 ? t("home.daily.keepStreak", { count: streak }) : t("home.daily.new");
  setText(byId("daily-status"), solved ? `✓ ${t("home.daily.streak", { count: streak })}` : begun ? t("home.daily.running") : waiting);
}

/** @param {string} day */
export function dayName(day) {
  return formatDate(day, { day: "numeric", month: "long", timeZone: "UTC" });
}

/** The line says nothing of the board. @param {State} state whose game is a solved daily puzzle */
export function shareDaily({ game, attempt: { solvedMs, moves, hints }, daily: { streak }, par }) {
  const text = facts(
    t("home.daily.shareTitle", { date: dayName(game.day ?? "") }),
    formatTime(solvedMs),
    par ? t("home.daily.movesAndPar", { count: moves, par }) : t("score.moves", { count: moves }),
    hints > 0 && t("score.hints", { count: hints }),
    streak > 1 && t("home.daily.streak", { count: streak }),
  );
  const url = shareUrl(DAILY_PATH);
  const line = `${text} ${url}`;
  return askToCopy({ title: t("home.daily.share"), action: t("home.daily.copy"), cancel: t("dialog.close"), link: line, done: t("link.textCopied") }, sharePreview(line, { text, url }));
}
