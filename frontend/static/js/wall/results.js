// After a round: what it came to, beside the standings. That is its podium, or the bracket, the teams or the goal.
// After the last, the champions take the podium. A classroom sees only its leaders, and what it did together.

import { stageName } from "../ui/bracket.js";
import { confetti } from "../ui/confetti.js";
import { byId, refill, setText } from "../ui/dom.js";
import { leadingResults, togetherText } from "../ui/leaders.js";
import { championFormat, hasEnded } from "../ui/match-formats.js";
import { matchPointText } from "../ui/match-scores.js";
import { announce } from "../ui/messages.js";
import { isVoided, nobodySolved, numbered, roundInLesson, roundNumber, voidedTitle } from "../ui/rounds.js";
import { aboutWinners, helpText, isolate, overallMedallists, roundMedallists, seedName } from "../ui/scores.js";
import { podium } from "../ui/tables.js";
import { bestTeams, TeamBars, TEAMS_LEAD, TEAMS_WON } from "../ui/teams.js";
import { listWithAnd, sentences, t } from "../words.js";
import { drawBracket } from "./fitted-bracket.js";
import { scoreLine } from "./match.js";
import { matchScore, rankedStandings, Standings } from "./standings.js";
import { allResults, allStandings } from "./state.js";

/** @import { Medallist } from "../ui/scores.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Outcome
 * @property {string} title
 * @property {string} [note]
 * @property {boolean} cheered whether it earns confetti
 * @property {Medallist[]} [medallists]
 * @property {Bracket} [bracket]
 * @property {Team[]} [teams]
 * @property {{boards: number, count: number}} [goal]
 */

const LONG_TITLE = 36;
/** A winning team with more members is not listed by name. */
const MOST_NAMED = 16;
const WON = { single: "wall.won.single", pair: "wall.won.pair", crowd: "wall.won.crowd" };
const WON_HOMEWORK = { single: "wall.wonHomework.single", pair: "wall.wonHomework.pair", crowd: "wall.wonHomework.crowd" };
const CHAMPIONS = { single: "wall.champions.single", pair: "wall.champions.pair", crowd: "wall.champions.crowd" };
/** @type {Record<string, string | undefined>} */
const ENDED_BY = { limit: "verdict.ended.limit", closing: "wall.endedBy.closing", host: "verdict.ended.host" };

export class ResultsScene {
  #standings;
  #teams = new TeamBars();
  /** Which winners have had their confetti, so that a new name brings no more. */
  #cheered = "";

  /** @param {import("./state.js").Loop} loop */
  constructor(loop) {
    this.#standings = new Standings(loop);
    byId("results-teams").append(this.#teams.element);
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room, holding } = state;
    const hasChampion = Boolean(championFormat(info.settings));
    const final = hasEnded(info) && !holding && (!hasChampion || Boolean(info.race?.inMatch));
    const { title, note = "", cheered, medallists = [], bracket, teams, goal } = outcomeOf(state, info, final);
    const shows = bracket ? "bracket" : teams ? "teams" : goal ? "goal" : "podium";

    refill(byId("results-title"), title, () => {
      announce(title);
      return [title];
    });
    byId("results-title").classList.toggle("long", title.length > LONG_TITLE);
    setText(byId("results-note"), note);
    setText(byId("results-together"), bracket || (goal && !final) ? "" : scoreLine(info, room.standings()) || together(state, info, final && !hasChampion));
    const occasion = String([info.round, final]);
    if (cheered && occasion !== this.#cheered) {
      this.#cheered = occasion;
      confetti();
    }
    byId("results").dataset.shows = shows;
    byId("results").classList.toggle("final", final);
    byId("trophy").hidden = !(cheered && (goal || (final && (teams || info.champion))));
    // The champions are not given away early.
    byId("overall").classList.toggle("withheld", hasEnded(info) && holding);
    this.#standings.draw(state, info);

    refill(byId("podium"), medallists, () => [medallists.length > 0 && podium(medallists, allStandings(state) ?? room.racers.values())]);
    for (const part of ["bracket", "teams", "goal"]) byId(`results-${part}`).hidden = part !== shows;
    this.#teams.draw(teams ?? [], { gains: true });
    if (bracket) drawBracket(byId("results-bracket"), bracket, info.champion);
    setText(byId("results-goal-count"), !goal ? "" : goal.boards < goal.count ? t("together.ofGoal", goal) : t("score.boards", { count: goal.boards }));
    byId("results-goal").style.setProperty("--progress", goal ? Math.min(1, goal.boards / goal.count).toFixed(3) : "0");
  }
}

/** @param {State} state @param {RoomInfo} info @param {boolean} final @returns {Outcome} */
function outcomeOf(state, info, final) {
  const { race, match, teams, settings } = info;
  if (race?.inMatch && match?.bracket) return knockoutOutcome(info, match.bracket);
  if (race?.inMatch && match?.rounds && teams) return teamsOutcome(state, info, teams, final);
  if (race?.goal && !isVoided(info) && !(final && championFormat(settings))) return goalOutcome(race.together ?? 0, race.goal);
  return final ? finalOutcome(state, info) : roundOutcome(state, info);
}

/** @param {RoomInfo} info @param {Bracket} bracket @returns {Outcome} */
function knockoutOutcome(info, bracket) {
  const { champion, duels = [], match } = info;
  if (champion) return { bracket, cheered: true, title: aboutWinners(CHAMPIONS, [{ name: seedName(bracket, champion) }]) };
  const [first, second] = duels.length === 1 ? duels[0].map((id) => isolate(seedName(bracket, id))) : [];
  const title = match?.over ? t("match.noChampion") : t("wall.match.nextStage", { stage: stageName(bracket) });
  return { bracket, cheered: false, title, note: isVoided(info) ? voidedTitle(info) : first && t("wall.match.pairing", { first, second }) };
}

