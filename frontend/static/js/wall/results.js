// After a round: its podium beside the standings. After the last, the champions take the podium.

import { fetchSnapshot } from "../net/api.js";
import { page } from "../page.js";
import { confetti } from "../ui/confetti.js";
import { byId, refill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { nameAll, resultScore, standingScore } from "../ui/scores.js";
import { podium, standingsRule } from "../ui/tables.js";
import { Leaderboard } from "./leaderboard.js";

/** How long the last round's winners stand there before the champions do. */
const LAST_ROUND_MS = 5000;

export class ResultsScene {
  #room;
  #redraw;
  #standings = new Leaderboard(byId("standings"));
  #holding = false;
  /** In a big room the overall leaders may not be followed, so they are fetched. @type {{key: string, racers: Racer[]}} */
  #fetched = { key: "", racers: [] };

  /** @param {import("../net/room-state.js").RoomState} room @param {() => void} redraw */
  constructor(room, redraw) {
    this.#room = room;
    this.#redraw = redraw;
    room.on("over", () => {
      this.#holding = true;
      setTimeout(() => {
        this.#holding = false;
        redraw();
      }, LAST_ROUND_MS);
    });
  }

  /** @param {RoomInfo} info */
  draw(info) {
    const { standingsBy } = info.settings;
    const voided = info.voided?.includes(info.round);
    const final = Boolean(info.final) && !this.#holding;
    const overall = this.#leaders(info).map((racer) => ({ racer, place: racer.standing ?? 0, medal: true, score: standingScore(racer, standingsBy) }));
    const steps = (final || voided
      ? overall.map(({ racer: { id, name, bot }, place, score }) => ({ id, name, bot, place, detail: score }))
      : this.#room.results.map((result) => ({ id: result.racer, name: result.name, bot: result.bot, place: result.place, detail: resultScore(result, info.race?.winBy ?? "time") }))
    ).map((step) => ({ ...step, name: this.#room.racers.get(step.id)?.name ?? step.name }));

    const winners = final || this.#room.results[0]?.solved ? steps.filter(({ place }) => place === 1) : [];
    const title = headline(info, winners, final);
    refill(byId("results-title"), title, () => {
      announce(title);
      if (winners.length > 0 && !voided) confetti();
      return [title];
    });
    byId("results").classList.toggle("final", final);
    refill(byId("podium"), steps.slice(0, 3), () => [podium(steps)]);
    byId("overall").hidden = overall.length === 0;
    setText(byId("standings-title"), info.final ? "Final standings" : "Standings");
    setText(byId("standings-rule"), standingsRule(standingsBy));
    // The champions are not given away early.
    byId("overall").classList.toggle("withheld", Boolean(info.final) && !final);
    this.#standings.draw(overall);
  }

  /** @param {RoomInfo} info */
  #leaders({ round, voided, settings }) {
    const room = this.#room;
    if (room.racerCount <= room.racers.size) return room.standings();
    const key = JSON.stringify([round, voided, settings.standingsBy]);
    if (this.#fetched.key !== key) this.#fetch(key);
    return this.#fetched.racers;
  }

  /** @param {string} key */
  async #fetch(key) {
    const fetched = (this.#fetched = { key, racers: /** @type {Racer[]} */ ([]) });
    const snapshot = await fetchSnapshot(page.code).catch(() => null);
    if (!snapshot) return void (fetched.key = "");
    fetched.racers = (snapshot.racers ?? []).filter(({ standing }) => standing).sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0));
    this.#redraw();
  }
}

/** @param {RoomInfo} info @param {{name: string}[]} winners @param {boolean} final */
function headline({ round, voided }, winners, final) {
  const one = winners.length === 1;
  if (final) return winners.length > 0 ? `${nameAll(winners)} ${one ? "is the champion" : "are the champions"}!` : "That was the last round";
  if (voided?.includes(round)) return `Round ${round} does not count`;
  return winners.length > 0 ? `${nameAll(winners)} ${one ? "wins" : "share"} round ${round}!` : `Nobody solved round ${round}`;
}
