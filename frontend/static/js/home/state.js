// All that the home page knows, and all that can happen to it.

import { newAttempt } from "./attempt.js";
import { dailyStatus } from "./daily.js";
import { FIRST_KIND } from "./kind.js";
import { ownRooms } from "./own-rooms.js";

/** @typedef {import("../puzzle/rules.js").Size & {depth: number, rush: boolean}} Kind */
/** @typedef {Kind & {id: string, seed: string, style: string, counts: boolean, linked: boolean, day?: string}} Game Only a random scramble, seen for the first time, `counts` for the records. A daily puzzle has a `day`. */

/**
 * @typedef {object} Progress
 * @property {number[]} tiles
 * @property {number} moves
 * @property {string} letters the moves. A board that was stored without them has fewer than `moves`.
 * @property {number[]} at the time of each letter
 * @property {import("./stopwatch.js").Stopwatch} watch
 * @property {number} boards how many of the row are solved
 * @property {number} solvedMs the time of the latest solve
 * @property {number} hints
 * @property {number} hintedAt the number of moves at the latest hint, or -1
 */

/**
 * @typedef {object} State
 * @property {Game} game replaced each time that the board is dealt
 * @property {number[][]} row the game's boards
 * @property {Progress & {running: boolean}} attempt
 * @property {Hint | null} hint what is left of the one on show
 * @property {boolean} fetchingHint
 * @property {"shown" | "hidden" | "left"} sight what has become of the page
 * @property {{best: boolean, replay: string, earlier?: boolean} | null} ended once the board is solved, or the rush is over. `replay` is a path, or "". A daily puzzle may have been solved `earlier`.
 * @property {import("../records.js").Records} records for the game's kind
 * @property {import("./own-rooms.js").OwnRoom[]} rooms
 * @property {import("./daily.js").DailyStatus} daily
 * @property {number | undefined} par of the daily puzzle on show, once it is solved
 * @property {boolean} seekingPar
 * @property {boolean} creating whether a room is being made, so that a second click makes no second room
 */

/**
 * @typedef {{type: "link", link: URLSearchParams}
 *   | {type: "scramble", change?: Partial<Kind>}
 *   | {type: "resize", step: number}
 *   | {type: "move", letters: string, tiles: number[]}
 *   | {type: "hint", hint: Hint | null, game: string, moves: number}
 *   | {type: "creating", creating: boolean}
 *   | {type: "clear", everyKind: boolean}
 *   | {type: "again" | "daily" | "par" | "askHint" | "frame" | "shown" | "hidden" | "left" | "stored"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  return {
    game: { ...FIRST_KIND, id: "", seed: "", style: "uniform", counts: true, linked: false },
    row: [],
    attempt: newAttempt([]),
    hint: null,
    fetchingHint: false,
    sight: "hidden",
    ended: null,
    records: { recent: [] },
    rooms: ownRooms(),
    daily: dailyStatus(),
    par: undefined,
    seekingPar: false,
    creating: false,
  };
}
