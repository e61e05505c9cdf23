// After a round: its podium beside the standings. After the last, the champions take the podium.
// A classroom sees only its leaders in both, and what it did together.

import { confetti } from "../ui/confetti.js";
import { byId, refill, setText } from "../ui/dom.js";
import { leadersOf, leadingResults, togetherText } from "../ui/leaders.js";
import { announce } from "../ui/messages.js";
import { isVoided, roundInLesson, voidedText } from "../ui/rounds.js";
import { aboutWinners, hasSolved, helpText, overallMedallists, roundMedallists, standingScore } from "../ui/scores.js";
import { podium, standingsRule } from "../ui/tables.js";
import { sentences, t } from "../words.js";
import { Leaderboard } from "./leaderboard.js";
import { allResults } from "./state.js";

/** @import { State } from "./state.js" */

const LONG_TITLE = 36;
const WON = { single: "wall.won.single", pair: "wall.won.pair", crowd: "wall.won.crowd" };
const WON_HOMEWORK = { single: "wall.wonHomework.single", pair: "wall.wonHomework.pair", crowd: "wall.wonHomework.crowd" };
const CHAMPIONS = { single: "wall.champions.single", pair: "wall.champions.pair", crowd: "wall.champions.crowd" };
/** @type {Record<string, string | undefined>} */
const ENDED_BY = { limit: "wall.endedBy.limit", closing: "wall.endedBy.closing", host: "wall.endedBy.host" };

export class ResultsScene {
  #standings = new Leaderboard(byId("standings"));
  /** Which winners have had their confetti, so that a new name brings no more. */
  #cheered = "";

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room, holding, whole } = state;
    const classroom = info.settings.kind === "classroom";
    const { standingsBy } = info.settings;
    const voided = isVoided(info);
    const final = Boolean(info.final) && !holding;
    const standings = room.racerCount <= room.racers.size ? room.standings() : whole.racers;
    const listed = classroom ? leadingStandings(standings ?? []) : (standings ?? []);
    const medallists = final || voided ? overallMedallists(listed, standingsBy) : roundPodium(state, info);
    const winners = medallists.filter(({ place }) => place === 1);

    const title = final ? finalHeadline(winners, standings) : roundHeadline(info, winners, room.results);
    refill(byId("results-title"), title, () => {
      announce(title);
      return [title];
    });
    byId("results-title").classList.toggle("long", title.length > LONG_TITLE);
    const note = final ? undefined : voided ? medallists.length > 0 && "wall.leadersInstead" : roundNote(info, room.results, medallists.length);
    setText(byId("results-note"), note ? t(note) : "");
    setText(byId("results-together"), together(state, info, final));
    const occasion = String([info.round, final]);
    if (winners.length > 0 && (final || !voided) && occasion !== this.#cheered) {
      this.#cheered = occasion;
      confetti();
    }
    byId("results").classList.toggle("final", final);
    refill(byId("podium"), medallists, () => [medallists.length > 0 && podium(medallists, standings ?? room.racers.values())]);

    // With no solve at all, the only order would be that of joining.
    byId("overall").hidden = standings !== null && !listed.some(hasSolved);
    setText(byId("standings-title"), t(classroom ? "wall.race.leaders" : info.final ? "standings.final" : "standings.title"));
    // A rush counts its whole limit for everyone, so after rushes alone the total time breaks no tie.
    const timed = standingsBy === "time" || !info.race?.rush || new Set(standings?.map(({ totalMs }) => totalMs)).size > 1;
    setText(byId("standings-rule"), sentences(timed ? standingsRule(standingsBy) : t("standings.byPointsAlone"), voidedText(info)));
    // The champions are not given away early.
    byId("overall").classList.toggle("withheld", Boolean(info.final) && !final);
    this.#standings.draw(listed.map((racer) => ({ racer, place: racer.standing ?? 0, medal: hasSolved(racer), score: standingScore(racer, standingsBy) })));
  }
}

/** Whoever has neither scored nor stayed does not count as someone to be ahead of. @param {Racer[]} standings */
function leadingStandings(standings) {
  const field = standings.filter((racer) => racer.connected || hasSolved(racer)).length;
  return leadersOf(standings.filter(hasSolved).map((racer) => ({ ...racer, place: racer.standing ?? 0 })), field);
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
  if (race?.endedBy === "host" && settings.kind === "classroom") return "wall.endedBy.teacher";
  return (race?.rush || race?.open) && race.endedBy === "limit" ? undefined : ENDED_BY[race?.endedBy ?? ""];
}

/** After the last round it is of all the lesson's rounds, if this wall has seen them all. @param {State} state @param {RoomInfo} info @param {boolean} final */
function together(state, info, final) {
  const { settings, race, round, voided = [] } = info;
  if (settings.kind !== "classroom" && !race?.rush) return "";
  const counted = Array.from({ length: roundInLesson(info) }, (_, i) => round - i).filter((number) => !voided.includes(number));
  const counts = counted.map((number) => state.boardsByRound.get(number) ?? NaN);
  const count = counts.reduce((sum, boards) => sum + boards, 0);
  if (final && counted.length > 1 && count > 1 && state.room.racerCount > 1) return t("together.allRounds", { count, rounds: counted.length });
  return isVoided(info) ? "" : togetherText(allResults(state) ?? []);
}

/** @param {{name: string}[]} winners @param {Racer[] | null} standings null while they are fetched */
function finalHeadline(winners, standings) {
  if (winners.length > 0) return aboutWinners(CHAMPIONS, winners);
  return t(standings ? "round.wasLast" : "standings.final");
}

/** @param {RoomInfo} info @param {{name: string}[]} winners @param {Result[]} results */
function roundHeadline(info, winners, results) {
  const round = roundInLesson(info);
  if (isVoided(info)) return t("round.voided", { round });
  if (winners.length > 0) return aboutWinners(info.race?.open && info.settings.kind === "classroom" ? WON_HOMEWORK : WON, winners, { round });
  return t(results.some(({ solved }) => solved) ? "wall.over" : "round.nobodySolved", { round });
}
