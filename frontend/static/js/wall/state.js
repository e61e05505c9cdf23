// All that the wall knows, and all that can happen to it.

import { RoomState } from "../net/room-state.js";
import { NO_FEATURE } from "./feature.js";

/** @typedef {import("../net/connection.js").Connection} Connection */

/**
 * @typedef {object} State
 * @property {RoomState} room
 * @property {ReturnType<typeof import("./options.js").readOptions>} options what the link asks for
 * @property {Connection | null} connection
 * @property {ServerEvents["error"] | null} ended why the wall has closed
 * @property {number} spotlight the racer whose board is enlarged, or 0
 * @property {import("./feature.js").Feature} feature whom the wall has chosen to show big
 * @property {number} pick a racer of the duel that the spectator has chosen instead, or 0
 * @property {string} following the racers whom this connection has asked for
 * @property {{page: number, paused: boolean, turnAt: number}} paging of the standings; `page` counts on past the last, and back past the first
 * @property {number} latest the racer who last solved this round, or 0
 * @property {({racer: number, at: number} | null)[]} cheers who has just solved a board of a rush, by row on the screen
 * @property {Map<number, number>} boardsSeen in a rush, the last known boards of each racer whom the wall has followed
 * @property {Map<number, number>} boardsByRound how many the room solved in each round whose results this wall has seen
 * @property {boolean} holding whether a round has only just ended, so that the champions must wait
 * @property {{key: string, racers: Racer[] | null, results: Result[] | null}} whole a big room's standings and results, which are fetched since the wall follows only some racers; null meanwhile
 * @property {string | null} followedLanguage the room's language that the wall last went by, or "" for none; null until it has
 * @property {boolean} changingLanguage whether the wall is asking the server about a new one, or loading again for it
 * @property {number} revision goes up when more than the clocks is to be drawn
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "connect", connection: Connection}
 *   | {type: "ended", reason: ServerEvents["error"]}
 *   | {type: "spotlight" | "pick", racer: number}
 *   | {type: "turn", by: number}
 *   | {type: "whole", key: string, racers: Racer[], results: Result[]}
 *   | {type: "served", wanted: string, served: string | null}
 *   | {type: "retryWhole" | "retryLanguage" | "undisturbed" | "pause" | "pageDue" | "release" | "resize" | "reorder" | "recount" | "tick"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @param {State["options"]} options @param {State["followedLanguage"]} followedLanguage @returns {State} */
export function initialState(options, followedLanguage) {
  return {
    room: new RoomState(),
    options,
    connection: null,
    ended: null,
    spotlight: 0,
    feature: NO_FEATURE,
    pick: 0,
    following: "",
    paging: { page: 0, paused: false, turnAt: 0 },
    latest: 0,
    cheers: [],
    boardsSeen: new Map(),
    boardsByRound: new Map(),
    holding: false,
    whole: { key: "", racers: null, results: null },
    followedLanguage,
    changingLanguage: false,
    revision: 0,
  };
}

/** Everyone in the standings, best first, or null while they are fetched. @param {State} state */
export function allStandings({ room, whole }) {
  return room.racerCount <= room.racers.size ? room.standings() : whole.racers;
}

/** Everyone's results of the last round, or null while they are fetched. @param {State} state */
export function allResults({ room, whole }) {
  return room.racerCount <= room.racers.size ? room.results : whole.results;
}
