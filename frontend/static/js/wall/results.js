// After a round: its podium beside the standings. After the last, the champions take the podium.

import { confetti } from "../ui/confetti.js";
import { byId, refill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { isVoided, voidedText } from "../ui/rounds.js";
import { aboutWinners, hasSolved, overallMedallists, roundMedallists, standingScore } from "../ui/scores.js";
import { podium, standingsRule } from "../ui/tables.js";
import { sentences, t } from "../words.js";
import { Leaderboard } from "./leaderboard.js";

const LONG_TITLE = 36;
const WON = { single: "wall.won.single", pair: "wall.won.pair", crowd: "wall.won.crowd" };
const CHAMPIONS = { single: "wall.champions.single", pair: "wall.champions.pair", crowd: "wall.champions.crowd" };
/** @type {Record<string, string | undefined>} */
const ENDED_BY = { limit: "wall.endedBy.limit", closing: "wall.endedBy.closing", host: "wall.endedBy.host" };

export class ResultsScene {
  #standings = new Leaderboard(byId("standings"));
  /** Which winners have had their confetti, so that a new name brings no more. */
  #cheered = "";

  /** @param {import("./state.js").State} state @param {RoomInfo} info */
  draw({ room, holding, leaders }, info) {
    const { standingsBy } = info.settings;
    const voided = isVoided(info);
    const final = Boolean(info.final) && !holding;
    const standings = room.racerCount <= room.racers.size ? room.standings() : leaders.racers;
    const medallists = final || voided ? overallMedallists(standings ?? [], standingsBy) : roundMedallists(room.results, info.race?.winBy ?? "time");
    const winners = medallists.filter(({ place }) => place === 1);

    const title = final ? finalHeadline(winners, standings) : roundHeadline(info, winners, room.results);
    refill(byId("results-title"), title, () => {
      announce(title);
      return [title];
    });
    byId("results-title").classList.toggle("long", title.length > LONG_TITLE);
    const note = final ? undefined : voided ? medallists.length > 0 && "wall.leadersInstead" : ENDED_BY[info.race?.endedBy ?? ""];
    setText(byId("results-note"), note ? t(note) : "");
    const occasion = String([info.round, final]);
    if (winners.length > 0 && (final || !voided) && occasion !== this.#cheered) {
      this.#cheered = occasion;
      confetti();
    }
    byId("results").classList.toggle("final", final);
    refill(byId("podium"), medallists, () => [medallists.length > 0 && podium(medallists, standings ?? room.racers.values())]);

    // With no solve at all, the only order would be that of joining.
    byId("overall").hidden = standings !== null && !standings.some(hasSolved);
    setText(byId("standings-title"), t(info.final ? "standings.final" : "standings.title"));
    setText(byId("standings-rule"), sentences(standingsRule(standingsBy), voidedText(info)));
    // The champions are not given away early.
    byId("overall").classList.toggle("withheld", Boolean(info.final) && !final);
    this.#standings.draw((standings ?? []).map((racer) => ({ racer, place: racer.standing ?? 0, medal: hasSolved(racer), score: standingScore(racer, standingsBy) })));
  }
}

/** @param {{name: string}[]} winners @param {Racer[] | null} standings null while they are fetched */
function finalHeadline(winners, standings) {
  if (winners.length > 0) return aboutWinners(CHAMPIONS, winners);
  return t(standings ? "round.wasLast" : "standings.final");
}

/** @param {RoomInfo} info @param {{name: string}[]} winners @param {Result[]} results */
function roundHeadline(info, winners, results) {
  const { round } = info;
  if (isVoided(info)) return t("round.voided", { round });
  if (winners.length > 0) return aboutWinners(WON, winners, { round });
  return t(results.some(({ solved }) => solved) ? "wall.over" : "round.nobodySolved", { round });
}
