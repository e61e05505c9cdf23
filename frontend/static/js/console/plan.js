// The plan of rounds and the rules of winning, in a few lines.

import { byId, el, refill } from "../ui/dom.js";
import { formatLimit, formatSize } from "../ui/format.js";
import { nextRules } from "../ui/rounds.js";
import { list, sentences, t } from "../words.js";

/** @typedef {Required<PlannedRound>} Round */

/** @param {RoomInfo} info @returns {Round[]} */
export function planWithSeeds(info) {
  return (info.settings.plan ?? []).map((_, i) => {
    const { width, height, limitSeconds } = nextRules(info, i);
    return { width, height, limitSeconds, seed: info.host?.planSeeds?.[i] ?? "" };
  });
}

/** Seeds are left out: a console may be seen over a shoulder. @param {RoomInfo} info */
export function drawPlan(info) {
  const { settings } = info;
  const plan = planWithSeeds(info);
  const each = (plan.length > 0 ? plan : [settings]).map((round) => t("console.summary.shape", { size: formatSize(round), limit: formatLimit(round.limitSeconds) }));
  const shapes = list(new Set(each).size > 1 ? each : each.slice(0, 1));
  const seeded = plan.filter(({ seed }) => seed).length + Number(Boolean(info.host?.seed));
  const lines = [
    plan.length > 0 ? t("console.summary.rounds", { count: plan.length, shapes }) : t("console.summary.eachRound", { shapes }),
    sentences(
      t(settings.winBy === "moves" ? "console.summary.winByMoves" : "console.summary.winByTime"),
      settings.finishSeconds ? t("console.summary.finish", { time: formatLimit(settings.finishSeconds) }) : false,
      seeded > 0 && t("console.summary.seeds", { count: seeded }),
      settings.pauseSeconds ? t("console.summary.followOn", { pause: formatLimit(settings.pauseSeconds) }) : t("console.summary.youStart"),
    ),
    t(settings.standingsBy === "time" ? "console.summary.overallByTime" : "console.summary.overallByPoints"),
  ];
  refill(byId("plan-summary"), lines, () => lines.map((line) => el("p", {}, line)));
}
