// Who has just solved a board: in a race the latest, in a rush the last few.

import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill } from "../ui/dom.js";
import { ordinal } from "../ui/format.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { solveScore } from "../ui/scores.js";
import { teamEmblem } from "../ui/teams.js";
import { facts, t } from "../words.js";

/** @import { Field } from "./field.js" */
/** @import { State } from "./state.js" */

export class Cheers {
  #items = new Items(byId("cheers"));
  #names = [new NameFitter(byId("cheers")), new NameFitter(byId("latest"))];

  /** @param {State} state @param {Race} race @param {Field} field */
  draw(state, race, field) {
    this.#drawRecent(state);
    drawLatest(state, race, field);
    for (const names of this.#names) names.fit(field.entrants);
  }

  /** A cheer keeps its row until it is over, so that it can be read, and the rows are no ranking. @param {State} state */
  #drawRecent({ room, cheers }) {
    const racers = cheers.map((cheer) => room.racers.get(cheer?.racer ?? 0));
    this.#items.keep(new Set(racers.map((racer) => racer?.id)));
    racers.forEach((racer, row) => {
      if (!racer) return;
      const item = this.#items.of(racer.id);
      refill(item, [racer.name, racer.boards], () => [el("p", {}, racer.team ? teamEmblem(racer.team) : avatar(racer), nameTag(racer), el("b", { "aria-hidden": "true" }, "✓"))]);
      item.style.setProperty("--row", String(row));
    });
  }
}

/** @param {State} state @param {Race} race @param {Field} field */
function drawLatest({ room, latest }, { winBy, won }, { places }) {
  const racer = room.racers.get(latest);
  refill(byId("latest"), racer?.id, () => [racer && el("p")]);
  const card = byId("latest").firstElementChild;
  if (!racer || !card) return;
  const place = places.get(latest);
  const words = place && (place === 1 && won ? ordinal(place) : t("verdict.placeSoFar", { count: place }));
  const line = words ? facts(words, solveScore(racer, winBy)) : t("verdict.solved");
  refill(card, [racer.name, line], () => [avatar(racer), el("span", { class: "grow" }, nameTag(racer), el("small", {}, line))]);
}
