// The plan of rounds: as the console edits and sends it, and in a few lines with the rules of winning.

import { byId, el, refill } from "../ui/dom.js";
import { formatLimit, formatSize } from "../ui/format.js";
import { levelName } from "../ui/levels.js";
import { formatOf } from "../ui/match-formats.js";
import { afterPlan } from "../ui/plans.js";
import { nextRules } from "../ui/rounds.js";
import { list, sentences, t } from "../words.js";

/** @typedef {Required<PlannedRound>} Round */

/** @param {Omit<Round, "seed">} rules @param {string} [seed] @returns {Round} */
export function roundOf({ width, height, limitSeconds, depth, rush }, seed = "") {
  return { width, height, limitSeconds, depth, rush, seed };
}

/** @param {RoomInfo} info @returns {Round[]} */
export function planWithSeeds(info) {
  return (info.settings.plan ?? []).map((_, i) => roundOf(nextRules(info, i), info.host?.planSeeds?.[i]));
}

/** The settings that make these rounds the plan. @param {PlannedRound[]} rounds @returns {Partial<Settings>} */
export function planSettings(rounds) {
  return { ...afterPlan(rounds), plan: rounds.map(({ depth, rush, ...rest }) => ({ ...rest, depth: depth || undefined, rush: rush || undefined })) };
}

/** Seeds are left out: a console may be seen over a shoulder. @param {RoomInfo} info */
export function drawPlan(info) {
  const { settings } = info;
  const plan = planWithSeeds(info);
  const rounds = plan.length > 0 ? plan : [roundOf(nextRules(info))];
  // A line breaks between rounds, not inside one.
  const each = rounds.map((round) => shapeOf(round).replaceAll(" ", "\u00a0"));
  const shapes = list(new Set(each).size > 1 ? each : each.slice(0, 1));
  const seeded = plan.filter(({ seed }) => seed).length + Number(Boolean(info.host?.seed));
  const races = rounds.some(({ rush }) => !rush);
  const byPoints = races ? "console.summary.overallByPoints" : "console.summary.overallByPointsAlone";
  const lines = [
    plan.length > 0 ? t("console.summary.rounds", { count: plan.length, shapes }) : t("console.summary.eachRound", { shapes }),
    sentences(
      rounds.some(({ rush }) => rush) && t("console.summary.winByBoards"),
      races && t(settings.winBy === "moves" ? "console.summary.winByMoves" : "console.summary.winByTime"),
      races && settings.finishSeconds ? t("console.summary.finish", { time: formatLimit(settings.finishSeconds) }) : false,
      seeded > 0 && t("console.summary.seeds", { count: seeded }),
      settings.pauseSeconds ? t("console.summary.followOn", { pause: formatLimit(settings.pauseSeconds) }) : t("console.summary.youStart"),
    ),
    formatOf(settings) === "points" && t(settings.standingsBy === "time" ? "console.summary.overallByTime" : byPoints),
  ];
  refill(byId("plan-summary"), lines, () => lines.map((line) => line && el("p", {}, line)));
}

/** @param {Round} round */
function shapeOf(round) {
  const args = { size: formatSize(round), limit: formatLimit(round.limitSeconds), level: levelName(round.depth) };
  if (round.rush) return t("console.summary.rush", args);
  return t(round.depth ? "console.summary.shapeWithLevel" : "console.summary.shape", args);
}
