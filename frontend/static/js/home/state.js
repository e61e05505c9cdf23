// All that the home page knows, and all that can happen to it.

import { hostedRooms } from "../storage.js";

/** @typedef {import("../puzzle/rules.js").Size} Size */
/** @typedef {Size & {seed: string, style: string, counts: boolean}} Game Only a random scramble, seen for the first time, `counts` for the records. */

/**
 * @typedef {object} State
 * @property {Game} game replaced each time that the board is dealt
 * @property {{moves: number, startedAt: number, ms: number, running: boolean}} attempt
 * @property {{best: boolean} | null} solved
 * @property {import("./records.js").Records} records for the game's size
 * @property {import("../storage.js").HostedRoom[]} hosted
 * @property {boolean} creating whether a room is being made, so that a second click makes no second room
 */

/**
 * @typedef {{type: "link", link: URLSearchParams}
 *   | {type: "scramble", size: Size}
 *   | {type: "resize", step: number}
 *   | {type: "move", letters: string, tiles: number[]}
 *   | {type: "creating", creating: boolean}
 *   | {type: "again" | "frame" | "shown"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return {
    game: { width: 4, height: 4, seed: "", style: "uniform", counts: true },
    attempt: { moves: 0, startedAt: 0, ms: 0, running: false },
    solved: null,
    records: { recent: [] },
    hosted: hostedRooms(),
    creating: false,
  };
}

/** @param {State} state */
export function soloSize({ game }) {
  return { width: game.width, height: game.height };
}
