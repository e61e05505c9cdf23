// A round's results and the overall standings, as tables and as a podium.

import { leftToRight } from "../bidi.js";
import { sentences, t } from "../words.js";
import { avatar, nameTag, placeTile } from "./badges.js";
import { el } from "./dom.js";
import { formatTenths, formatTime, formatTps } from "./format.js";
import { fiveTimes } from "./match-scores.js";
import { NameFitter } from "./name-fitter.js";
import { flagText, hasSolved, helpText } from "./scores.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {Pick<Settings, "standingsBy" | "teams" | "goal">} Scoring */

/** A time is within this of the racer's own measure, unless their connection broke. */
const USUAL_DELAY_MS = 500;
/** A step that more racers share has only their number, since naming a few would favour them. */
const MOST_ON_A_STEP = 3;

/**
 * @param {Result[]} results
 * @param {object} [options]
 * @param {number} [options.you]
 * @param {number} [options.par] the length of the shortest solution
 * @param {boolean} [options.parComing] whether the server is still searching for that
 * @param {boolean} [options.voided] a voided round has no points and no medals
 * @param {Iterable<{name: string}>} [options.others] racers who are not listed, for whom a shortened name must not be taken
 * @param {boolean} [options.plain] leaves out what needs explaining: par, TPS, points, and what a connection did
 */
export function resultsTable(results, { you, par, parComing, voided, others = [], plain } = {}) {
  const rush = results.some(({ boards }) => boards !== undefined);
  const showsTps = !plain && !rush;
  const columns = [
    { heading: t(rush ? "results.boards" : "gauge.time"), cell: (/** @type {Result} */ result) => (rush ? rushOutcome : outcome)(plain ? unremarked(result) : result) },
    { heading: t("gauge.moves"), cell: (/** @type {Result} */ result) => movesAgainst(result, plain ? 0 : par) },
    ...(showsTps ? [{ heading: t("gauge.tps"), cell: tps }] : []),
    ...(plain || voided ? [] : [{ heading: t("results.pointsShort"), cell: pointsEarned }]),
  ];
  const rows = results.map((result) => {
    const mine = result.racer === you;
    const help = helpText(result);
    const name = [nameTag(result, mine), help ? el("small", { class: "under help" }, help) : null];
    return row(mine, placeTile(result.place, result.solved && !voided), name, columns.map(({ cell }) => cell(result)));
  });
  const caption = sentences(
    rush && t("results.rushNote"),
    showsTps && (par ? t("results.parNote", { count: par }) : parComing && t("results.parComing")),
    showsTps && t("results.tpsNote"),
    results.some(({ headStart }) => headStart) && t("results.headStartNote"),
    results.some(({ claimed }) => claimed) && t("results.claimedNote"),
    results.filter(({ solved }) => !solved).length > 1 && t("results.unfinishedNote"),
    !plain && results.some(offlineMs) && t("results.offlineNote"),
    !plain && results.some(({ outage, reconnected }) => outage || reconnected) && t("results.brokeNote"),
  );
  return fitted(table(t("results.title"), columns.map(({ heading }) => heading), rows, caption), [...results, ...others]);
}

/** @param {Result} result @returns {Result} */
function unremarked(result) {
  return { ...result, outage: false, reconnected: false, flags: [] };
}

/** Par is of the whole scramble, so it says nothing of a run with a head start. @param {Result} result @param {number} [par] */
function movesAgainst({ moves, solved, headStart }, par) {
  return el("span", {}, moves, par && solved && !headStart ? el("small", { class: moves <= par && "par" }, ` ${overPar(moves - par)}`) : null);
}

/** @param {Result} result */
function tps({ solved, moves, ms }) {
  return solved ? formatTps(moves, ms) : "–";
}

/** @param {Result} result */
function pointsEarned({ points }) {
  return points ? leftToRight(`+${points}`) : "–";
}

/** @param {number} extra */
function overPar(extra) {
  return extra > 0 ? leftToRight(`+${extra}`) : t("results.par");
}

/** How much longer the racer's own outage made the time, or 0. @param {Result} result */
function offlineMs({ solved, reconnected, ms, clientMs = ms }) {
  return solved && reconnected && ms - clientMs > USUAL_DELAY_MS ? ms - clientMs : 0;
}

/** @param {Result} result */
function outcome(result) {
  const { solved, ms, gaveUp, home } = result;
  const extraMs = offlineMs(result);
  const note = extraMs ? t("results.offline", { seconds: formatTenths(extraMs / 1000) }) : !solved && home && t("score.tilesHome", { count: home });
  const main = solved ? el("b", {}, formatTime(ms)) : el("small", {}, t(gaveUp ? "score.gaveUp" : "score.unfinished"));
  return el("span", {}, ...marks(result), main, note ? el("small", { class: "under" }, note) : null);
}

/** @param {Result} result */
function rushOutcome(result) {
  const { boards, ms } = result;
  if (!boards) return outcome(result);
  return el("span", {}, ...marks(result), el("b", {}, boards), el("small", { class: "under" }, t("results.lastSolve", { time: formatTime(ms) })));
}

/** @param {Result} result */
function marks(result) {
  const { outage, reconnected, flags = [] } = result;
  /** @param {string} sign @param {string} title */
  const mark = (sign, title) => el("span", { class: "badge", role: "img", title, "aria-label": title }, sign);
  const broke = outage ? t("results.outage") : reconnected && t("results.reconnected");
  return [broke && mark("↻", broke), flags.length > 0 && mark("⚑", flagText(result))];
}

/**
 * What the standings decide. With teams or a goal, that is no winner.
 * @param {Scoring} scoring @param {boolean} [timed] whether the total time can break a tie
 */
