// Keeps the host's report, and the par of the round on show, fresh.

import { fetchPar } from "../net/api.js";
import { parseAnswer } from "../net/parse.js";
import { page } from "../page.js";
import { roundIsOn } from "../ui/rounds.js";
import { hostRequest } from "./session.js";
import { isHosting } from "./state.js";

/** @import { Loop, State } from "./state.js" */

const RETRY_MS = 3000;
const SETTLE_MS = 100;

/** Fetches the report if anything that it holds may have changed, one request at a time. @param {State} state @param {Loop} loop */
export function refreshReport(state, loop) {
  const { info, racers } = state.room;
  if (!info || !isHosting(state) || state.fetchingReport) return;
  const finished = info.round - Number(roundIsOn(info));
  if (finished === 0) return;
  const key = JSON.stringify([finished, info.voided, info.namesVersion, info.settings.standingsBy, info.host?.roster, [...racers.values()].map(({ name }) => name)]);
  if (key === state.reportKey) return;
  state.fetchingReport = true;
  hostRequest(state, "/results")
    .then(parseAnswer)
    .catch(() => null)
    .then((report) => loop.dispatch({ type: "report", report, key }));
}

/** @param {State} state @param {RoomReport | null} report null if it did not come @param {string} key @param {Loop} loop */
export function takeReport(state, report, key, loop) {
  if (report) [state.report, state.reportKey] = [report, key];
  loop.later(report ? SETTLE_MS : RETRY_MS, { type: "reportSettled" });
}

/** @param {State} state @param {Loop} loop */
export function findPar({ sheet: round, pars }, loop) {
  if (round === 0 || pars.has(round)) return;
  pars.set(round, { coming: true });
  fetchPar(page.code, round).then((par) => loop.dispatch({ type: "par", round, moves: par?.moves }));
}
