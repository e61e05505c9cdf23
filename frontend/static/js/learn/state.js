// All that Learn knows, and all that can happen to it.

import { STEPS, startOf, tilesLeft } from "./steps.js";

/**
 * @typedef {object} Attempt One try at an exercise.
 * @property {number} step an index into STEPS
 * @property {number} exercise an index into the step's exercises
 * @property {number} width
 * @property {number} height
 * @property {number[]} tiles
 * @property {string} letters the moves so far
 * @property {Hint | null} hint for the board as it is now
 * @property {Hint | null} task the latest hint, which stays on the screen while the next is on its way
 * @property {boolean} arrows whether the hint's moves are shown
 * @property {boolean} strayed whether the board was reached by any other way than the arrows
 * @property {number} tries the moves made since the task last changed
 * @property {number} lost a tile that was done and has been moved, or 0
 * @property {boolean} freeing whether the task has had its partner shut in
 * @property {boolean} blocked whether the last tap was on a tile that cannot slide
 * @property {{cell: number} | null} arrival replaced each time that a tile reaches its target
 */

/** @typedef {{board: string}} Question */

/**
 * @typedef {object} State
 * @property {Attempt} attempt replaced each time that the board is dealt
 * @property {string[]} done the names of the steps that have been finished
 * @property {Map<string, Hint>} answers by board, so that a late one is never taken for another board's
 * @property {Question | null} question the one that the server has yet to answer
 * @property {number} misses how many questions in a row failed or took too long
 * @property {boolean} inRoom whether a room's page has Learn in a frame
 */

/**
 * @typedef {{type: "choose", step: number}
 *   | {type: "move", letters: string, tiles: number[]}
 *   | {type: "answered", question: Question, hint: Hint}
 *   | {type: "failed" | "overdue", question: Question}
 *   | {type: "resume" | "next" | "again" | "showMe" | "blocked"}} Action
 */

/** @typedef {import("../loop.js").Loop<State, Action>} Loop */

/** @returns {State} */
export function initialState() {
  const inRoom = parent !== window && new URLSearchParams(location.search).get("in") === "room";
  return { attempt: newAttempt(0, 0), done: [], answers: new Map(), question: null, misses: 0, inRoom };
}

/** @param {number} step @param {number} exercise @returns {Attempt} */
export function newAttempt(step, exercise) {
  const chosen = STEPS[step].exercises[exercise];
  const untouched = { letters: "", hint: null, task: null, strayed: false, tries: 0, lost: 0, freeing: false, blocked: false, arrival: null };
  return { step, exercise, ...startOf(chosen), ...untouched, arrows: chosen.guided ?? false };
}

/** @param {Attempt} attempt */
export function exerciseOf({ step, exercise }) {
  return STEPS[step].exercises[exercise];
}

/** @param {Attempt} attempt */
export function isDone({ step, tiles }) {
  return tilesLeft(STEPS[step], tiles).length === 0;
}

/** Whether it has finished its step's last exercise. @param {Attempt} attempt */
export function endsStep(attempt) {
  return isDone(attempt) && attempt.exercise === STEPS[attempt.step].exercises.length - 1;
}

/** Whether the hint for this board is too late to wait for. @param {State} state */
export function isCutOff({ attempt, misses }) {
  return misses > 0 && !attempt.hint;
}
