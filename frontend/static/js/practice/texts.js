// Kinds, scores and attempts in words.

import { formatSize, formatTenths, formatTime } from "../ui/format.js";
import { levelName } from "../ui/levels.js";
import { facts, formatDate, t } from "../words.js";

/** @import { Kind, Solve } from "./solves.js" */

/** @param {Kind} kind */
export function kindText(kind) {
  return facts(formatSize(kind), kind.rush ? t("level.rush") : levelName(kind.depth));
}

/** @param {Kind} kind @param {number | undefined} score @param {boolean} [average] */
export function scoreText({ rush }, score, average = false) {
  if (score === undefined) return "–";
  if (score === Infinity) return t("score.unfinished");
  if (!rush) return formatTime(score);
  return average ? formatTenths(Math.abs(score)) : String(Math.abs(score));
}

/** The year is named only if it is not this one. @param {Solve} solve */
export function dateText({ date }) {
  if (date === undefined) return t("practice.list.earlier");
  const year = new Date(date).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return formatDate(date, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** What sets it apart from a plain solve, or "". @param {Solve} solve */
export function remarks({ hints = 0, inRoom }) {
  return facts(hints > 0 && t("score.hints", { count: hints }), inRoom && t("practice.list.inRoom"));
}
