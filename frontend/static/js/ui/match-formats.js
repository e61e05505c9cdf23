// The ways in which a room can play, and the settings that choose one without a clash.

import { RUSH_SECONDS } from "../records.js";
import { sentences, t } from "../words.js";
import { formatLimit } from "./format.js";
import { FRIENDS_FINISH_SECONDS } from "./plans.js";
import { nextRules } from "./rounds.js";

/** @typedef {"points" | "firstTo" | "knockout" | "teams" | "together" | "ao5"} Format */
/** @typedef {{format: Format, count: number, rounds?: number}} Choice `count` is the format's own number: wins, teams or boards. `rounds` is for teams that have no plan. */

const RACE_SECONDS = 180;
const BOARDS_A_RACER = 3;
const USUAL_CLASS = 25;

/** @param {Settings} settings @returns {Format} */
export function formatOf({ knockout, teams, standingsBy, firstTo, goal }) {
  if (knockout) return "knockout";
  if (teams) return "teams";
  if (standingsBy === "ao5") return "ao5";
  return firstTo ? "firstTo" : goal ? "together" : "points";
}

/** Whether it ends with a champion, however many rounds that takes. @param {Format} format @returns {format is "firstTo" | "knockout" | "ao5"} */
export function endsByItself(format) {
  return format === "firstTo" || format === "knockout" || format === "ao5";
}

/** The room's format, if it is one with a champion. @param {Settings} settings */
export function championFormat(settings) {
  const format = formatOf(settings);
  return endsByItself(format) ? format : undefined;
}

/** A match with a champion ends by itself, whatever is left of the plan. @param {RoomInfo} info */
export function hasEnded({ settings, match, final }) {
  return Boolean(championFormat(settings) ? match?.over : final);
}

/** Whether a plan is more than a number of rounds. @param {Settings} settings */
export function hasOwnPlan({ plan = [] }) {
  return plan.some((round) => Object.values(round).some(Boolean));
}

/** A little more than the last rush gave, or else a few boards each. @param {RoomInfo} info @param {{racerCount: number, results: Result[]}} room */
export function suggestedGoal({ settings }, { racerCount, results }) {
  const boards = results.reduce((sum, { boards = 0, bot }) => sum + (bot && settings.kind === "classroom" ? 0 : boards), 0);
  const guess = boards * 1.1 || BOARDS_A_RACER * (racerCount || (settings.kind === "classroom" ? USUAL_CLASS : 1));
  return guess > 20 ? 5 * Math.ceil(guess / 5) : Math.ceil(guess);
}

/**
 * The change of settings that a choice needs, and in `notes` whatever else it changes.
 * @param {RoomInfo} info @param {Choice} choice
 */
export function formatChange(info, { format, count, rounds }) {
  const { settings } = info;
  /** @type {Partial<Settings>} */
  const change = {
    knockout: format === "knockout",
    firstTo: format === "firstTo" || (format === "knockout" && count > 1) ? count : 0,
    teams: format === "teams" ? count : 0,
    goal: format === "together" ? count : 0,
    standingsBy: format === "ao5" ? "ao5" : settings.standingsBy === "ao5" ? "points" : settings.standingsBy,
  };
  /** @type {string[]} */
  const notes = [];
  /** @param {unknown} needed @param {Partial<Settings>} more @param {string} [note] */
  const need = (needed, more, note) => {
    if (needed) Object.assign(change, more);
    if (needed && note) notes.push(note);
  };
  const [own, before] = [hasOwnPlan(settings), formatOf(settings)];
  const { width, height, limitSeconds, depth, rush } = nextRules(info);
  if (endsByItself(format)) need(settings.plan?.length, { plan: [], width, height, limitSeconds, depth, rush }, own ? t("format.note.noPlan") : "");
  else if (format === "teams") need(!own && rounds, { plan: Array(rounds).fill({}) });
  else if (settings.kind === "classroom") need(endsByItself(before) && !own, { plan: Array(3).fill({}) });
  else need(before === "teams" && !own, { plan: [] });
  const raceSeconds = Math.max(limitSeconds, RACE_SECONDS);
  need(format === "ao5" && rush, { rush: false, limitSeconds: raceSeconds }, t("format.note.races", { limit: formatLimit(raceSeconds) }));
  need(format === "ao5" && settings.winBy === "moves", { winBy: "time" }, t("format.note.byTime"));
  need((format === "ao5" || format === "together") && settings.headStarts, { headStarts: false }, t("format.note.noHeadStarts"));
  need(waitsForAll(format) && format !== before && settings.finishSeconds, { finishSeconds: 0 }, t("format.note.noCutOff"));
  const cutOffReturns = settings.kind === "friends" && !settings.finishSeconds && waitsForAll(before) && !waitsForAll(format);
  need(cutOffReturns, { finishSeconds: FRIENDS_FINISH_SECONDS }, t("format.note.cutOff", { time: formatLimit(FRIENDS_FINISH_SECONDS) }));
  need(format === "knockout" && settings.openSeconds, { openSeconds: 0 }, t("format.note.live"));
  const rushes = format === "together" && asRushes(info);
  if (rushes) need(true, rushes, t("format.note.rushes"));
  return { change, notes: sentences(...notes) };
}

/** Whether one racer's finish must not cut another short. @param {Format} format */
function waitsForAll(format) {
  return format === "ao5" || format === "knockout";
}

/** The settings that make every round a rush, or null if each is one. @param {RoomInfo} info @returns {Partial<Settings> | null} */
function asRushes(info) {
  const { plan = [] } = info.settings;
  const rules = Array.from({ length: plan.length + 1 }, (_, i) => nextRules(info, i));
  if (rules.slice(0, plan.length || 1).every(({ rush }) => rush)) return null;
  const rounds = rules.map(({ width, height, rush, limitSeconds }) => ({ ...(width * height > 4 ? { width, height } : { width: 3, height: 3 }), rush: true, limitSeconds: rush ? limitSeconds : RUSH_SECONDS }));
  const planned = hasOwnPlan(info.settings) && { plan: plan.map((_, i) => ({ ...rounds[i], seed: info.host?.planSeeds?.[i] })) };
  return { ...rounds[plan.length], ...planned, depth: 0, style: "uniform", winBy: "time", standingsBy: "points" };
}

/** Whether the server would begin the match again. @param {Settings} settings @param {Choice} choice */
export function beginsAgain(settings, { format, count }) {
  return format !== formatOf(settings) || (format === "teams" && count !== settings.teams);
}
