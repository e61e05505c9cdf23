// Every change to the wall's state, in the order in which it is made.

import { fetchSnapshot } from "../net/api.js";
import { onlyProgress } from "../net/room-state.js";
import { page } from "../page.js";
import { boardsInAll } from "../ui/leaders.js";
import { toast } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { say } from "../words.js";
import { afterFinish, nextFeature, NO_FEATURE } from "./feature.js";
import { followLanguage, takeServed } from "./language.js";
import { lineupOf } from "./lineup.js";
import { MOST_CHOSEN } from "./options.js";
import { allResults } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

/** Boards move in every frame. Their order is redrawn only this often, so that it can be read. */
const REORDER_MS = 800;
/** A rush's solves are cheered on their boards at once, and counted this much later. */
const RECOUNT_MS = 150;
/** In a crowd the top ten are new each time. */
const CROWD = { racers: 64, reorderMs: 2000, recountMs: 700 };
/** A cheer in the list gives way to a newer one only once it could be read. */
const CHEERS = { rows: 8, shortestMs: 1200, longestMs: 4000 };
/** How long the last round's winners stand there before the champions do. */
const LAST_ROUND_MS = 5000;
const RETRY_MS = 3000;
const PAGE_MS = 8000;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  const { room } = state;
  apply(state, action, loop);
  if (action.type === "tick" && !endCheers(state) && !featureIsDue(state)) return;
  if (action.type === "events" && room.info?.phase === "racing") {
    const crowded = room.racerCount > CROWD.racers;
    const others = action.events.filter(({ type }) => type !== "solved");
    const solves = others.length < action.events.length;
    if (solves) loop.later(crowded ? CROWD.recountMs : RECOUNT_MS, { type: "recount" });
    if (onlyProgress(others)) return loop.later(crowded ? CROWD.reorderMs : REORDER_MS, { type: "reorder" });
  }
  endSpotlight(state);
  chooseFeature(state);
  follow(state);
  turnPages(state, loop);
  fetchWhole(state, loop);
  countBoards(state);
  followLanguage(state, loop);
  state.revision++;
}

/** @param {State} state @param {Action} action @param {Loop} loop */
function apply(state, action, loop) {
  switch (action.type) {
    case "events":
      for (const event of action.events) hear(state, event, loop);
      break;
    case "connect":
      state.connection = action.connection;
      break;
    case "ended":
      state.ended = action.reason;
      break;
    case "spotlight":
      state.spotlight = action.racer;
      break;
    case "pick":
      state.pick = action.racer;
      break;
    case "turn":
      turnTo(state, state.paging.page + action.by);
      break;
    case "pause":
      state.paging.paused = !state.paging.paused;
      turnTo(state, state.paging.page);
      break;
    case "whole":
      if (action.key === state.whole.key) state.whole = action;
      break;
    case "retryWhole":
      state.whole.key = "";
      break;
    case "served":
      takeServed(state, action, loop);
      break;
    case "retryLanguage":
      state.changingLanguage = false;
      break;
    case "release":
      state.holding = false;
  }
}

/** @param {State} state @param {ServerEvent} event @param {Loop} loop */
function hear(state, event, loop) {
  state.room.apply(event);
  switch (event.type) {
    case "welcome":
      state.boardsSeen.clear();
      if (state.room.racers.get(state.latest)?.state !== "solved") state.latest = 0;
      state.following = "";
      break;
    case "countdown":
      state.latest = 0;
      state.pick = 0;
      state.feature = NO_FEATURE;
      state.cheers = [];
      state.boardsSeen.clear();
      break;
    case "solved":
      addCheer(state, event.racer);
      break;
    case "finish":
      state.latest = event.racer;
      state.feature = afterFinish(state.feature, event.racer, performance.now());
      break;
    case "over":
      state.latest = 0;
      // Only the champions of a plan wait, since their last round has winners of its own to show.
      state.holding = !state.room.info?.match && !state.room.info?.race?.goal;
      loop.later(LAST_ROUND_MS, { type: "release" });
      break;
    case "error":
      // The reactions' buttons show that they were too many.
      if (event.code !== "rate_limited") toast(say(event));
  }
}