/** @param {State} state @param {RoomInfo} info @param {Team[]} teams @param {boolean} final @returns {Outcome} */
function teamsOutcome(state, info, teams, final) {
  const best = bestTeams(teams);
  const title = best.length > 0 ? aboutWinners(final ? TEAMS_WON : TEAMS_LEAD, best) : t("wall.teams.level");
  const members = (allStandings(state) ?? []).filter(({ team }) => best.length === 1 && team === best[0].team).map(({ name }) => name);
  const named = final && members.length <= MOST_NAMED && listWithAnd(members.sort((a, b) => a.localeCompare(b)).map(isolate));
  const rule = t(info.race?.rush ? "wall.teams.byBoards" : "wall.teams.byPoints");
  return { teams, title, note: named || (isVoided(info) ? voidedTitle(info) : rule), cheered: best.length > 0 && (final || !isVoided(info)) };
}

/** @param {number} boards @param {number} count the goal @returns {Outcome} */
function goalOutcome(boards, count) {
  const goal = { boards, count };
  if (boards < count) return { goal, cheered: false, title: t("wall.goal.missed", { count: count - boards }) };
  return { goal, cheered: true, title: t("wall.goal.reached"), note: t("wall.rush.target", { count }) };
}

/** @param {State} state @param {RoomInfo} info @returns {Outcome} */
function finalOutcome(state, info) {
  const standings = allStandings(state);
  const medallists = overallPodium(state, info);
  const hasChampion = championFormat(info.settings);
  const winners = hasChampion ? (standings ?? []).filter(({ id }) => id === info.champion) : medallists.filter(({ place }) => place === 1);
  const title = winners.length > 0 ? aboutWinners(CHAMPIONS, winners) : t(!standings ? "standings.final" : hasChampion ? "match.noChampion" : "round.wasLast");
  return { medallists, title, cheered: winners.length > 0 };
}

/** @param {State} state @param {RoomInfo} info @returns {Outcome} */
function roundOutcome(state, info) {
  const { results } = state.room;
  if (isVoided(info)) {
    const medallists = overallPodium(state, info);
    return { medallists, title: voidedTitle(info), note: medallists.length > 0 ? t("wall.leadersInstead") : "", cheered: false };
  }
  const medallists = roundPodium(state, info);
  const winners = medallists.filter(({ place }) => place === 1);
  const round = roundNumber(info);
  const title = winners.length > 0
    ? aboutWinners(info.race?.open && info.settings.kind === "classroom" ? WON_HOMEWORK : WON, winners, { round })
    : results.some(({ solved }) => solved) ? numbered({ round: "wall.over", homework: "wall.homeworkOver" }, info) : nobodySolved(info);
  const note = roundNote(info, results, medallists.length);
  return { medallists, title, note: sentences(note && t(note), matchPointText(info, allStandings(state) ?? [])), cheered: winners.length > 0 };
}

/** @param {State} state @param {RoomInfo} info */
function overallPodium(state, info) {
  const listed = rankedStandings(info, allStandings(state) ?? []);
  const scores = new Map(listed.map((racer) => [racer.id, matchScore(racer, info)]));
  return overallMedallists(listed, info.settings.standingsBy).map((medallist) => ({ ...medallist, detail: scores.get(medallist.id) ?? "" }));
}

/** @param {State} state @param {RoomInfo} info */
function roundPodium(state, { settings, race }) {
  const results = allResults(state) ?? state.room.results;
  const shown = settings.kind === "classroom" ? leadingResults(results) : results;
  return roundMedallists(shown, race?.winBy ?? "time").map((medallist) => {
    // A step has one line of detail, which must hold for all who share it.
    const [help, ...others] = shown.filter(({ place }) => place === medallist.place).map(helpText);
    return help && others.every((other) => other === help) ? { ...medallist, detail: `${medallist.detail}\n${help}` } : medallist;
  });
}

/**
 * Why equal counts of boards stand on different steps, or else how the round ended. A rush is meant to run out of time.
 * @param {RoomInfo} info @param {Result[]} results @param {number} medallists how many
 */
function roundNote({ race, settings }, results, medallists) {
  const tied = results.slice(1, medallists).some(({ boards, place }, i) => boards && boards === results[i].boards && place !== results[i].place);
  if (tied) return "results.rushNote";
  if (race?.endedBy === "host" && settings.kind === "classroom") return "verdict.ended.teacher";
  return (race?.rush || race?.open) && race.endedBy === "limit" ? undefined : ENDED_BY[race?.endedBy ?? ""];
}

/** After the last round it is of all the lesson's rounds, if this wall has seen them all. @param {State} state @param {RoomInfo} info @param {boolean} final */
function together(state, info, final) {
  const { settings, race, round, voided = [] } = info;
  if (settings.kind !== "classroom" && !race?.rush) return "";
  const counted = Array.from({ length: roundInLesson(info) }, (_, i) => round - i).filter((number) => !voided.includes(number));
  const counts = counted.map((number) => state.boardsByRound.get(number) ?? NaN);
  const count = counts.reduce((sum, boards) => sum + boards, 0);
  if (final && counted.length > 1 && count > 1 && state.room.racerCount > 1) return t("together.allRounds", { count });
  return isVoided(info) ? "" : togetherText(allResults(state) ?? []);
}
