// Where this racer stands in the room's match, in a headline and a few words.

import { stageName } from "../ui/bracket.js";
import { formatTime } from "../ui/format.js";
import { formatOf } from "../ui/match-formats.js";
import { matchPointText } from "../ui/match-scores.js";
import { isVoided, nextRules, roundIsOn } from "../ui/rounds.js";
import { aboutWinners, isolate, seedName } from "../ui/scores.js";
import { bestTeams, teamName, TEAMS_WON } from "../ui/teams.js";
import { facts, sentences, t } from "../words.js";
import { ownDuel, reasonText } from "./knockout.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} News
 * @property {string} title
 * @property {string} [text]
 * @property {string} [call] for the countdown
 * @property {boolean} [ended] whether it tells of the end
 * @property {boolean} [won]
 * @property {number} [progress] towards a goal, from 0 to 1
 */

/** Null where there is no match, or the round that is on is no part of it. @param {State} state @param {RoomInfo} info @returns {News | null} */
export function matchNews(state, info) {
  const { room } = state;
  const { match, race, settings } = info;
  const format = formatOf(settings);
  if (!match || (roundIsOn(info) && !race?.inMatch)) return goalNews(room, info);
  if (format === "teams") return teamNews(room, info);
  const news = format === "knockout" ? knockoutNews(state, info) : format === "ao5" ? averageNews(room, info) : firstToNews(room, info);
  return match.over ? { ...championNews(room, info), text: news.text, ended: true } : news;
}

/** Whether the next round begins a new match. Teams end with the plan. @param {RoomInfo} info */
export function matchHasEnded({ match, teams, final }) {
  return Boolean(teams ? final && match?.rounds : match?.over);
}

/** @param {RoomState} room @param {RoomInfo} info */
function championNews(room, { champion, match }) {
  if (champion === room.you) return { title: t("room.results.champion"), won: true };
  const name = champion && (room.racers.get(champion)?.name ?? (match?.bracket && seedName(match.bracket, champion)));
  return { title: name ? t("room.match.champion", { name: isolate(name) }) : t(champion ? "match.over" : "match.noChampion") };
}

/** @param {RoomState} room @param {RoomInfo} info @returns {News} */
function firstToNews(room, info) {
  const title = t("format.firstTo.name", { count: info.settings.firstTo });
  const point = matchPointText(info, [...room.racers.values()]);
  return { title, text: info.match?.rounds ? point : t("format.firstTo.rule", { count: info.settings.firstTo }), call: point || title };
}

/** @param {RoomState} room @param {RoomInfo} info @returns {News} */
function averageNews({ me }, info) {
  const { rounds = 0, over } = info.match ?? {};
  const call = t("room.match.solve", { round: rounds + 1 });
  const average = me?.averageMs ? t("room.match.average", { time: formatTime(me.averageMs) }) : t("room.match.noAverage");
  const on = roundIsOn(info);
  return { title: facts(t("format.ao5.name"), on && call), text: over ? average : rounds || on ? "" : t("format.ao5.rule"), call };
}

/** @param {State} state @param {RoomInfo} info @returns {News} */
function knockoutNews({ room, run }, info) {
  const { bracket, over } = info.match ?? {};
  const count = info.settings.firstTo || 1;
  if (!bracket) return { title: t("format.knockout.name"), text: t("format.knockout.rule", { count }) };
  const on = roundIsOn(info);
  const duel = ownDuel(room);
  /** @param {string} title @param {string | false} [reason] */
  const forFun = (title, reason) => ({ title, text: sentences(reason, !over && t("room.knockout.forFun")), call: t("room.knockout.justForFun") });
  if (!duel) return forFun(t("room.knockout.late"));
  const { name, own, theirs, stage, winner } = duel;
  // Whoever raced has the reason on the board.
  if (winner) return forFun(t(duel.gone ? "room.knockout.outNow" : "room.knockout.out", { name }), !on && (!run || duel.by === "walkover") && reasonText(duel, winner === room.you));
  if (stage > bracket.stage) {
    const bye = bracket.stages[bracket.stage].some(({ by, winner }) => by === "bye" && winner === room.you);
    return forFun(t(bye ? "room.knockout.bye" : "room.knockout.through", { stage: stageName(bracket, stage) }));
  }
  const call = t("room.knockout.against", { stage: stageName(bracket), name });
  const absent = on && room.racers.get(duel.other)?.state === "waiting";
  const text = sentences(count > 1 && t("room.knockout.score", { count, name, own, theirs }), absent && t("room.knockout.absent", { name }));
  return { title: on ? call : t("room.knockout.next", { stage: stageName(bracket), name }), text, call };
}

/** @param {RoomState} room @param {RoomInfo} info @returns {News} */
function teamNews({ me, teams }, info) {
  const call = me?.team ? t("room.match.yourTeam", { team: teamName(me.team) }) : "";
  if (!matchHasEnded(info)) return { title: "", call };
  const winners = bestTeams(teams);
  const won = winners.some(({ team }) => team === me?.team);
  const title = winners.length === 0 ? t("room.match.noTeamWon") : won && winners.length === 1 ? t("room.match.ownTeamWon") : aboutWinners(TEAMS_WON, winners);
  return { title, ended: true, won };
}

/** @param {RoomState} room @param {RoomInfo} info @returns {News | null} */
function goalNews(room, info) {
  const { race, phase, settings } = info;
  const on = roundIsOn(info);
  const told = on || (phase === "results" && race?.goal && settings.goal && !isVoided(info));
  const goal = told ? race?.goal : nextRules(info).rush && settings.goal;
  if (!goal) return null;
  const call = t("room.match.goal", { count: goal });
  if (!told || phase === "countdown") return { title: call, call, progress: 0 };
  const boards = (on ? room.tally?.boards : race?.together) ?? 0;
  const reached = boards >= goal;
  const title = t(reached ? "room.match.goalReached" : "room.match.goalSoFar", { count: goal, boards });
  const text = on ? "" : sentences(!reached && t("room.match.goalShort", { count: goal - boards }), settings.goal !== goal && t("room.match.nextGoal", { count: settings.goal }));
  return { title, text, progress: Math.min(1, boards / goal), ended: !on, won: reached && !on };
}
