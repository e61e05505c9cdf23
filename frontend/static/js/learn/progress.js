// How far the learner has come, as the browser remembers it.

import { afterMoves } from "../puzzle/rules.js";
import { browserStore } from "../storage.js";
import { newAttempt } from "./state.js";
import { STEPS } from "./steps.js";

/** @import { State } from "./state.js" */

function stored() {
  return { done: /** @type {string[]} */ ([]), step: "", exercise: 0, letters: "", ...browserStore.get("learn", {}) };
}

/** What another release's steps have left is kept where it still fits. @returns {Pick<State, "attempt" | "done">} */
export function loadProgress() {
  const { done, step: name, exercise, letters } = stored();
  const step = STEPS.findIndex((each) => each.name === name);
  if (!STEPS[step]?.exercises[exercise]) return { done, attempt: newAttempt(Math.max(step, 0), 0) };
  const attempt = newAttempt(step, exercise);
  const tiles = afterMoves(attempt.tiles, attempt.width, letters);
  return { done, attempt: tiles ? { ...attempt, tiles, letters } : attempt };
}

/** Steps that were finished in another tab stay finished. @param {State} state */
export function saveProgress({ done, attempt: { step, exercise, letters } }) {
  browserStore.set("learn", { done: [...new Set([...stored().done, ...done])], step: STEPS[step].name, exercise, letters });
}
