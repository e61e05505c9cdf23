// What a round is called, and how it is played.

import { facts, listWithAnd, t } from "../words.js";
import { formatLimit, formatSize } from "./format.js";
import { levelName } from "./levels.js";

/** @typedef {Pick<Race, "width" | "height" | "limitSeconds" | "winBy"> & {depth?: number, rush?: boolean, headStarts?: boolean, finishSeconds?: number}} Rules */

/**
 * The number that readers see: rounds count on through the term on the wire, and from 1 in each lesson on a page.
 * It is 0 before a lesson's first round, and less than 1 for a round of an earlier lesson.
 * @param {Pick<RoomInfo, "round" | "roundsBefore">} info @param {number} [round] the current or last, if left out
 */
export function roundInLesson(info, round = info.round) {
  return round - (info.roundsBefore ?? 0);
}

/** The rules of the next round, or of the plan's round at `index`. @param {RoomInfo} info @param {number} [index] */
export function nextRules({ settings, planNext = 0 }, index = planNext) {
  const planned = settings.plan?.[index];
  // A round that sets one of these two does not inherit the other.
  const { depth = 0, rush = false } = planned?.depth || planned?.rush ? planned : settings;
  return {
    width: planned?.width || settings.width,
    height: planned?.height || settings.height,
    limitSeconds: planned?.limitSeconds || settings.limitSeconds,
    winBy: settings.winBy,
    classic: settings.classic,
    finishSeconds: rush || settings.openSeconds ? 0 : settings.finishSeconds,
    depth,
    rush,
    headStarts: settings.headStarts,
  };
}

/** How far each round of the plan is. One that was voided is to come again. @param {RoomInfo} info @returns {("played" | "on" | "coming")[]} */
export function planStates(info) {
  return (info.settings.plan ?? []).map((_, i) => {
    const round = info.planRounds?.[i];
    if (!round) return "coming";
    return round === info.round && roundIsOn(info) ? "on" : "played";
  });
}

/** Whether the current or last round leaves none of a plan to come. @param {RoomInfo} info */
export function isLastOfPlan(info) {
  const states = planStates(info);
  return Boolean(info.final) || (states.includes("on") && !states.includes("coming"));
}

/** Whether the current or last round is struck out. @param {RoomInfo} info */
export function isVoided(info) {
  return roundInLesson(info) > 0 && Boolean(info.voided?.includes(info.round));
}

/** @param {Pick<Rules, "winBy" | "rush">} race */
export function howToWin({ winBy, rush }) {
  if (rush) return t("round.winByBoards");
  return t(winBy === "moves" ? "round.winByMoves" : "round.winByTime");
}

/** "3×3 · Easy · 3 min · Fastest time wins". A full scramble goes without saying. @param {Rules} race */
export function describeRules(race) {
  const level = race.rush ? t("level.rush") : Boolean(race.depth) && levelName(race.depth);
  const finish = race.finishSeconds && !race.rush ? t("round.finishRule", { time: formatLimit(race.finishSeconds) }) : false;
  return facts(formatSize(race), level, formatLimit(race.limitSeconds), howToWin(race), race.headStarts && t("round.headStarts"), finish);
}

/** Says so if the first finish has shortened the clock. @param {RoomInfo} info */
export function finishClockText({ phase, race, closing, elapsedMs = 0, leftMs = 0 }) {
  return phase === "racing" && race && !closing && elapsedMs + leftMs < race.limitSeconds * 1000 ? t("round.finishClock") : "";
}

/** Says which of this lesson's rounds the standings leave out. @param {RoomInfo} info */
export function voidedText(info) {
  const voided = (info.voided ?? []).map((round) => roundInLesson(info, round)).filter((round) => round > 0);
  return voided.length > 0 ? t("standings.voided", { count: voided.length, rounds: listWithAnd(voided.map(String)) }) : "";
}

/** @param {RoomInfo} info */
export function roundIsOn({ phase }) {
  return phase === "countdown" || phase === "racing";
}

/** Returns a test of whether the round that is on now still is. @param {{info: RoomInfo | null}} room */
export function duringRound(room) {
  const round = room.info?.round;
  return () => room.info !== null && room.info.round === round && roundIsOn(room.info);
}

/** Whether a round is on, or some other time is counted down to. @param {RoomInfo | null} info */
export function clockRuns(info) {
  return info !== null && (roundIsOn(info) || Boolean(info.inMs || info.hostAwayInMs));
}

/**
 * A text about a round, which says "of 3" while a plan has rounds left. Rounds have the numbers that
 * the results give them, so one that is played again after it was voided adds to the total.
 * @param {{planned: string, open: string}} ids @param {RoomInfo} info @param {number} round as on the wire
 * @param {import("../words.js").Args} [args]
 */
export function aboutRound(ids, info, round, args) {
  const states = planStates(info);
  const total = roundInLesson(info) + states.filter((state) => state === "coming").length;
  return t(states.some((state) => state !== "played") ? ids.planned : ids.open, { ...args, round: roundInLesson(info, round), total });
}

/** "Round 2 of 3". @param {RoomInfo} info */
export function roundName(info) {
  return aboutRound({ planned: "round.nameOf", open: "round.name" }, info, info.round);
}

/** "Next: Round 2 of 3". @param {RoomInfo} info */
export function nextRoundName(info) {
  return aboutRound({ planned: "round.nextOf", open: "round.next" }, info, info.round + 1);
}
