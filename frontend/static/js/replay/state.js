// All that the replay's page knows, and all that can happen to it.

import { page } from "../page.js";
import { hostToken } from "../storage.js";
import { leadingResults } from "../ui/leaders.js";
import { lastFinished } from "../ui/rounds.js";

export const MOST_BOARDS = 200;

/**
 * @typedef {object} State
 * @property {RoomInfo | null} room
 * @property {Replay | null} round
 * @property {number} loads how often the round has come
 * @property {string} asked what the room was like when the round was last asked for
 * @property {string} refusal why there is no replay, or ""
 * @property {Par | null} par
 * @property {number} ms the time on show
 * @property {number} endMs
 * @property {number} speed
 * @property {boolean} playing
 * @property {boolean} jumped whether `ms` was set, and not played to
 * @property {number} frameAt when `ms` last ran on, by performance.now()
 * @property {number} picked the racer whose line is in front, or 0
 * @property {boolean} details whether a classroom's replay ranks everyone, with par, TPS and points
 */

/**
 * @typedef {{type: "room", room: RoomInfo}
 *   | {type: "round", round: Replay}
 *   | {type: "refused", text: string}
 *   | {type: "par", par: Par | null}
 *   | {type: "seek", ms: number}
 *   | {type: "speed", speed: number}
 *   | {type: "pick", racer: number}
 *   | {type: "details", details: boolean}
 *   | {type: "toggle" | "frame" | "retry"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return { room: null, round: null, loads: 0, asked: "", refusal: "", par: null, ms: 0, endMs: 0, speed: 1, playing: false, jumped: true, frameAt: 0, picked: 0, details: Boolean(hostToken(page.code)) };
}

/** @param {State} state */
export function roundIsVoided({ room }) {
  return Boolean(room?.voided?.includes(page.round));
}

/** Whether it is as a pupil first sees it. @param {State} state */
export function isPlain({ room, details }) {
  return room?.settings.kind === "classroom" && !details;
}

/** The results that are shown with a place and a score. @param {State} state @param {Replay} round */
export function rankedResults(state, { results }) {
  return isPlain(state) ? leadingResults(results) : results;
}

/** The lesson that this page's round is of, with the rounds before it and its last finished one. @param {RoomInfo} room @param {Replay | null} round */
export function lessonOfRound(room, round) {
  const { lesson = 1, roundsBefore = 0 } = room;
  if (page.round > roundsBefore) return { lesson, roundsBefore, last: lastFinished(room) };
  const starts = (round?.lessonStarts ?? [0]).filter((start) => start < page.round);
  return { lesson: starts.length, roundsBefore: starts.at(-1) ?? 0, last: round?.lessonStarts?.[starts.length] ?? roundsBefore };
}

/** @param {RoomInfo} room */
export function isShared({ settings }) {
  return settings.kind === "friends" || Boolean(settings.shareReplays);
}
