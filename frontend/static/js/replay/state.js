// All that the replay's page knows, and all that can happen to it.

import { page } from "../page.js";
import { roundIsOn } from "../ui/rounds.js";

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
 */

/**
 * @typedef {{type: "room", room: RoomInfo}
 *   | {type: "round", round: Replay}
 *   | {type: "refused", text: string}
 *   | {type: "par", par: Par | null}
 *   | {type: "seek", ms: number}
 *   | {type: "speed", speed: number}
 *   | {type: "pick", racer: number}
 *   | {type: "toggle" | "frame" | "retry"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return { room: null, round: null, loads: 0, asked: "", refusal: "", par: null, ms: 0, endMs: 0, speed: 1, playing: false, jumped: true, frameAt: 0, picked: 0 };
}

/** @param {State} state */
export function roundIsVoided({ room }) {
  return Boolean(room?.voided?.includes(page.round));
}

/** The number of the last round that is over. @param {RoomInfo} room */
export function lastFinished(room) {
  return room.round - Number(roundIsOn(room));
}

/** @param {RoomInfo} room */
export function isShared({ settings }) {
  return settings.kind === "friends" || Boolean(settings.shareReplays);
}
