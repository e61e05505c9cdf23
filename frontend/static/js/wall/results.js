// After a round: its podium beside the standings. After the last, the champions take the podium.

import { confetti } from "../ui/confetti.js";
import { byId, refill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { aboutWinners, resultScore, standingScore } from "../ui/scores.js";
import { podium, standingsRule } from "../ui/tables.js";
import { t } from "../words.js";
import { Leaderboard } from "./leaderboard.js";

const WON = { single: "wall.won.single", pair: "wall.won.pair", crowd: "wall.won.crowd" };
const CHAMPIONS = { single: "wall.champions.single", pair: "wall.champions.pair", crowd: "wall.champions.crowd" };

export class ResultsScene {
  #standings = new Leaderboard(byId("standings"));

  /** @param {import("./state.js").State} state @param {RoomInfo} info */
  draw({ room, holding, leaders }, info) {
    const { standingsBy } = info.settings;
    const voided = info.voided?.includes(info.round);
    const final = Boolean(info.final) && !holding;
    const standings = room.racerCount <= room.racers.size ? room.standings() : leaders.racers;
    const overall = standings.map((racer) => ({ racer, place: racer.standing ?? 0, medal: true, score: standingScore(racer, standingsBy) }));
    const steps = (final || voided
      ? overall.map(({ racer: { id, name, bot }, place, score }) => ({ id, name, bot, place, detail: score }))
      : room.results.map((result) => ({ id: result.racer, name: result.name, bot: result.bot, place: result.place, detail: resultScore(result, info.race?.winBy ?? "time") }))
    ).map((step) => ({ ...step, name: room.racers.get(step.id)?.name ?? step.name }));

    const winners = final || room.results[0]?.solved ? steps.filter(({ place }) => place === 1) : [];
    const title = headline(info, winners, final);
    refill(byId("results-title"), title, () => {
      announce(title);
      if (winners.length > 0 && !voided) confetti();
      return [title];
    });
    byId("results").classList.toggle("final", final);
    refill(byId("podium"), steps.slice(0, 3), () => [podium(steps)]);
    byId("overall").hidden = overall.length === 0;
    setText(byId("standings-title"), t(info.final ? "standings.final" : "standings.title"));
    setText(byId("standings-rule"), standingsRule(standingsBy));
    // The champions are not given away early.
    byId("overall").classList.toggle("withheld", Boolean(info.final) && !final);
    this.#standings.draw(overall);
  }
}

/** @param {RoomInfo} info @param {{name: string}[]} winners @param {boolean} final */
function headline({ round, voided }, winners, final) {
  if (final) return winners.length > 0 ? aboutWinners(CHAMPIONS, winners) : t("round.wasLast");
  if (voided?.includes(round)) return t("round.voided", { round });
  return winners.length > 0 ? aboutWinners(WON, winners, { round }) : t("round.nobodySolved", { round });
}
