// Every change to the wall's state, in the order in which it is made.

import { fetchSnapshot } from "../net/api.js";
import { onlyProgress } from "../net/room-state.js";
import { page } from "../page.js";
import { toast } from "../ui/messages.js";
import { say } from "../words.js";

/** @import { Action, Loop, State } from "./state.js" */

/** Boards move in every frame. Their order is redrawn only this often, so that it can be read. */
const REORDER_MS = 800;
/** In a crowd the top ten are new each time. */
const CROWD = { racers: 64, reorderMs: 2000 };
/** How long the last round's winners stand there before the champions do. */
const LAST_ROUND_MS = 5000;
const RETRY_MS = 3000;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  const { room } = state;
  apply(state, action, loop);
  if (action.type === "tick") return;
  if (action.type === "events" && onlyProgress(action.events) && room.info?.phase === "racing") {
    return loop.later(room.racerCount > CROWD.racers ? CROWD.reorderMs : REORDER_MS, { type: "reorder" });
  }
  endSpotlight(state);
  findLeaders(state, loop);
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
      spotlight(state, action.racer);
      break;
    case "leaders":
      if (action.key === state.leaders.key) state.leaders.racers = action.racers;
      break;
    case "retryLeaders":
      state.leaders.key = "";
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
      if (state.room.racers.get(state.latest)?.state !== "solved") state.latest = 0;
      if (state.spotlight) spotlight(state, state.spotlight);
      break;
    case "countdown":
      state.latest = 0;
      break;
    case "finish":
      state.latest = event.racer;
      break;
    case "over":
      state.latest = 0;
      state.holding = true;
      loop.later(LAST_ROUND_MS, { type: "release" });
      break;
    case "error":
      toast(say(event));
  }
}

/** Following keeps the racer's moves coming in a big room. The server forgets it with each connection. @param {State} state @param {number} racer */
function spotlight(state, racer) {
  state.spotlight = racer;
  state.connection?.send({ type: "follow", racers: racer ? [racer] : [] });
}

/** @param {State} state */
function endSpotlight(state) {
  const { room } = state;
  const live = !state.ended && room.info?.phase === "racing" && room.racers.get(state.spotlight)?.tiles;
  if (state.spotlight && !live) spotlight(state, 0);
}

/** @param {State} state @param {Loop} loop */
function findLeaders(state, loop) {
  const { info, racerCount, racers } = state.room;
  if (state.ended || info?.phase !== "results" || racerCount <= racers.size) return;
  const key = JSON.stringify([info.round, info.voided, info.settings.standingsBy, info.namesVersion]);
  if (key === state.leaders.key) return;
  state.leaders = { key, racers: null };
  fetchSnapshot(page.code).then(
    (snapshot) => {
      const standing = (snapshot.racers ?? []).filter(({ standing }) => standing);
      loop.dispatch({ type: "leaders", key, racers: standing.sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0)) });
    },
    () => loop.later(RETRY_MS, { type: "retryLeaders" }),
  );
}
