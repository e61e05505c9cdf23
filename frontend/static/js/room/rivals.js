// The round as it runs: its title, and a card for each rival.

import { ViewBoard } from "../board/view-board.js";
import { nameTag, placeTile, racerColour } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { NameFitter } from "../ui/name-fitter.js";
import { isLastOfPlan, roundName } from "../ui/rounds.js";
import { helpText, isolate, solveScore } from "../ui/scores.js";
import { teamEmblem } from "../ui/teams.js";
import { sentences, t, tNodes } from "../words.js";
import { openName } from "./briefing.js";
import { challengerOf } from "./duel.js";
import { opponentOf } from "./knockout.js";
import { isDoneEarly, seesBoards } from "./pastime.js";
import { MOST_CARDS, STEADY_CARDS } from "./picks.js";
import { shownPlace } from "./places.js";
import { command } from "./session.js";
import { hidesRivals, isPupil } from "./state.js";

/** @import { State } from "./state.js" */

const LATE = {
  friends: { last: "room.rivals.lateForLast", other: "room.rivals.late" },
  classroom: { last: "room.rivals.latePupilForLast", other: "room.rivals.latePupil" },
};

export class RivalsView {
  /** @type {Map<number, ReturnType<typeof makeCard>>} */
  #cards = new Map();
  #names = new NameFitter(byId("rivals"));

