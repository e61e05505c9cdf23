// All that the wall knows, and all that can happen to it.

import { RoomState } from "../net/room-state.js";

/** @typedef {import("../net/connection.js").Connection} Connection */

/**
 * @typedef {object} State
 * @property {RoomState} room
 * @property {Connection | null} connection
 * @property {ServerEvents["error"] | null} ended why the wall has closed
 * @property {number} spotlight the racer whose board is enlarged, or 0
 * @property {number} latest the racer who last solved this round, or 0
 * @property {boolean} holding whether a round has only just ended, so that the champions must wait
 * @property {{key: string, racers: Racer[] | null}} leaders in a big room the overall leaders may not be followed, so they are fetched; null meanwhile
 * @property {number} revision goes up when more than the clocks is to be drawn
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "connect", connection: Connection}
 *   | {type: "ended", reason: ServerEvents["error"]}
 *   | {type: "spotlight", racer: number}
 *   | {type: "leaders", key: string, racers: Racer[]}
 *   | {type: "retryLeaders" | "release" | "resize" | "reorder" | "tick"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return {
    room: new RoomState(),
    connection: null,
    ended: null,
    spotlight: 0,
    latest: 0,
    holding: false,
    leaders: { key: "", racers: null },
    revision: 0,
  };
}
