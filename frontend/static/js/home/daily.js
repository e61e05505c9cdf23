// The daily puzzle's board, and what this browser keeps of it.

import { fetchSoloPar } from "../net/api.js";
import { browserStore } from "../storage.js";
import { findBegun } from "./begun.js";
import { dayOf, streakOf, zoneOf } from "./calendar.js";

/** @import { Game, Loop, Progress, State } from "./state.js" */
/** @typedef {Progress & {savedAt: number, replay: string, par?: number}} DailyResult */
/** @typedef {{today: string, begun: boolean, solved: boolean, streak: number}} DailyStatus */

/** Only the streak needs older days. */
const RESULTS_KEPT_DAYS = 7;

/** Its id is the same in every tab, so that they all play one attempt. @param {string} day @returns {Game} */
export function dailyGame(day) {
  const seed = `daily-${day}`;
  return { width: 4, height: 4, depth: 0, rush: false, style: "uniform", seed, id: seed, counts: false, linked: false, day };
}

/** @param {string} day @returns {DailyResult | null} */
export function dailyResult(day) {
  return browserStore.get(`daily.${day}`, null);
}

/** @returns {DailyStatus} */
export function dailyStatus() {
  const now = new Date();
  const today = dayOf(now);
  const solved = browserStore.get("dailyDays", {});
  return { today, begun: Boolean(findBegun(dailyGame(today).id)), solved: today in solved, streak: streakOf(solved, now) };
}

/** @param {string} day the puzzle's, which may be over by now @param {Progress} attempt @param {string} replay */
export function keepDailyResult(day, attempt, replay) {
  browserStore.expire("daily.", RESULTS_KEPT_DAYS);
  browserStore.set("dailyDays", { [day]: zoneOf(new Date()), ...browserStore.get("dailyDays", {}) });
  if (!dailyResult(day)) browserStore.set(`daily.${day}`, { ...attempt, replay, savedAt: Date.now() });
}

/** For the solved puzzle on show. Without an answer, it is asked for again when the result is next opened. @param {State} state @param {Loop} loop */
export async function findDailyPar(state, loop) {
  const { game, row } = state;
  const result = game.day && dailyResult(game.day);
  if (!result || result.par) return;
  state.seekingPar = true;
  const par = await fetchSoloPar({ ...game, tiles: row[0] }, result.letters).catch(() => null);
  if (par?.state === "found") browserStore.set(`daily.${game.day}`, { ...result, par: par.moves });
  loop.dispatch({ type: "par" });
}
