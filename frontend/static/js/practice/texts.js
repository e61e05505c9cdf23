// Kinds, scores and attempts in words.

import { formatSize, formatTenths, formatTime } from "../ui/format.js";
import { kindName } from "../ui/levels.js";
import { facts, formatMoment, t } from "../words.js";

/** @import { Kind, Solve } from "./solves.js" */

/** @param {Kind} kind */
export function kindText(kind) {
  return facts(formatSize(kind), kindName(kind));
}

/** @param {Kind} kind @param {number | undefined} score @param {boolean} [average] */
export function scoreText({ rush }, score, average = false) {
  if (score === undefined) return "–";
  if (score === Infinity) return t("score.unfinished");
  if (!rush) return formatTime(score);
  return average ? formatTenths(Math.abs(score)) : String(Math.abs(score));
}

/** @param {Solve} solve */
export function dateText({ date }) {
  return date === undefined ? t("practice.list.earlier") : formatMoment(date);
}

/** What sets it apart from a plain solve, or "". @param {Solve} solve */
export function remarks({ hints = 0, inRoom }) {
  return facts(hints > 0 && t("score.hints", { count: hints }), inRoom && t("practice.list.inRoom"));
}
