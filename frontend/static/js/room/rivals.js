// The round as it runs: its title, and a card for each rival.

import { ViewBoard } from "../board/view-board.js";
import { nameTag, placeTile, racerColour } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { NameFitter } from "../ui/name-fitter.js";
import { planStates, roundName } from "../ui/rounds.js";
import { isolate, solveScore } from "../ui/scores.js";
import { t, tNodes } from "../words.js";
import { MOST_CARDS, STEADY_CARDS } from "./picks.js";
import { command } from "./session.js";

/** @import { State } from "./state.js" */

export class RivalsView {
  /** @type {Map<number, ReturnType<typeof makeCard>>} */
  #cards = new Map();
  #names = new NameFitter(byId("rivals"));

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    for (const event of events) {
      if (event.type === "moves") {
        for (const entry of event.moves) {
          const racer = room.racers.get(entry[0]);
          if (racer && room.info?.race) this.#cards.get(racer.id)?.board.follow(room.info.race, racer, entry);
        }
      } else if (event.type === "finish") {
        const rival = event.racer !== room.you && event.place <= 3 && room.racers.get(event.racer);
        if (rival) announce(t("room.rivals.solvedIn", { name: isolate(rival.name), score: solveScore(event, room.info?.race?.winBy ?? "time") }));
      }
    }
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    setText(byId("race-title"), roundName(info));
    setText(byId("race-count"), room.finished ? t("room.rivals.solvedSoFar", { count: room.finished }) : "");
    setText(byId("race-note"), note(state, info));
    const rivals = room.order().filter(({ racer }) => racer.id !== room.you);
    byId("rivals").dataset.crowd = rivals.length > STEADY_CARDS ? "many" : rivals.length > 2 ? "some" : rivals.length > 1 ? "two" : "one";
    byId("rivals").toggleAttribute("data-hidden", Boolean(info.boardsHidden));
    byId("race").toggleAttribute("data-duel", rivals.length === 1);
    byId("pick-rival").hidden = rivals.length <= MOST_CARDS && room.racerCount <= room.racers.size;
    this.#arrange(state.rivals.filter((id) => room.racers.has(id) || this.#cards.has(id)));
    for (const { racer, place } of rivals) {
      const card = this.#cards.get(racer.id);
      if (card) drawCard(card, racer, place, room.progress(racer), info);
    }
    this.#names.fit(room.racers.values());
    drawLatecomers(state);
  }

  /** Shows cards for these racers, in this order. @param {number[]} ids */
  #arrange(ids) {
    for (const [id, card] of this.#cards) if (!ids.includes(id) && this.#cards.delete(id)) card.item.remove();
    const list = byId("rivals");
    ids.forEach((id, i) => {
      const card = this.#cards.get(id) ?? makeCard(id);
      this.#cards.set(id, card);
      if (list.children[i] !== card.item) list.insertBefore(card.item, list.children[i] ?? null);
    });
  }
}

/** @param {State} state @param {RoomInfo} info */
function note({ room }, info) {
  if (room.me?.state === "waiting") return t(isLastOfPlan(info) ? "room.rivals.lateForLast" : "room.rivals.late");
  if (room.racerCount === 1) return t("room.rivals.alone");
  return info.boardsHidden ? t("room.rivals.hidden") : "";
}

/** @param {RoomInfo} info */
function isLastOfPlan(info) {
  const states = planStates(info);
  return states.includes("on") && !states.includes("coming");
}

/** @param {State} state */
function drawLatecomers(state) {
  const late = state.room.host ? state.room.latecomers() : [];
  refill(byId("latecomers"), late.map(({ id, name }) => [id, name]), () =>
    late.map((racer) => {
      const onclick = () => command(state, { type: "admit", racer: racer.id });
      return el("button", { class: "button small", onclick }, ...tNodes("room.rivals.letIn", { name: nameTag(racer) }));
    }),
  );
}

/** @param {number} id */
function makeCard(id) {
  const parts = { head: el("div", { class: "row" }), board: new ViewBoard(), meter: el("div", { class: "meter" }), status: el("p") };
  parts.meter.style.setProperty("--colour", racerColour(id));
  return { ...parts, item: el("li", { class: "rival" }, ...Object.values(parts)) };
}

/** @param {ReturnType<typeof makeCard>} card @param {Racer} racer @param {number} place @param {number} progress @param {RoomInfo} info */
function drawCard({ item, head, board, meter, status }, racer, place, progress, info) {
  const solved = racer.state === "solved";
  const racing = info.phase === "racing";
  refill(head, [racing, place, solved, racer.name], () => [racing && placeTile(place, solved), nameTag(racer)]);
  board.hidden = Boolean(info.boardsHidden);
  if (info.race) board.follow(info.race, racer);
  meter.style.setProperty("--progress", progress.toFixed(2));
  item.classList.toggle("solved", solved);
  item.classList.toggle("away", !solved && (!racer.connected || racer.state === "gaveUp"));
  setText(status, racing || !racer.connected ? statusText(racer, info) : t("room.rivals.ready"));
}

/** @param {Racer} racer @param {RoomInfo} info */
function statusText({ state, ms, moves, connected }, { race }) {
  if (state === "solved") return `✓ ${solveScore({ ms, moves }, race?.winBy ?? "time")}`;
  if (state === "gaveUp") return t("room.rivals.gaveUp");
  return connected ? t("score.moves", { count: moves }) : t("room.rivals.away");
}
