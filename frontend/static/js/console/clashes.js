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
