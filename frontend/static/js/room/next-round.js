// What the next round will be, and who may start it.

import { byId, setText } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { hasEnded } from "../ui/match-formats.js";
import { describeRules, isHomework, nextRules, roundInLesson } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { facts, t } from "../words.js";
import { matchHasEnded } from "./match-news.js";
import { openForText } from "./open-spans.js";
import { command } from "./session.js";
import { isPractising, isPupil } from "./state.js";

/** @import { State } from "./state.js" */

/** A round is lopsided if someone needed this many times as long as the quickest. */
const LOPSIDED = 2;

const WAITING = {
  friends: { first: "room.next.waitForHost", next: "room.next.waitForHostAgain" },
  classroom: { first: "room.next.waitForTeacher", next: "room.next.waitForTeacherAgain" },
};

/** @param {State} state @param {RoomInfo} info */
export function drawNextRound(state, info) {
  const { host } = state.room;
  const rules = nextRules(info);
  byId("start").hidden = !host && !info.hostAway;
  const { openSeconds = 0, hints } = info.settings;
  setText(byId("start"), t(startName(state, info)));
  byId("settings").hidden = byId("format").hidden = !host;
  byId("learn").classList.toggle("primary", isPupil(state) && info.phase === "lobby");
  byId("practise-next").hidden = isPractising(state);
  setText(byId("next-rules"), isAllOver(state, info) || afterHomework(info) ? "" : facts(describeRules(rules), openSeconds > 0 && openForText(openSeconds), rules.classic && t("room.next.classic"), hints && t("room.next.hints")));
  byId("head-start-offer").hidden = !(host && couldHaveHeadStarts(info.settings) && wasLopsided(state, info));
  setText(byId("head-start-text"), t(rules.depth ? "room.headStart.offerFull" : "room.headStart.offer"));
}

/** @param {State} state */
export function startRound(state) {
  const { info } = state.room;
  // A start alone begins a new match, but would not play the plan again.
  if (info?.settings.plan?.length && beginsNewMatch(state, info)) command(state, { type: "newMatch" });
  command(state, { type: "start", round: (info?.round ?? 0) + 1 });
}

/** @param {State} state @param {RoomInfo} info */
function beginsNewMatch({ room }, info) {
  return matchHasEnded(info) && (room.host || Boolean(info.match?.over));
}

/** @param {State} state @param {RoomInfo} info */
function startName(state, info) {
  if (beginsNewMatch(state, info)) return "match.new";
  if (info.settings.openSeconds) return "room.next.open";
  if (info.match) return info.match.rounds ? "room.match.nextRound" : "room.next.start";
  return roundInLesson(info) ? "room.next.rematch" : "room.next.start";
}

/** @param {Settings} settings */
function couldHaveHeadStarts({ kind, standingsBy, headStarts, openSeconds, rush, winBy, plan = [] }) {
  return kind === "friends" && !headStarts && !openSeconds && !rush && winBy === "time" && standingsBy !== "ao5" && !plan.some((round) => round.rush || round.depth);
}

/** Whether one person solved the last race, and another who tried was far slower or did not. @param {State} state @param {RoomInfo} info */
function wasLopsided({ room }, { phase, race }) {
  if (phase !== "results" || race?.rush || race?.headStarts) return false;
  const people = room.results.filter(({ bot, moves }) => !bot && moves > 0);
  const times = people.map(({ solved, ms }) => (solved ? ms : Infinity));
  return times.length > 1 && Math.max(...times) > LOPSIDED * Math.min(...times);
}

/** @param {State} state @param {RoomInfo} info */
export function drawWaiting(state, info) {
  const text = waitingText(state, info);
  byId("waiting").hidden = !text;
  setText(byId("waiting"), text);
}

/** @param {State} state @param {RoomInfo} info */
function waitingText(state, info) {
  const { room } = state;
  if (info.inMs) return t("room.next.startsIn", { time: formatClock(room.inMs()) });
  if (room.host) return "";
  if (afterHomework(info)) return t("room.next.homeworkOver");
  if (info.hostAway) return t("room.next.hostAway");
  if (info.hostAwayInMs) return t("room.next.hostAwaySoon", { time: formatClock(room.hostAwayInMs()) });
  if (isAllOver(state, info)) return t("room.next.allOver");
  const { first, next } = WAITING[info.settings.kind];
  return roundInLesson(info) ? t(next) : t(first, { name: isolate(room.me?.name ?? "") });
}

/** @param {RoomInfo} info */
function afterHomework(info) {
  return info.phase === "results" && isHomework(info);
}

/** @param {State} state @param {RoomInfo} info */
function isAllOver({ room }, info) {
  return hasEnded(info) && !room.host && !info.hostAway;
}
