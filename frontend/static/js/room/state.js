// All that the room's page knows, and all that can happen to it.

import { RoomState } from "../net/room-state.js";
import { isSolved } from "../puzzle/rules.js";
import { browserStore } from "../storage.js";

/** A shorter break in the connection is not worth a warning. */
const BLIP_MS = 600;

/** @typedef {import("../storage.js").Seat} Seat */
/** @typedef {import("../net/connection.js").Connection} Connection */
/** @typedef {{width: number, height: number, classic?: boolean}} Rules */

/**
 * @typedef {{kind: "waiting"}
 *   | {kind: "choice", title: string, text: string, holder?: string, choices: string[], answer: (choice: number) => void}
 *   | {kind: "name", snapshot: Snapshot, suggestion: string, problem: string, answer: (name: string) => void}} Door
 *   A screen in place of the room. `holder` is the name under which another tab has the seat.
 */

/**
 * @typedef {object} State
 * @property {RoomState} room
 * @property {Door | null} door
 * @property {Seat | null} seat the one that this tab has, or is asking for
 * @property {Connection | null} connection
 * @property {number} lostAt when a tick first found the connection down, by performance.now(), or 0
 * @property {boolean} leaving whether the racer chose Leave, and the server has yet to answer
 * @property {string} savedName the name that this browser last raced under
 * @property {string} botToRace the level of a bot to race as soon as the seat is taken, or ""
 * @property {string} botLevel the level that the host last chose
 * @property {import("./run.js").Run | null} run null unless this racer is in a round whose board is out
 * @property {number} runOwner the racer whose run it is
 * @property {number} startedAt when the run's board appeared, by performance.now()
 * @property {boolean} unsaved whether the browser's storage is behind the run
 * @property {boolean} savedAsRacing
 * @property {boolean} paused whether moves are held back, because they came too fast for the server
 * @property {{rules: Rules, tiles?: number[]} | null} deal replaced each time that the board is dealt
 * @property {string} dealtFor the board is dealt again when this changes
 * @property {number[]} tiles the played board now
 * @property {number[]} picks the rivals whom this racer chose to follow, oldest first
 * @property {number[]} rivals those who have cards, in the cards' order
 * @property {number} arrangedAt when `rivals` was last chosen
 * @property {{round: number, moves?: number, coming?: boolean}} par
 * @property {number} revision goes up when more than the own board and the clocks is to be drawn
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "door", door: Door}
 *   | {type: "freeNames", names: string[]}
 *   | {type: "raceBot" | "chooseBot", level: string}
 *   | {type: "sit", seat: Seat, connection: Connection}
 *   | {type: "move", letters: string, tiles: number[]}
 *   | {type: "pick", racer: number}
 *   | {type: "par", round: number, moves?: number}
 *   | {type: "giveUp", round: number}
 *   | {type: "unseated" | "leave" | "knock" | "practise" | "resend" | "save" | "tick" | "progress" | "rearrange"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return {
    room: new RoomState(),
    door: null,
    seat: null,
    connection: null,
    lostAt: 0,
    leaving: false,
    savedName: browserStore.get("name", ""),
    botToRace: "",
    botLevel: "casual",
    run: null,
    runOwner: 0,
    startedAt: 0,
    unsaved: false,
    savedAsRacing: false,
    paused: false,
    deal: null,
    dealtFor: "",
    tiles: [],
    picks: [],
    rivals: [],
    arrangedAt: -Infinity,
    par: { round: 0 },
    revision: 0,
  };
}

/** @param {State} state */
export function isCountingDown({ room }) {
  return room.info?.phase === "countdown" && room.me?.state === "racing";
}

/** @param {State} state */
export function isPractising(state) {
  return !state.run && !isCountingDown(state);
}

/** Whether this racer's moves are still wanted. The server may learn of a solve or of giving up much later. @param {State} state */
export function isPlaying({ room, run, tiles }) {
  return room.me?.state === "racing" && run !== null && !run.saved.gaveUp && !isSolved(tiles);
}

/** Whether the board was solved here, but the round ended before the server knew. @param {State} state */
export function solvedTooLate({ room, run, tiles }) {
  return room.me?.state === "unfinished" && run !== null && isSolved(tiles);
}

/** Known only while a round is on. @param {State} state */
export function isOffline({ lostAt }) {
  return lostAt > 0 && performance.now() - lostAt > BLIP_MS;
}

/** Whether the countdown has run out with no connection to bring the board. @param {State} state */
export function missesStart(state) {
  return isCountingDown(state) && isOffline(state) && state.room.inMs() === 0;
}

/** This racer's own clock: the time since the board appeared. @param {State} state */
export function runMs({ startedAt }) {
  return performance.now() - startedAt;
}