export function standingsRule({ standingsBy, teams, goal }, timed = true) {
  if (teams || goal) return standingsBy === "time" ? "" : t("standings.own");
  return t(standingsBy === "time" ? "standings.byTime" : timed ? "standings.byPoints" : "standings.byPointsAlone");
}

/**
 * @param {Pick<Racer, "id" | "name" | "bot" | "points" | "totalMs" | "standing">[]} racers best first @param {Scoring} scoring
 * @param {{you?: number, note?: string, others?: Iterable<{name: string}>, plain?: boolean, mark?: (id: number) => Child}} options
 *   `plain` leaves out a time that only breaks ties, and `mark` goes before a name
 */
export function standingsTable(racers, scoring, { you, others = [], note, plain, mark }) {
  const byTime = scoring.standingsBy === "time";
  // A rush counts its whole limit for everyone, so after rushes alone the total time says nothing.
  const timed = byTime || (!plain && (racers.length === 1 || racers.some(({ totalMs }) => totalMs !== racers[0].totalMs)));
  const rows = racers.map((racer) =>
    row(racer.id === you, placeTile(racer.standing ?? 0, hasSolved(racer)), [mark?.(racer.id), nameTag(racer, racer.id === you)], [
      ...(timed ? [el(byTime ? "b" : "span", {}, formatTime(racer.totalMs ?? 0))] : []),
      el(byTime ? "span" : "b", {}, racer.points ?? 0),
    ]),
  );
  const headings = [...(timed ? [t("standings.totalTime")] : []), t("standings.points")];
  const caption = sentences(standingsRule(scoring, timed), note);
  return fitted(table(t("standings.title"), headings, rows, caption), [...racers, ...others]);
}

/**
 * The standings of a first to N, or of an average of five.
 * @param {Pick<Racer, "id" | "name" | "bot" | "points" | "standing" | "wins" | "times" | "averageMs">[]} racers best first @param {RoomInfo} info
 * @param {{you?: number, note?: string, others?: Iterable<{name: string}>}} options
 */
export function matchTable(racers, { settings, match }, { you, others = [], note }) {
  const averaged = settings.standingsBy === "ao5";
  const rows = racers.map((racer) => {
    const { id, standing = 0, wins = 0, points = 0, times = [], averageMs } = racer;
    const solves = times.filter(Boolean).length;
    const name = [nameTag(racer, id === you), averaged && el("small", { class: "five-times" }, ...fiveTimes(times))];
    const cells = averaged ? [el("b", {}, !match?.over ? solves : averageMs ? formatTime(averageMs) : "–")] : [points, el("b", {}, wins)];
    return row(id === you, placeTile(standing, (averaged ? solves : wins) > 0), name, cells);
  });
  const headings = averaged ? [t(match?.over ? "standings.average" : "standings.solved")] : [t("standings.points"), t("standings.wins")];
  const rule = t(!averaged ? "standings.byWins" : match?.over ? "standings.byAverage" : "standings.bySolves");
  return fitted(table(t("standings.title"), headings, rows, sentences(rule, note)), [...racers, ...others]);
}

/** Has the element's names shortened to fit, once it is on the screen. @param {HTMLElement} element @param {{name: string}[]} racers */
function fitted(element, racers) {
  new NameFitter(element).fit(racers);
  return element;
}

/** A knockout's standings. @param {Pick<Racer, "id" | "name" | "bot" | "standing">[]} racers best first @param {(id: number) => string} reached @param {boolean} over */
export function knockoutTable(racers, reached, over) {
  const rows = racers.map((racer) => row(false, placeTile(racer.standing ?? 0, over), [nameTag(racer)], [el("b", {}, reached(racer.id))]));
  return fitted(table(t("standings.title"), [t("console.knockout.reached")], rows, t("console.knockout.byStage")), racers);
}

/** @param {boolean} mine @param {Child} place @param {Child[]} name @param {Child[]} cells */
function row(mine, place, name, cells) {
  return el(
    "tr",
    { class: mine && "mine" },
    el("td", { class: "text" }, place),
    el("th", { class: "text wide", scope: "row" }, ...name),
    ...cells.map((cell) => el("td", {}, cell)),
  );
}

/** @param {string} label @param {string[]} headings @param {HTMLElement[]} rows @param {string} caption */
function table(label, headings, rows, caption) {
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, el("span", { class: "unseen" }, t("gauge.place"))),
    el("th", { scope: "col", class: "text" }, t("results.racer")),
    ...headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  const parts = [caption ? el("caption", {}, caption) : null, el("thead", {}, head), el("tbody", {}, ...rows)];
  return el("div", { class: "table-scroll" }, el("table", { class: "table", "aria-label": label }, ...parts));
}

/**
 * A step for each of the first three places that somebody has. Its size follows font-size.
 * @param {import("./scores.js").Medallist[]} medallists from `roundMedallists` or `overallMedallists`
 * @param {Iterable<{name: string}>} [others] the room's racers, for whom a shortened name must not be taken
 */
export function podium(medallists, others = []) {
  const steps = [...new Set(medallists.map(({ place }) => place))].map((place) => {
    const sharing = medallists.filter((medallist) => medallist.place === place);
    const names = sharing.length > MOST_ON_A_STEP
      ? [el("b", {}, t("round.racers", { count: sharing.length }))]
      : [el("span", { class: "podium-faces" }, ...sharing.map(avatar)), ...sharing.map((medallist) => nameTag(medallist))];
    const step = el("span", { class: "podium-step", "data-place": place }, place);
    return el("li", { "data-place": place, class: sharing.length > 1 && "shared" }, ...names, el("span", { class: "soft" }, sharing[0].detail), step);
  });
  return fitted(el("ol", { class: "podium", "aria-label": t("results.podium") }, ...steps), [...medallists, ...others]);
}
