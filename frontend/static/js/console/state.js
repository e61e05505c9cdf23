// All that the console knows, and all that can happen to it.

import { RoomState } from "../net/room-state.js";
import { page } from "../page.js";
import { tabStore } from "../storage.js";
import { StuckWatch } from "./stuck.js";

/** @typedef {import("../net/connection.js").Connection} Connection */
/** @typedef {{title: string, text: string, mayRace?: boolean}} Closed why there is no console to show */

/**
 * @typedef {object} State
 * @property {RoomState} room
 * @property {string} token the host's, or ""
 * @property {Connection | null} connection
 * @property {Closed | null} closed
 * @property {Partial<Settings>} asked switches that the host has set, and the server has yet to answer
 * @property {boolean} wallOpened
 * @property {StuckWatch} stuck
 * @property {Map<number, number>} hintsSent when each racer was last sent one
 * @property {RoomReport | null} report
 * @property {string} reportKey what the report was fetched for
 * @property {boolean} fetchingReport
 * @property {number} sheet the round on show, or 0 for the standings
 * @property {Map<number, {moves?: number, coming?: boolean}>} pars by round, from when they are asked for
 * @property {number} revision goes up when there is something to draw
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "connect", connection: Connection}
 *   | {type: "ended", reason: ServerEvents["error"]}
 *   | {type: "switch", settings: Partial<Settings>}
 *   | {type: "report", report: RoomReport | null, key: string}
 *   | {type: "hint", racer: number}
 *   | {type: "sheet", round: number}
 *   | {type: "par", round: number, moves?: number}
 *   | {type: "notHost" | "deleted" | "wallOpened" | "reportSettled" | "tick"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @param {string} token @returns {State} */
export function initialState(token) {
  return {
    room: new RoomState(),
    token,
    connection: null,
    closed: null,
    asked: {},
    wallOpened: tabStore.get(`wall.${page.code}`, false),
    stuck: new StuckWatch(),
    hintsSent: new Map(),
    report: null,
    reportKey: "",
    fetchingReport: false,
    sheet: 0,
    pars: new Map(),
    revision: 0,
  };
}

/** @param {State} state */
export function isHosting({ room, closed }) {
  return room.host && !closed;
}
