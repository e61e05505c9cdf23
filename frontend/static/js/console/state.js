// All that the console knows, and all that can happen to it.

import { RoomState } from "../net/room-state.js";
import { page } from "../page.js";
import { browserStore, tabStore } from "../storage.js";
import { StuckWatch } from "./stuck.js";

/** @typedef {import("../net/connection.js").Connection} Connection */
/** @typedef {{title: string, text: string, steps?: string[], mayRace?: boolean}} Closed why there is no console to show */

/**
 * @typedef {object} State
 * @property {RoomState} room
 * @property {string} token the host's, or ""
 * @property {boolean} linkKept whether the host has the private link somewhere else than in this browser
 * @property {boolean} linkReplaced
 * @property {boolean} reloading
 * @property {string} carriedOn the day on which the host chose to go on with an earlier day's lesson
 * @property {Connection | null} connection
 * @property {Closed | null} closed
 * @property {Partial<Settings>} asked switches that the host has set, and the server has yet to answer
 * @property {boolean} wallOpened
 * @property {import("./homework.js").Sequel | null} sequel
 * @property {number} clockOffMs how far the server's clock is ahead of this device's, to within a second
 * @property {StuckWatch} stuck
 * @property {Map<number, number>} hintsSent when each racer was last sent one
 * @property {RoomReport | null} report
 * @property {string} reportKey what the report was fetched for
 * @property {boolean} fetchingReport
 * @property {number} lessonShown the earlier lesson whose results are on show, or 0 for the present one
 * @property {number} sheet the round on show, or 0 for the standings
 * @property {Map<number, {moves?: number, coming?: boolean}>} pars by round, from when they are asked for
 * @property {number} revision goes up when there is something to draw
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "connect", connection: Connection}
 *   | {type: "ended", reason: ServerEvents["error"]}
 *   | {type: "switch", settings: Partial<Settings>}
 *   | {type: "report", report: RoomReport | null, key: string, lesson: number, clockOffMs?: number}
 *   | {type: "closeThen", what: import("./homework.js").Sequel["what"]}
 *   | {type: "hint", racer: number}
 *   | {type: "sheet", round: number}
 *   | {type: "lesson", lesson: number}
 *   | {type: "newToken", token?: string}
 *   | {type: "par", round: number, moves?: number}
 *   | {type: "notHost" | "deleted" | "wallOpened" | "carryOn" | "noSequel" | "linkKept" | "replaceLink" | "reportSettled" | "tick"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @param {{token: string, linked: boolean}} found @returns {State} */
export function initialState({ token, linked }) {
  return {
    room: new RoomState(),
    token,
    linkKept: linked || browserStore.get(`linkKept.${page.code}`, false),
    linkReplaced: false,
    reloading: false,
    carriedOn: tabStore.get(`carriedOn.${page.code}`, ""),
    connection: null,
    closed: null,
    asked: {},
    wallOpened: tabStore.get(`wall.${page.code}`, false),
    sequel: tabStore.get(`sequel.${page.code}`, null),
    clockOffMs: 0,
    stuck: new StuckWatch(),
    hintsSent: new Map(),
    report: null,
    reportKey: "",
    fetchingReport: false,
    lessonShown: 0,
    sheet: 0,
    pars: new Map(),
    revision: 0,
  };
}

/** A deadline is sent as seconds from now, so a device whose clock is wrong would set another than was typed. @param {State} state */
export function serverNow({ clockOffMs }) {
  return Date.now() + clockOffMs;
}

/** @param {State} state */
export function isHosting({ room, closed }) {
  return room.host && !closed;
}
