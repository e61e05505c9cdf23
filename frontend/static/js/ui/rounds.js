// What a round is called, and how it is played.

import { facts, listWithAnd, sentences, t } from "../words.js";
import { formatLimit, formatSize } from "./format.js";
import { kindName } from "./levels.js";

/** @typedef {Pick<Race, "width" | "height" | "limitSeconds" | "winBy"> & {depth?: number, rush?: boolean, headStarts?: boolean, finishSeconds?: number}} Rules */
/** @typedef {Pick<RoomInfo, "round" | "roundsBefore" | "homeworkRounds">} Numbering */

/**
 * How far into its lesson a round is, homework included: on the wire, rounds count on through the term.
 * It is 0 before a lesson's first round, and less than 1 for a round of an earlier lesson.
 * @param {Pick<RoomInfo, "round" | "roundsBefore">} info @param {number} [round] the current or last, if left out
 */
export function roundInLesson(info, round = info.round) {
  return round - (info.roundsBefore ?? 0);
}

/** @param {Numbering} info @param {number} [round] */
export function isHomework(info, round = info.round) {
  return Boolean(info.homeworkRounds?.includes(round));
}

/** How many of the lesson's rounds, up to this one, were not homework. @param {Numbering} info @param {number} [round] */
export function liveRounds(info, round = info.round) {
  return roundInLesson(info, round) - (info.homeworkRounds ?? []).filter((set) => set <= round && roundInLesson(info, set) > 0).length;
}

/** The number that readers see: each lesson counts its rounds from 1, and its homework apart. @param {Numbering} info @param {number} [round] */
export function roundNumber(info, round = info.round) {
  return isHomework(info, round) ? roundInLesson(info, round) - liveRounds(info, round) : liveRounds(info, round);
}

/** A text that names a round or a homework by its number. @param {{round: string, homework: string}} ids @param {Numbering} info @param {number} [round] @param {import("../words.js").Args} [args] */
export function numbered(ids, info, round = info.round, args = {}) {
  return t(isHomework(info, round) ? ids.homework : ids.round, { ...args, round: roundNumber(info, round) });
}

/** "Round 2 does not count". @param {RoomInfo} info */
export function voidedTitle(info) {
  return numbered({ round: "round.voided", homework: "round.voidedHomework" }, info);
}

/** @param {Numbering} info */
export function nobodySolved(info) {
  return numbered({ round: "round.nobodySolved", homework: "round.nobodySolvedHomework" }, info);
}

/** A sentence that lists the live ones among some rounds, and another for the homework. @param {{round: string, homework: string}} ids @param {Numbering} info @param {number[]} rounds */
export function aboutRounds(ids, info, rounds) {
  /** @param {string} id @param {boolean} homework */
  const sentence = (id, homework) => {
    const numbers = rounds.filter((round) => isHomework(info, round) === homework).map((round) => String(roundNumber(info, round)));
    return numbers.length > 0 && t(id, { count: numbers.length, rounds: listWithAnd(numbers) });
  };
  return sentences(sentence(ids.round, false), sentence(ids.homework, true));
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
  const finish = race.finishSeconds && !race.rush ? t("round.finishRule", { time: formatLimit(race.finishSeconds) }) : false;
  return facts(formatSize(race), Boolean(race.rush || race.depth) && kindName(race), formatLimit(race.limitSeconds), howToWin(race), race.headStarts && t("settings.headStarts"), finish);
}

/** Says so if the first finish has shortened the clock. @param {RoomInfo} info */
export function finishClockText({ phase, race, closing, elapsedMs = 0, leftMs = 0 }) {
  return phase === "racing" && race && !closing && elapsedMs + leftMs < race.limitSeconds * 1000 ? t("round.finishClock") : "";
}

/** Says which of this lesson's rounds the standings leave out. @param {RoomInfo} info */
export function voidedText(info) {
  const voided = (info.voided ?? []).filter((round) => roundInLesson(info, round) > 0);
  return aboutRounds({ round: "standings.voided", homework: "standings.voidedHomework" }, info, voided);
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

/** Returns a test of whether no round is on. @param {{info: RoomInfo | null}} room */
export function betweenRounds(room) {
  return () => room.info !== null && !roundIsOn(room.info);
}

/** The number of the last round that is over. @param {RoomInfo} info */
export function lastFinished(info) {
  return info.round - Number(roundIsOn(info));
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
  const total = liveRounds(info) + states.filter((state) => state === "coming").length;
  return t(states.some((state) => state !== "played") ? ids.planned : ids.open, { ...args, round: roundNumber(info, round), total });
}

/** "Round 2 of 3". @param {RoomInfo} info */
export function roundName(info) {
  return aboutRound({ planned: "round.nameOf", open: "round.name" }, info, info.round);
}

/** "Next: Round 2 of 3". @param {RoomInfo} info */
export function nextRoundName(info) {
  return aboutRound({ planned: "round.nextOf", open: "round.next" }, info, info.round + 1);
}
