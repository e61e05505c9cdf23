// What the server refuses together, so that the plan's editor never lets it be chosen.

import { fitsSize } from "../ui/levels.js";

/**
 * @param {import("./plan.js").Round[]} rounds
 * @param {{style: string, winBy: string, standingsBy: string, headStarts?: boolean}} rules
 */
export function clashes(rounds, { style, winBy, standingsBy, headStarts }) {
  if (headStarts && (winBy === "moves" || rounds.some((round) => round.depth))) return true;
  return rounds.some((round) => {
    if (!fitsSize(round, round)) return true;
    if (style === "swaps" && (round.rush || round.depth > 0)) return true;
    return round.rush && (winBy === "moves" || standingsBy === "time" || Boolean(headStarts));
  });
}

/**
 * An average needs times, and a goal needs rushes.
 * @param {import("./plan.js").Round[]} rounds @param {string} winBy @param {import("../ui/match-formats.js").Format} format
 */
export function spoilsFormat(rounds, winBy, format) {
  return format === "ao5" ? winBy === "moves" || rounds.some(({ rush }) => rush) : format === "together" && rounds.some(({ rush }) => !rush);
}
