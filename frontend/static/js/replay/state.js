// All that the replay's page knows, and all that can happen to it.

export const MOST_BOARDS = 200;

/**
 * @typedef {object} State
 * @property {{round: Replay, room: Snapshot} | null} loaded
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
 * @typedef {{type: "loaded", round: Replay, room: Snapshot}
 *   | {type: "refused", text: string}
 *   | {type: "par", par: Par}
 *   | {type: "seek", ms: number}
 *   | {type: "speed", speed: number}
 *   | {type: "pick", racer: number}
 *   | {type: "toggle" | "frame"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return { loaded: null, refusal: "", par: null, ms: 0, endMs: 0, speed: 1, playing: false, jumped: true, frameAt: 0, picked: 0 };
}
