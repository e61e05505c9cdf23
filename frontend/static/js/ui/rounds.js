// What a round is called, and how it is played.

import { facts, t } from "../words.js";
import { formatLimit, formatSize } from "./format.js";

/** The rules of the next round, or of the plan's round at `index`. @param {RoomInfo} info @param {number} [index] */
export function nextRules({ settings, planDone = 0 }, index = planDone) {
  const planned = settings.plan?.[index];
  return {
    width: planned?.width || settings.width,
    height: planned?.height || settings.height,
    limitSeconds: planned?.limitSeconds || settings.limitSeconds,
    winBy: settings.winBy,
    classic: settings.classic,
  };
}

/** @param {Pick<Race, "winBy">} race */
export function howToWin({ winBy }) {
  return t(winBy === "moves" ? "round.winByMoves" : "round.winByTime");
}

/** "3×3 · 3 min · Fastest time wins". @param {Race} race */
export function describeRules(race) {
  return facts(formatSize(race), formatLimit(race.limitSeconds), howToWin(race));
}

/** @param {RoomInfo} info */
export function roundIsOn({ phase }) {
  return phase === "countdown" || phase === "racing";
}

/** Whether a round is on, or the next is counted down to. @param {RoomInfo | null} info */
export function clockRuns(info) {
  return info !== null && (roundIsOn(info) || Boolean(info.inMs));
}

/**
 * A text about a round, which says "of 3" while a plan has rounds left. Rounds have the numbers that
 * the results give them, so one that is played again after it was voided adds to the total.
 * @param {{planned: string, open: string}} ids @param {RoomInfo} info @param {number} round @param {import("../words.js").Args} [args]
 */
export function aboutRound(ids, info, round, args) {
  const left = (info.settings.plan?.length ?? 0) - (info.planDone ?? 0);
  return t(left > 0 ? ids.planned : ids.open, { ...args, round, total: info.round + left - Number(roundIsOn(info)) });
}

/** "Round 2 of 3". @param {RoomInfo} info */
export function roundName(info) {
  return aboutRound({ planned: "round.nameOf", open: "round.name" }, info, info.round);
}

/** "Next: Round 2 of 3". @param {RoomInfo} info */
export function nextRoundName(info) {
  return aboutRound({ planned: "round.nextOf", open: "round.next" }, info, info.round + 1);
}
