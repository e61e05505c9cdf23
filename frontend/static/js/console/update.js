// Every change to the console's state, in the order in which it is made.

import { onlyProgress } from "../net/room-state.js";
import { page } from "../page.js";
import { tabStore } from "../storage.js";
import { toast } from "../ui/messages.js";
import { say, t } from "../words.js";
import { sendHint } from "./hints.js";
import { closeThen, followUp, setSequel } from "./homework.js";
import { dayOf } from "./lesson.js";
import { findPar, refreshReport, showLesson, takeReport } from "./report.js";
import { changeSettings, close, noteLinkKept, noteTitle, rememberHosting, replaceToken, roomIsGone, takeToken, turnAway } from "./session.js";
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
      followUp(state);
      break;
    case "closeThen":
      closeThen(state, action.what);
      break;
    case "noSequel":
      setSequel(state, null);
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
      else if (action.reason.code === "replaced") turnAway(state, true);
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
    case "carryOn":
      state.carriedOn = dayOf();
      tabStore.set(`carriedOn.${page.code}`, state.carriedOn);
      break;
    case "linkKept":
      noteLinkKept(state, true);
      break;
    case "replaceLink":
      replaceToken(state, loop);
      break;
    case "newToken":
      takeToken(state, action.token, loop);
      break;
    case "lesson":
      showLesson(state, action.lesson);
      break;
    case "report":
      takeReport(state, action, loop);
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
  const [lesson, title] = [state.room.info?.lesson, state.room.info?.settings.title];
  state.room.apply(event);
  const { info } = state.room;
  if (info?.lesson !== lesson || (event.type === "countdown" && state.lessonShown)) showLesson(state, 0);
  if (info && isHosting(state) && info.settings.title !== title) noteTitle(info.settings);
  switch (event.type) {
    case "welcome":
      state.asked = {};
      if (!event.host) return turnAway(state);
      rememberHosting(state, event.room.settings);
      if (state.linkKept) noteLinkKept(state, true);
      break;
    case "room":
      state.asked = {};
      break;
    case "error":
      state.asked = {};
      state.hintsSent.clear();
      if (isHosting(state) && !event.final) toast(say(event));
  }
}

/** @param {State} state */
function watchForStuck({ room, stuck }) {
  if (room.info?.phase !== "racing") return;
  for (const racer of room.racers.values()) stuck.note(room.info.round, racer, performance.now());
}
