// What a whole class did, in boards and hints.

import { sentences, t } from "../words.js";

/** @param {{boards?: number, hints?: number}[]} runs */
export function totals(runs) {
  return { boards: runs.reduce((sum, { boards = 0 }) => sum + boards, 0), hints: runs.reduce((sum, { hints = 0 }) => sum + hints, 0) };
}

/** How many solved a board in a rush, and how many boards that made. @param {{boards?: number}[]} runs @param {number} [entrants] */
export function rushText(runs, entrants = runs.length) {
  const { boards } = totals(runs);
  return sentences(t("console.totals.scored", { count: runs.filter((run) => run.boards).length, total: entrants }), boards > 1 && t("console.totals.boards", { count: boards }));
}

/** @param {{hints?: number}[]} runs */
export function hintsText(runs) {
  const { hints } = totals(runs);
  return hints > 0 ? t("console.totals.hints", { count: hints }) : "";
}
