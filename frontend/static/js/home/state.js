// All that the home page knows, and all that can happen to it.

import { hostedRooms } from "../storage.js";

/** @typedef {import("../puzzle/rules.js").Size} Size */
/** @typedef {Size & {id: string, seed: string, style: string, counts: boolean, linked: boolean}} Game Only a random scramble, seen for the first time, `counts` for the records. */

/**
 * @typedef {object} State
 * @property {Game} game replaced each time that the board is dealt
 * @property {{tiles: number[], moves: number, watch: import("./stopwatch.js").Stopwatch, running: boolean}} attempt
 * @property {"shown" | "hidden" | "left"} sight what has become of the page
 * @property {{best: boolean} | null} solved
 * @property {import("../records.js").Records} records for the game's size
 * @property {import("../storage.js").HostedRoom[]} hosted
 * @property {boolean} creating whether a room is being made, so that a second click makes no second room
 */

/**
 * @typedef {{type: "link", link: URLSearchParams}
 *   | {type: "scramble", size: Size}
 *   | {type: "resize", step: number}
 *   | {type: "move", letters: string, tiles: number[]}
 *   | {type: "creating", creating: boolean}
 *   | {type: "clear", everySize: boolean}
 *   | {type: "again" | "frame" | "shown" | "hidden" | "left" | "stored"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return {
    game: { id: "", width: 4, height: 4, seed: "", style: "uniform", counts: true, linked: false },
    attempt: { tiles: [], moves: 0, watch: { ms: 0, date: 0 }, running: false },
    sight: "hidden",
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
