// In an open round: a card for each earlier run, played at its own pace by this racer's clock.

import { nameTag } from "../ui/badges.js";
import { byId, el, fill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { helpText, isolate, solveScore } from "../ui/scores.js";
import { facts, t } from "../words.js";
import { ghostAt } from "./ghost-pace.js";
import { crowdName, makeCard } from "./rivals.js";
import { hidesRivals, isPupil, runMs } from "./state.js";

/** @import { GhostPlace } from "./ghost-pace.js" */
/** @import { State } from "./state.js" */
/** @typedef {ReturnType<typeof makeCard> & {ghost: Ghost, place?: GhostPlace}} GhostCard */

export class GhostsView {
  /** @type {Ghost[] | null} */
  #ghosts = null;
  /** @type {GhostCard[]} */
  #cards = [];

  /** With every tick of the clock. @param {State} state @param {RoomInfo} info */
  draw(state, { open, race }) {
    const ghosts = open && state.run && !hidesRivals(state) ? state.room.ghosts : null;
    if (ghosts !== this.#ghosts) this.#build(state, ghosts);
    if (race) for (const card of this.#cards) moveOn(card, race, state);
  }

  /** @param {State} state @param {Ghost[] | null} ghosts */
  #build(state, ghosts) {
    this.#ghosts = ghosts;
    const { race } = state.room.info ?? {};
    // To a pupil, the order of the cards must not tell who is last. A phone shows only the first few, so a challenger leads.
    /** @param {Ghost} ghost */
    const rank = ({ racer }) => (isPupil(state) ? racer : Number(racer !== race?.challenger));
    const sorted = [...(ghosts ?? [])].sort((a, b) => rank(a) - rank(b));
    this.#cards = sorted.map((ghost) => {
      const card = makeCard(ghost.racer);
      card.item.classList.add("ghost");
      const badge = el("span", { class: "badge" }, t("badge.ghost"));
      const target = race?.rush && !isPupil(state) && t("room.ghosts.toBeat", { score: solveScore(ghost, race.winBy) });
      fill(card.head, nameTag(ghost));
      fill(card.help, facts(target, helpText(ghost)) || null);
      // A small card has no room for it beside the name.
      if (sorted.length > 1) card.help.prepend(badge, " ");
      else card.head.append(badge);
      card.board.hidden = !ghost.letters;
      card.meter.hidden = Boolean(race?.rush);
      return { ...card, ghost };
    });
    const list = byId("ghosts");
    list.hidden = sorted.length === 0;
    list.dataset.crowd = crowdName(sorted.length);
    list.toggleAttribute("data-hidden", sorted.every(({ letters }) => !letters));
    fill(list, ...this.#cards.map(({ item }) => item));
  }
}

/** @param {GhostCard} card @param {Race} race @param {State} state */
function moveOn(card, race, state) {
  const { ghost, place: before } = card;
  const place = (card.place = ghostAt(ghost, race, runMs(state), before));
  if (place.tiles && place.moves !== before?.moves) {
    const n = before?.moves ?? 0;
    const letters = ghost.letters?.slice(n, place.moves);
    const racer = { ...place, id: ghost.racer, name: ghost.name, state: /** @type {const} */ ("racing") };
    card.board.follow(race, racer, before && letters ? [ghost.racer, n, letters, ghost.at?.slice(n, place.moves)] : undefined);
  }
  const solved = place.done && ghost.solved;
  if (solved && before?.done === false) announce(t("room.ghosts.solved", { name: isolate(ghost.name) }));
  card.meter.style.setProperty("--progress", place.progress.toFixed(2));
  card.item.classList.toggle("solved", solved);
  card.item.classList.toggle("scoring", place.boards > 0 && Boolean(race.rush));
  setText(card.status, statusText(ghost, place, race, isPupil(state)));
}

/** @param {Ghost} ghost @param {GhostPlace} place @param {Race} race @param {boolean} pupil */
function statusText(ghost, { done, boards }, { rush, winBy }, pupil) {
  if (rush) return boards > 0 ? `✓ ${t("score.boards", { count: boards })}` : t("room.rivals.playing");
  if (done) return ghost.solved ? `✓ ${solveScore(ghost, winBy)}` : t("room.rivals.resting");
  return ghost.solved && !pupil ? t("room.ghosts.toBeat", { score: solveScore(ghost, winBy) }) : t("room.rivals.playing");
}