/** @param {State} state @param {number} racer */
function addCheer({ cheers }, racer) {
  const at = performance.now();
  const rows = Array.from({ length: CHEERS.rows }, (_, row) => cheers[row]);
  const own = rows.findIndex((cheer) => cheer?.racer === racer);
  const oldest = Math.min(...rows.map((cheer) => cheer?.at ?? -Infinity));
  if (own >= 0) cheers[own] = { racer, at };
  else if (at - oldest >= CHEERS.shortestMs) cheers[rows.findIndex((cheer) => !cheer || cheer.at === oldest)] = { racer, at };
}

/** Returns whether any has ended. @param {State} state */
function endCheers(state) {
  const before = state.cheers;
  state.cheers = before.map((cheer) => (cheer && performance.now() - cheer.at < CHEERS.longestMs ? cheer : null));
  return state.cheers.some((cheer, row) => cheer !== before[row]);
}

/** @param {State} state */
function countBoards(state) {
  const { info, racers } = state.room;
  if (info?.phase === "racing") for (const { id, boards } of racers.values()) if (boards) state.boardsSeen.set(id, boards);
  const results = info?.phase === "results" && allResults(state);
  if (results && results.length > 0) state.boardsByRound.set(info.round, boardsInAll(results));
}

/** Whether the time for which the featured racers are held has just run out. @param {State} state */
function featureIsDue(state) {
  const { racers, until } = state.feature;
  const due = until > 0 && performance.now() >= until;
  if (due) state.feature = { racers, until: 0 };
  return due;
}

/** @param {State} state */
function chooseFeature(state) {
  const { room } = state;
  const { info } = room;
  state.feature = info && roundIsOn(info) && !info.open ? nextFeature(state.feature, room, lineupOf(state, info), performance.now()) : NO_FEATURE;
}

/** Following keeps racers' moves coming in a big room. The server forgets it with each connection. @param {State} state */
function follow(state) {
  const { room, spotlight, pick, feature, options } = state;
  const duels = room.info?.duels ?? [];
  const wanted = [spotlight, ...(duels.find((duel) => duel.includes(pick)) ?? []), ...options.racers, ...feature.racers, ...duels.flat()];
  const racers = room.racerCount > CROWD.racers ? [...new Set(wanted.filter(Boolean))].slice(0, MOST_CHOSEN).sort((a, b) => a - b) : [];
  if (String(racers) === state.following) return;
  state.following = String(racers);
  state.connection?.send({ type: "follow", racers });
}

/** @param {State} state @param {number} page */
function turnTo({ paging }, page) {
  Object.assign(paging, { page, turnAt: performance.now() + PAGE_MS });
}

/** Each round's standings begin at their first page. @param {State} state @param {Loop} loop */
function turnPages(state, loop) {
  const { room, paging, ended, holding } = state;
  if (ended || room.info?.phase !== "results") return void Object.assign(paging, { page: 0, turnAt: 0 });
  if (!paging.turnAt || (holding && room.info.final)) turnTo(state, paging.page);
  if (paging.paused) return;
  if (performance.now() >= paging.turnAt) turnTo(state, paging.page + 1);
  loop.later(paging.turnAt - performance.now(), { type: "pageDue" });
}

/** @param {State} state */
function endSpotlight(state) {
  const { room } = state;
  const live = !state.ended && room.info?.phase === "racing" && room.racers.get(state.spotlight)?.tiles;
  if (!live) state.spotlight = 0;
}

/** @param {State} state @param {Loop} loop */
function fetchWhole(state, loop) {
  const { info, racerCount, racers } = state.room;
  if (state.ended || info?.phase !== "results" || racerCount <= racers.size) return;
  const key = JSON.stringify([info.round, info.voided, info.settings.standingsBy, info.namesVersion, info.match, info.teams]);
  if (key === state.whole.key) return;
  state.whole = { key, racers: null, results: null };
  fetchSnapshot(page.code).then(
    (snapshot) => {
      const standing = (snapshot.racers ?? []).filter(({ standing }) => standing);
      loop.dispatch({ type: "whole", key, racers: standing.sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0)), results: snapshot.results ?? [] });
    },
    () => loop.later(RETRY_MS, { type: "retryWhole" }),
  );
}
