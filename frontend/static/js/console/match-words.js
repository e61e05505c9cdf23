// What the host is told of a match: what comes next, how it ended, and what a void or a removal does to it.

import { stageName } from "../ui/bracket.js";
import { formatTime } from "../ui/format.js";
import { formatOf } from "../ui/match-formats.js";
import { isVoided } from "../ui/rounds.js";
import { aboutWinners, isolate, seedName } from "../ui/scores.js";
import { bestTeams, TEAMS_LEAD, TEAMS_WON } from "../ui/teams.js";
import { listWithAnd, sentences, t } from "../words.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { State } from "./state.js" */

const MOST_IN_KNOCKOUT = 64;
const START_STAGE = ["console.knockout.startFinal", "console.knockout.startSemiFinals", "console.knockout.startQuarterFinals"];
const LEADS = { single: "console.match.leads.single", pair: "console.match.leads.pair", crowd: "console.match.leads.crowd" };

/** The knockout that the next round goes on with. @param {RoomInfo} info */
function bracketUnderWay({ match }) {
  return match?.rounds && !match.over ? match.bracket : undefined;
}

/** The words of the button that starts a knockout's next round, or "". @param {RoomInfo} info */
export function startText(info) {
  if (!info.settings.knockout) return "";
  const bracket = bracketUnderWay(info);
  if (!bracket) return t("console.knockout.start");
  const toCome = bracket.stages.length - 1 - bracket.stage;
  if (bracket.stages[bracket.stage].some(({ wins }) => wins[0] + wins[1] > 0)) return t(toCome ? "console.knockout.goOn" : "console.knockout.goOnFinal");
  return t(START_STAGE[toCome] ?? "console.knockout.startLast", { count: 2 ** (toCome + 1) });
}

/** Why no knockout can be drawn, or "". @param {RoomState} room @param {RoomInfo} info */
export function fieldProblem({ connected }, info) {
  if (!info.settings.knockout || bracketUnderWay(info) || (connected >= 2 && connected <= MOST_IN_KNOCKOUT)) return "";
  return t("console.knockout.field", { count: MOST_IN_KNOCKOUT });
}

/** Names those whose duel is next and who would miss it, or is "". @param {RoomState} room @param {RoomInfo} info */
export function missingDuellists({ racers }, info) {
  const bracket = bracketUnderWay(info);
  if (!bracket) return "";
  const names = (info.duels ?? []).flat().filter((id) => !racers.get(id)?.connected).map((id) => isolate(seedName(bracket, id)));
  return names.length > 0 ? t("console.knockout.missing", { count: names.length, names: listWithAnd(names) }) : "";
}

/** What the round that is on, or the next, is to a match that ends by itself, or "". @param {RoomInfo} info */
export function matchStage(info) {
  const { settings, match, phase } = info;
  const format = formatOf(settings);
  if (format === "knockout") return match?.bracket && (match.rounds || phase === "racing") ? stageName(match.bracket) : t("format.knockout.name");
  if (format === "ao5") return t("console.match.ofFive", { round: (match?.rounds ?? 0) + 1 });
  return format === "firstTo" ? t("format.firstTo.name", { count: settings.firstTo }) : "";
}

/** The news between rounds, where the round's winner is not it, or "". @param {RoomState} room @param {RoomInfo} info */
export function matchNews(room, info) {
  const { match, race } = info;
  if (isVoided(info)) return "";
  if (match && !match.rounds) return t("console.match.ready");
  if (info.teams) return aboutBestTeams(TEAMS_LEAD, room) || t("wall.teams.level");
  if (race?.goal) return t((race.together ?? 0) >= race.goal ? "console.goal.reached" : "console.goal.missed", { boards: race.together ?? 0, count: race.goal });
  const left = info.duels?.length;
  if (!match?.bracket || !left) return "";
  const [duel] = match.bracket.stages[match.bracket.stage].filter(({ winner }) => !winner);
  const [first, second] = duel.racers.map((id) => isolate(room.racers.get(id)?.name ?? t("bracket.gone")));
  if (left > 1) return t("console.knockout.duelsNext", { count: left });
  return t(duel.wins[0] + duel.wins[1] > 0 ? "console.knockout.score" : "console.knockout.meets", { first, second, firstWins: duel.wins[0], secondWins: duel.wins[1] });
}

/** It is "" until a team has scored. @param {typeof TEAMS_WON} ids @param {RoomState} room */
function aboutBestTeams(ids, { teams }) {
  const best = bestTeams(teams);
  return best.length > 0 ? aboutWinners(ids, best) : "";
}

/** Who leads a first to N, or "". @param {RoomState} room @param {RoomInfo} info */
export function leadText(room, { settings }) {
  const standings = room.standings();
  const wins = formatOf(settings) === "firstTo" && standings[0]?.wins;
  return wins ? aboutWinners(LEADS, standings.filter((racer) => racer.wins === wins), { wins, needed: settings.firstTo }) : "";
}

/** How a format other than points ended. @param {State} state @param {RoomInfo} info @returns {{title: string, words?: string} | null} */
export function ending({ room, report, lessonShown }, info) {
  const format = formatOf(info.settings);
  if (format === "points") return null;
  if (format === "together") {
    const rushes = (!lessonShown && report?.rounds.filter(({ round, goal }) => goal && info.planRounds?.includes(round))) || [];
    const reached = rushes.filter(({ goal = 0, together = 0 }) => together >= goal).length;
    return { title: matchNews(room, info) || t("round.wasLast"), words: rushes.length > 1 ? t("console.goal.inAll", { reached, count: rushes.length }) : "" };
  }
  if (format === "teams") return { title: aboutBestTeams(TEAMS_WON, room) || t("round.wasLast") };
  const champion = room.racers.get(info.champion ?? 0);
  if (!champion) return { title: t("console.match.noChampion") };
  return { title: t("console.champions.single", { names: isolate(champion.name) }), words: champion.averageMs ? t("console.match.average", { time: formatTime(champion.averageMs) }) : "" };
}

/** What voiding a finished round does to the match, or "". @param {State} state @param {number} round */
export function aboutVoid({ room: { info }, report }, round) {
  if (!info?.match?.rounds || !report) return "";
  // Homework is no part of a match, but a room's own open rounds are.
  const played = report.rounds.filter(({ voided, closedAt }) => !voided && (!closedAt || info.settings.openSeconds)).map((each) => each.round).slice(-info.match.rounds);
  if (!played.includes(round) || round <= (info.roundsBefore ?? 0)) return "";
  const format = formatOf(info.settings);
  if (format !== "knockout") return t(format === "teams" ? "console.teams.void" : format === "ao5" ? "console.match.voidTime" : "console.match.voidWin");
  if (played.length === 1) return t("console.knockout.voidOnly");
  return t(round === played.at(-1) ? "console.knockout.voidLast" : "console.knockout.voidEarlier");
}

/** What a racer's loss of its seat does to the match, or "". @param {RoomInfo} info @param {Racer} racer @param {boolean} [keepsSeat] whether the seat waits for it */
export function aboutLeaving({ match, champion }, { id, team, wins }, keepsSeat) {
  if (!match?.bracket) return team && match?.rounds ? t("console.teams.leaves") : wins ? t("console.match.winsGo") : "";
  if (id === champion) return t("console.knockout.titlePasses");
  const duels = match.bracket.stages.flat().filter(({ racers }) => racers.includes(id));
  const stillIn = !match.over && duels.length > 0 && duels.every(({ winner }) => !winner || winner === id);
  return stillIn ? sentences(t("console.knockout.walkover"), keepsSeat && t("console.knockout.unlessBack")) : "";
}
