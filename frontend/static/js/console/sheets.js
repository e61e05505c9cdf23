// The standings, or one round's results, with all that the host should know about them.

import { page, shareUrl, siteUrl } from "../page.js";
import { bracketView, stageReached } from "../ui/bracket.js";
import { el } from "../ui/dom.js";
import { ask, askToCopy, copyLink } from "../ui/messages.js";
import { formatDeadline } from "../ui/open-rounds.js";
import { aboutRounds, describeRules, numbered } from "../ui/rounds.js";
import { flagText, isolate } from "../ui/scores.js";
import { knockoutTable, matchTable, resultsTable, standingsTable } from "../ui/tables.js";
import { TeamBars, teamEmblem } from "../ui/teams.js";
import { list, sentences, t, tNodes } from "../words.js";
import { aboutVoid } from "./match-words.js";
import { command } from "./session.js";
import { hintsText, rushText, totals } from "./totals.js";

/** @import { State } from "./state.js" */

/** What numbers a round within the report's lesson. @param {State} state @param {RoomReport} report @returns {import("../ui/rounds.js").Numbering} */
export function numberingOf({ room }, { rounds, missing = [] }) {
  const first = Math.min(rounds[0]?.round ?? Infinity, ...missing);
  return { round: first, roundsBefore: first - 1, homeworkRounds: room.info?.homeworkRounds };
}

/** @param {State} state @param {RoomReport} report */
export function overallSheet({ room }, report) {
  const { standings, standingsBy, rounds, absent } = report;
  const racers = standings.map(({ racer, place, ...scores }) => ({ id: racer, standing: place, times: room.racers.get(racer)?.times, ...scores }));
  const byMatch = room.info && matchStandings(room.info, report, racers);
  /** @param {number} id */
  const mark = (id) => {
    const team = room.racers.get(id)?.team;
    return team ? teamEmblem(team) : null;
  };
  const counted = rounds.filter(({ voided }) => !voided);
  const results = counted.flatMap((round) => round.results);
  const { boards } = totals(results);
  return [
    classLine(boards > 0 && t("console.totals.rushBoards", { count: boards }), hintsText(results)),
    counted.length > 0 ? (byMatch ?? standingsTable(racers, { ...room.info?.settings, standingsBy }, { mark })) : el("p", { class: "notice" }, t("console.sheet.noneCounts")),
    !byMatch && el("p", { class: "soft small" }, sentences(t("standings.pointsRule"), standingsBy === "points" && counted.some(({ rush }) => !rush) && t("console.sheet.totalTime"))),
    absentees(t("console.sheet.neverJoined"), absent),
  ];
}

/** The table of a match that ranks racers by something other than points, or null. @param {RoomInfo} info @param {RoomReport} report @param {Pick<Racer, "id" | "name">[]} racers */
function matchStandings(info, { match, champion, teams }, racers) {
  if (!match?.rounds || teams) return null;
  const { bracket } = match;
  if (!bracket) return matchTable(racers, { ...info, match }, {});
  return knockoutTable(racers, (id) => stageReached(bracket, id, champion) || "–", Boolean(match.over));
}

/** The teams' scores or the bracket, for paper. @param {RoomReport} report */
export function matchSheet({ match, teams }) {
  if (!match?.rounds) return null;
  if (match.bracket) return el("section", {}, el("h2", {}, t("bracket.title")), bracketView(match.bracket));
  if (!teams) return null;
  const bars = new TeamBars();
  bars.draw(teams);
  return el("section", {}, el("h2", {}, t("team.title")), bars.element);
}

/** @param {State} state @param {RoomReport} report @param {RoundReport} round */
export function roundSheet(state, report, round) {
  const par = state.pars.get(round.round);
  const path = `r/${page.code}/replay/${round.round}`;
  const tools = el(
    "div",
    { class: "row wrap" },
    el("p", { class: "grow round-rules soft small" }, ...tNodes("console.sheet.rules", { rules: describeRules(round), seed: el("bdi", {}, round.seed) })),
    el("a", { class: "button small", href: siteUrl(path), target: "_blank" }, t("results.replay")),
    el("button", { class: "button small", onclick: () => shareReplay(state, path) }, t("console.share.button")),
    !round.voided && el("button", { class: "button small danger", onclick: () => voidRound(state, report, round.round) }, t("console.void.button")),
  );
  return [
    tools,
    round.voided && el("p", { class: "notice" }, t("console.sheet.void")),
    round.closedAt && el("p", { class: "soft small" }, t("console.sheet.wasOpen", { deadline: formatDeadline(round.closedAt) })),
    classLine(round.rush && rushText(round.results), round.goal ? t("console.goal.was", { count: round.goal }) : "", hintsText(round.results)),
    resultsTable(round.results, { par: par?.moves, parComing: par?.coming, voided: round.voided }),
    absentees(t(round.closedAt ? "console.sheet.notDone" : "console.sheet.absent"), round.absent),
    absentees(t("console.sheet.reran"), round.results.filter(({ runs = 1 }) => runs > 1).map(({ name }) => name)),
    flags(round.results),
  ];
}

/** Which rounds the report lacks, or "". @param {State} state */
export function missingText(state) {
  const { report } = state;
  return report?.missing ? aboutRounds({ round: "console.sheet.missing", homework: "console.sheet.missingHomework" }, numberingOf(state, report), report.missing) : "";
}

/** @param {(string | false | undefined)[]} parts */
function classLine(...parts) {
  return parts.some(Boolean) && el("p", { class: "class-line" }, sentences(...parts));
}

/** @param {Result[]} results */
function flags(results) {
  const items = results
    .filter(({ flags }) => flags?.length)
    .map((result) => el("li", {}, el("b", {}, t("console.sheet.flagged", { name: isolate(result.name) }), " "), flagText(result)));
  if (items.length === 0) return null;
  return el("div", { class: "flags" }, el("h3", {}, t("console.sheet.flags")), el("ul", { class: "plain-list" }, ...items), el("p", { class: "soft" }, t("console.sheet.flagsHelp")));
}

/** @param {string} label @param {string[]} names */
function absentees(label, names) {
  return names.length > 0 && el("p", { class: "small" }, el("b", {}, label, " "), list(names.map(isolate)));
}

/** @param {State} state @param {RoomReport} report @param {number} round */
async function voidRound(state, report, round) {
  const title = numbered({ round: "console.void.title", homework: "console.void.homeworkTitle" }, numberingOf(state, report), round);
  const words = sentences(t("console.void.text"), aboutVoid(state, round), state.room.info?.planRounds?.includes(round) && t("console.void.again"));
  if (await ask({ title, action: t("console.void.action"), danger: true }, el("p", { class: "soft" }, words))) command(state, { type: "void", round });
}

/** @param {State} state @param {string} path */
async function shareReplay(state, path) {
  const settings = state.room.info?.settings;
  const link = shareUrl(path);
  if (settings?.kind !== "classroom" || settings.shareReplays) return copyLink(link);
  const words = { title: t("console.share.title"), action: t("console.share.action"), link };
  if (await askToCopy(words, el("p", { class: "soft" }, t("console.share.text")))) command(state, { type: "settings", settings: { shareReplays: true } });
}
