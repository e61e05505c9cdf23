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
 * @property {({racer: number, at: number} | null)[]} cheers who has just solved a board of a rush, by row on the screen
 * @property {Map<number, number>} boardsSeen in a rush, the last known boards of each racer whom the wall has followed
 * @property {Map<number, number>} boardsByRound how many the room solved in each round whose results this wall has seen
 * @property {boolean} holding whether a round has only just ended, so that the champions must wait
 * @property {{key: string, racers: Racer[] | null, results: Result[] | null}} whole a big room's standings and results, which are fetched since the wall follows only some racers; null meanwhile
 * @property {number} revision goes up when more than the clocks is to be drawn
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "connect", connection: Connection}
 *   | {type: "ended", reason: ServerEvents["error"]}
 *   | {type: "spotlight", racer: number}
 *   | {type: "whole", key: string, racers: Racer[], results: Result[]}
 *   | {type: "retryWhole" | "release" | "resize" | "reorder" | "recount" | "tick"}} Action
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
    cheers: [],
    boardsSeen: new Map(),
    boardsByRound: new Map(),
    holding: false,
    whole: { key: "", racers: null, results: null },
    revision: 0,
  };
}

/** Everyone's results of the last round, or null while they are fetched. @param {State} state */
export function allResults({ room, whole }) {
  return room.racerCount <= room.racers.size ? room.results : whole.results;
}
