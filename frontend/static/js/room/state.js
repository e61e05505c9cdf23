// All that the room's page knows, and all that can happen to it.

import { RoomState } from "../net/room-state.js";
import { browserStore } from "../storage.js";

/** A shorter break in the connection is not worth a warning. */
const BLIP_MS = 600;

/** @typedef {import("../storage.js").Seat} Seat */
/** @typedef {import("../net/connection.js").Connection} Connection */
/** @typedef {{width: number, height: number, classic?: boolean}} Rules */
/** @typedef {"" | "watch" | "practice"} Pastime what a racer does who is done with the round */

/** @typedef {"pick" | "card" | "new"} Way of saying who one is */
/** @typedef {{way: Way, text: string, begins?: number}} Claim a name or a card, as it was given at the door, and the open round that the same tap begins */
/** @typedef {{notice?: string, refused?: Claim, problem?: string}} Remarks why the door is back: a seat that is gone, or a claim and what was wrong with it */

/**
 * @typedef {{kind: "waiting"}
 *   | {kind: "choice", title: string, text: string, holder?: string, even?: boolean, choices: string[], answer: (choice: number) => void}
 *   | {kind: "claim", snapshot: Snapshot, suggestion: string, answer: (claim: Claim) => void} & Remarks} Door
 *   A screen in place of the room. `holder` is the name under which another tab has the seat. With `even`, no choice stands out.
 */

/** @typedef {{hideRivals: boolean, detail: boolean}} Choices of what to see, which the browser remembers */

/**
 * @typedef {object} State
 * @property {RoomState} room
 * @property {Door | null} door
 * @property {Seat | null} seat the one that this tab has, or is asking for
 * @property {Connection | null} connection
 * @property {number} lostAt when a tick first found the connection down, by performance.now(), or 0
 * @property {boolean} leaving whether the racer chose Leave, and the server has yet to answer
 * @property {boolean} toConsole whether the host leaves only to host without racing
 * @property {string} lastName the seat's, as the room last told it
 * @property {string} botToRace the level of a bot to race as soon as the seat is taken, or ""
 * @property {number} roundToBegin the open round whose run begins as soon as the seat is taken, or 0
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
 * @property {number} practised how many practice boards for a rush were solved, each harder than the last
 * @property {Pastime} pastime
 * @property {string} pastimeFor the pastime ends when this changes
 * @property {ServerEvents["hint"] | null} hint the latest that held when it came. The board follows it from there.
 * @property {{board: string, distance: number, hint: State["hint"], atMs: number} | null} headway the latest, by the run's clock
 * @property {{round: number, best?: boolean}} record the last round that was offered to the records, and whether it was a new best
 * @property {import("./tries.js").Try[]} tries a pupil's in this lesson, oldest first
 * @property {Choices} choices
 * @property {number[]} picks the rivals whom this racer chose to follow, oldest first
 * @property {number[]} rivals those who have cards, in the cards' order
 * @property {number} arrangedAt when `rivals` was last chosen
 * @property {{round: number, moves?: number, coming?: boolean}} par
 * @property {number} revision goes up when more than the own board and the clocks is to be drawn
 */

/**
 * @typedef {{type: "events", events: ServerEvent[]}
 *   | {type: "door", door: Door}
 *   | {type: "atDoor", snapshot: Snapshot}
 *   | {type: "raceBot" | "chooseBot", level: string}
 *   | {type: "sit", seat: Seat, connection: Connection, begins?: number}
 *   | {type: "move", letters: string, tiles: number[]}
 *   | {type: "pick", racer: number}
 *   | {type: "par", round: number, moves?: number}
 *   | {type: "giveUp", round: number}
 *   | {type: "hint", event: ServerEvents["hint"]}
 *   | {type: "pastime", pastime: Pastime}
 *   | {type: "leave", toConsole?: boolean}
 *   | {type: "toggle", choice: keyof Choices}
 *   | {type: "askForHint" | "turn" | "unseated" | "knock" | "practise" | "resend" | "save" | "tick" | "progress" | "rearrange"}} Action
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
    toConsole: false,
    lastName: "",
    botToRace: "",
    roundToBegin: 0,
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
    practised: 0,
    pastime: "",
    pastimeFor: "",
    hint: null,
    headway: null,
    record: { round: 0 },
    tries: [],
    choices: { hideRivals: false, detail: false, ...browserStore.get("roomChoices", {}) },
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
  if (state.room.info?.open) return false;
  return state.run ? state.pastime === "practice" : !isCountingDown(state);
}

/** Whether an open round is on, but not this racer's run. @param {State} state */
export function isOutsideRun({ room: { info, me } }) {
  return Boolean(info?.open) && me?.state !== "racing";
}

/** @param {State} state */
export function isPupil({ room }) {
  return room.info?.settings.kind === "classroom" && !room.host;
}

/** Whether the room's seats belong to people, who may share devices. @param {Settings} settings */
export function hasPupils({ kind, names }) {
  return kind === "classroom" || names === "list" || names === "cards";
}

/** One who is not in the round has nothing else to see. @param {State} state */
export function hidesRivals({ choices, room }) {
  return choices.hideRivals && room.me?.state !== "waiting";
}

/** Whether this racer's moves are still wanted. The server may learn of a solve or of giving up much later. @param {State} state */
export function isPlaying({ room, run }) {
  return room.me?.state === "racing" && run !== null && !run.saved.gaveUp && !run.finished;
}

/** Whether the board was solved here, but the round ended before the server knew. @param {State} state */
export function solvedTooLate({ room, run }) {
  return room.me?.state === "unfinished" && run !== null && run.finished;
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
