// Every change to the console's state, in the order in which it is made.

import { onlyProgress } from "../net/room-state.js";
import { page } from "../page.js";
import { tabStore } from "../storage.js";
import { toast } from "../ui/messages.js";
import { say, t } from "../words.js";
import { sendHint } from "./hints.js";
import { findPar, refreshReport, takeReport } from "./report.js";
import { changeSettings, close, rememberHosting, roomIsGone, turnAway } from "./session.js";
import { isHosting } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  apply(state, action, loop);
  if (action.type === "events" && onlyProgress(action.events)) return;
  refreshReport(state, loop);
  findPar(state, loop);
  state.revision++;
}

/** @param {State} state @param {Action} action @param {Loop} loop */
function apply(state, action, loop) {
  switch (action.type) {
    case "events":
      for (const event of action.events) hear(state, event);
      watchForStuck(state);
      break;
    case "connect":
      state.connection = action.connection;
      break;
    case "notHost":
      turnAway(state);
      break;
    case "deleted":
      roomIsGone(state);
      break;
    case "ended":
      if (action.reason.code === "no_room") roomIsGone(state);
      else close(state, { title: t("console.closed.title"), text: say(action.reason) });
      break;
    case "switch":
      if (changeSettings(state, action.settings)) Object.assign(state.asked, action.settings);
      break;
    case "hint":
      sendHint(state, action.racer);
      break;
    case "wallOpened":
      state.wallOpened = true;
      tabStore.set(`wall.${page.code}`, true);
      break;
    case "report":
      takeReport(state, action.report, action.key, loop);
      break;
    case "reportSettled":
      state.fetchingReport = false;
      break;
    case "sheet":
      state.sheet = action.round;
      break;
    case "par":
      state.pars.set(action.round, { moves: action.moves });
  }
}

/** @param {State} state @param {ServerEvent} event */
function hear(state, event) {
  state.room.apply(event);
  switch (event.type) {
    case "welcome":
      state.asked = {};
      if (event.host) rememberHosting(state, event.room.settings);
      else turnAway(state);
      break;
    case "room":
      state.asked = {};
      break;
    case "error":
      state.asked = {};
      state.hintsSent.clear();
      if (isHosting(state)) toast(say(event));
  }
}

/** @param {State} state */
function watchForStuck({ room, stuck }) {
  if (room.info?.phase !== "racing") return;
  for (const racer of room.racers.values()) stuck.note(room.info.round, racer, performance.now());
}
