// Every change to Learn's state.

import { asTaught, followHint, isStuck } from "../board/hint.js";
import { marksOf } from "../board/marks.js";
import { askIfNeeded, knownHint } from "./asking.js";
import { loadProgress, saveProgress } from "./progress.js";
import { endsStep, exerciseOf, isDone, newAttempt } from "./state.js";
import { STEPS } from "./steps.js";

/** @import { Action, Attempt, Loop, State } from "./state.js" */

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  const { attempt } = state;
  switch (action.type) {
    case "resume":
      Object.assign(state, loadProgress());
      break;
    case "choose":
      begin(state, action.step, 0);
      break;
    case "again":
      begin(state, attempt.step, attempt.exercise);
      break;
    case "next":
      if (!isDone(attempt)) break;
      if (!endsStep(attempt)) begin(state, attempt.step, attempt.exercise + 1);
      else if (STEPS[attempt.step + 1]) begin(state, attempt.step + 1, 0);
      break;
    case "move":
      addMoves(attempt, action.letters, action.tiles);
      if (endsStep(attempt)) state.done = [...new Set([...state.done, STEPS[attempt.step].name])];
      saveProgress(state);
      break;
    case "showMe":
      Object.assign(attempt, { arrows: true, strayed: true, blocked: false });
      break;
    case "blocked":
      attempt.blocked = true;
      break;
    case "answered":
      state.answers.set(action.question.board, action.hint);
      state.misses = 0;
      if (state.question === action.question) state.question = null;
      break;
    case "failed":
      // It stays the question until it is overdue, which spaces out the retries.
      if (state.question === action.question) state.misses ||= 1;
      break;
    case "overdue":
      if (state.question !== action.question) break;
      state.question = null;
      state.misses++;
  }
  const hint = knownHint(state);
  if (hint && !state.attempt.hint) takeHint(state.attempt, hint);
  askIfNeeded(state, loop);
}

/** @param {State} state @param {number} step @param {number} exercise */
function begin(state, step, exercise) {
  state.attempt = newAttempt(step, exercise);
  saveProgress(state);
}

/** @param {Attempt} attempt @param {string} letters @param {number[]} tiles */
function addMoves(attempt, letters, tiles) {
  const { hint, task, tiles: before } = attempt;
  const arrived = task && marksOf(task, tiles).targets.find(({ tile, cell }) => tiles[cell] === tile && before[cell] !== tile);
  if (arrived) attempt.arrival = { cell: arrived.cell };
  attempt.tiles = tiles;
  attempt.letters += letters;
  attempt.tries += letters.length;
  attempt.blocked = false;
  attempt.strayed = !hint?.moves.startsWith(letters);
  attempt.hint = followHint(hint, letters);
  // One turn's moves may take in all three parts of the trick.
  if (attempt.hint?.step === "turn") takeHint(attempt, attempt.hint);
}

/** @param {Attempt} attempt @param {Hint} given */
function takeHint(attempt, given) {
  const { task, tiles, width } = attempt;
  const hint = asTaught(given, tiles, width);
  if (task && (task.step !== hint.step || task.tile !== hint.tile)) {
    attempt.tries = 0;
    attempt.freeing = false;
    attempt.lost = task.placed.find((tile) => tiles[tile - 1] !== tile) ?? 0;
    // Arrows lead to the end of one task. The learner gets to try the next alone.
    if (!attempt.strayed && !exerciseOf(attempt).guided) attempt.arrows = false;
  }
  // Nobody finds this way out alone.
  if (isStuck(hint, tiles)) attempt.arrows = attempt.freeing = true;
  attempt.hint = given;
  attempt.task = hint;
}