  /** @param {State} state @param {ServerEvent[]} events */
  react(state, events) {
    const { room } = state;
    for (const event of events) {
      if (event.type === "moves") {
        for (const entry of event.moves) {
          const racer = room.racers.get(entry[0]);
          if (racer && room.info?.race) this.#cards.get(racer.id)?.board.follow(room.info.race, racer, entry);
        }
      } else if (event.type === "finish" && !hidesRivals(state) && !room.info?.open) {
        const rival = event.racer !== room.you && event.place <= 3 && room.racers.get(event.racer);
        if (rival) announce(t("round.solvedBy", { name: isolate(rival.name), score: solveScore(event, room.info?.race?.winBy ?? "time") }));
      }
    }
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    setText(byId("race-title"), info.open ? openName(info, challengerOf(info, room.racers.values()), room.you) : roundName(info));
    const hidden = hidesRivals(state);
    setText(byId("race-count"), room.finished && !hidden && !info.open ? t("room.rivals.solvedSoFar", { count: room.finished }) : "");
    setText(byId("race-note"), note(state, info));
    const rivals = room.order().filter(({ racer }) => racer.id !== room.you && !info.open);
    const duel = state.rivals[0] === opponentOf(room);
    const count = info.open ? room.ghosts.length : duel ? state.rivals.length : rivals.length;
    const carded = hidden ? [] : state.rivals.filter((id) => room.racers.has(id) || this.#cards.has(id));
    const crowd = state.pastime === "watch" ? carded.filter((id) => room.racers.get(id)?.state === "racing").length : count;
    byId("rivals").dataset.crowd = crowdName(crowd);
    byId("rivals").hidden = hidden || Boolean(info.open);
    byId("rivals").toggleAttribute("data-hidden", Boolean(info.boardsHidden));
    byId("race").toggleAttribute("data-duel", count === 1);
    byId("pick-rival").hidden = hidden || Boolean(info.open) || (rivals.length <= MOST_CARDS && room.racerCount <= room.racers.size);
    byId("hide-rivals").hidden = count === 0 || room.me?.state === "waiting";
    setText(byId("hide-rivals"), t(hidden ? "room.rivals.show" : "room.rivals.hide"));
    byId("practise-now").hidden = state.pastime !== "watch";
    byId("watch-race").hidden = state.pastime !== "practice" || !isDoneEarly(state) || !seesBoards(state);
    this.#arrange(carded);
    for (const { racer } of rivals) {
      const card = this.#cards.get(racer.id);
      if (card) drawCard(card, racer, state, info);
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

/** The styles size the cards by this. @param {number} cards */
export function crowdName(cards) {
  return cards > STEADY_CARDS ? "many" : cards > 2 ? "some" : cards > 1 ? "two" : "one";
}

/** @param {State} state @param {RoomInfo} info */
function note(state, info) {
  const { room } = state;
  if (info.open) return room.ghosts.length > 0 && !hidesRivals(state) ? t("room.ghosts.what") : "";
  if (room.me?.state === "waiting") return t(LATE[info.settings.kind][isLastOfPlan(info) ? "last" : "other"]);
  if (room.racerCount === 1) return t("room.rivals.alone");
  return sentences(headStartText(state, info), info.boardsHidden && !hidesRivals(state) && t("room.rivals.hidden"));
}

/** The rivals' are on their cards. @param {State} state @param {RoomInfo} info */
function headStartText({ room }, { race, round }) {
  if (room.me?.state !== "racing") return "";
  const percent = room.me.headStart;
  if (percent) return t("room.headStart.own", { percent });
  return race?.headStarts && round === 1 && t("room.headStart.notYet");
}

/** @param {State} state */
function drawLatecomers(state) {
  const late = state.room.host && !state.room.info?.open ? state.room.latecomers() : [];
  refill(byId("latecomers"), late.map(({ id, name }) => [id, name]), () =>
    late.map((racer) => {
      const onclick = () => command(state, { type: "admit", racer: racer.id });
      return el("button", { class: "button small", onclick }, el("span", {}, ...tNodes("room.rivals.letIn", { name: nameTag(racer) })));
    }),
  );
}

/** @param {number} id */
export function makeCard(id) {
  const parts = { head: el("div", { class: "row" }), board: new ViewBoard(), meter: el("div", { class: "meter" }), status: el("p"), help: el("p", { class: "help" }) };
  parts.meter.style.setProperty("--colour", racerColour(id));
  return { ...parts, item: el("li", { class: "rival" }, ...Object.values(parts)) };
}

/** @param {ReturnType<typeof makeCard>} card @param {Racer} racer @param {State} state @param {RoomInfo} info */
function drawCard({ item, head, board, meter, status, help }, racer, state, info) {
  const solved = racer.state === "solved";
  const racing = info.phase === "racing";
  const pupil = isPupil(state);
  const opponent = racer.id === opponentOf(state.room);
  const place = racing && !opponent ? shownPlace(state, racer.id) : 0;
  // If every count of boards were shown to a pupil, a card without one would tell who has none.
  const boards = pupil && !place && !opponent ? 0 : racer.boards;
  refill(head, [place, solved, racer.name, racer.team], () => [placeTile(place, solved), racer.team ? teamEmblem(racer.team) : null, nameTag(racer)]);
  board.hidden = Boolean(info.boardsHidden);
  if (info.race) board.follow(info.race, racer);
  meter.hidden = Boolean(info.race?.rush);
  meter.style.setProperty("--progress", state.room.progress(racer).toFixed(2));
  item.classList.toggle("solved", solved);
  item.classList.toggle("scoring", Boolean(boards));
  item.classList.toggle("done", racer.state !== "racing");
  item.classList.toggle("away", !solved && (!racer.connected || racer.state === "gaveUp"));
  setText(status, racing || !racer.connected ? statusText(solved ? racer : { ...racer, boards }, info, pupil) : t("room.rivals.ready"));
  setText(help, helpText({ headStart: racer.headStart }));
}

/** @param {Racer} racer @param {RoomInfo} info @param {boolean} pupil who reads no zero, and no "gave up", beside another child */
function statusText(racer, { race }, pupil) {
  const { state, moves, boards, connected } = racer;
  if (state === "solved" || boards) return `✓ ${solveScore(racer, race?.winBy ?? "time")}`;
  if (state === "gaveUp") return t(pupil ? "room.rivals.resting" : "room.rivals.gaveUp");
  if (!connected) return t("room.rivals.away");
  return pupil || race?.rush ? t("room.rivals.playing") : t("score.moves", { count: moves });
}
