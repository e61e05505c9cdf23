// Keeps the report of one lesson, and the par of the round on show, fresh.

import { fetchPar } from "../net/api.js";
import { parseAnswer } from "../net/parse.js";
import { page } from "../page.js";
import { lastFinished, roundInLesson } from "../ui/rounds.js";
import { hostRequest } from "./session.js";
import { isHosting } from "./state.js";

/** @import { Loop, State } from "./state.js" */

const RETRY_MS = 3000;
const SETTLE_MS = 100;

/** Fetches the report if anything that it holds may have changed, one request at a time. @param {State} state @param {Loop} loop */
export function refreshReport(state, loop) {
  const { info, racers } = state.room;
  if (!info || !isHosting(state) || state.fetchingReport) return;
  const lesson = lessonOnShow(state);
  const finished = lastFinished(info);
  // Until a lesson's first round is over, the report says only when the room expires, whoever joins.
  const names = roundInLesson(info, finished) > 0 && [...racers.values()].map(({ name }) => name);
  const match = names && info.match && [info.match, info.champion, [...racers.values()].map(({ team }) => team)];
  const key = JSON.stringify([lesson, finished, info.voided, info.namesVersion, info.settings.standingsBy, info.host?.roster, info.open?.closesAt, names, match]);
  if (key === state.reportKey) return;
  state.fetchingReport = true;
  hostRequest(state, `/results?lesson=${state.lessonShown || "present"}`)
    .then(async (response) => ({ clockOffMs: Date.parse(response.headers.get("date") ?? "") - Date.now(), report: await parseAnswer(response) }))
    .catch(() => ({ report: null }))
    .then((answer) => loop.dispatch({ type: "report", ...answer, key, lesson }));
}

/** @param {State} state */
export function lessonOnShow({ lessonShown, room }) {
  return lessonShown || (room.info?.lesson ?? 1);
}

/** @param {State} state @param {number} lesson 0 for the present one */
export function showLesson(state, lesson) {
  state.lessonShown = lesson === state.room.info?.lesson ? 0 : lesson;
  state.sheet = 0;
  [state.report, state.reportKey] = [null, ""];
}

/** @param {State} state @param {{report: RoomReport | null, key: string, lesson: number, clockOffMs?: number}} answer with no report if it did not come @param {Loop} loop */
export function takeReport(state, { report, key, lesson, clockOffMs }, loop) {
  state.clockOffMs = clockOffMs || state.clockOffMs;
  if (report && lesson === lessonOnShow(state)) {
    const last = report.rounds.at(-1);
    // Nobody watched homework end, so its sheet comes first.
    if (last?.closedAt && !state.lessonShown && last.round !== state.report?.rounds.at(-1)?.round) state.sheet = last.round;
    [state.report, state.reportKey] = [report, key];
    if (state.lessonShown) state.sheet ||= report.rounds[0]?.round ?? 0;
  }
  loop.later(report ? SETTLE_MS : RETRY_MS, { type: "reportSettled" });
}

/** @param {State} state @param {Loop} loop */
export function findPar({ sheet: round, pars }, loop) {
  if (round === 0 || pars.has(round)) return;
  pars.set(round, { coming: true });
  fetchPar(page.code, round).then((par) => loop.dispatch({ type: "par", round, moves: par?.moves }));
}
