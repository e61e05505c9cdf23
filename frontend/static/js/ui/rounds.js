// What a round is called, and how it is played.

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
  return winBy === "moves" ? "Fewest moves wins" : "Fastest time wins";
}

/** "3×3 · 3 min · Fastest time wins". @param {Race} race */
export function describeRules(race) {
  return [formatSize(race), formatLimit(race.limitSeconds), howToWin(race)].join(" · ");
}

/** @param {RoomInfo} info */
export function roundIsOn({ phase }) {
  return phase === "countdown" || phase === "racing";
}

/**
 * "Round 2 of 3". Rounds have the numbers that the results give them, so one that is played again
 * after it was voided adds to the total.
 * @param {RoomInfo} info @param {number} [round]
 */
export function roundName(info, round = info.round) {
  const left = (info.settings.plan?.length ?? 0) - (info.planDone ?? 0);
  return left > 0 ? `Round ${round} of ${info.round + left - Number(roundIsOn(info))}` : `Round ${round}`;
}
