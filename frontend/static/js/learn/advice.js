// What the learner is told and shown, for the board as it is.

import { hintSentence } from "../board/hint.js";
import { marksOf } from "../board/marks.js";
import { distance } from "../puzzle/rules.js";
import { sentences, t } from "../words.js";
import { exerciseOf, isCutOff, isDone } from "./state.js";
import { STEPS, startOf, tilesLeft } from "./steps.js";

/** @import { Attempt, State } from "./state.js" */

/** @typedef {{text: string, mood: "calm" | "oops" | "glad", namesTiles?: boolean}} Advice */

/** @param {State} state @returns {Advice} */
export function adviceOf(state) {
  const { attempt } = state;
  const { cheer, opening = "" } = exerciseOf(attempt);
  const { task, lost } = attempt;
  if (isDone(attempt)) return { text: t(cheer), mood: "glad" };
  if (attempt.blocked) return { text: t("learn.blocked"), mood: "oops" };
  if (isOpening(attempt)) return { text: t(opening), mood: "calm", namesTiles: true };
  if (isCutOff(state)) return { text: t("learn.cutOff"), mood: "oops" };
  if (!task) return { text: "", mood: "calm" };
  if (attempt.freeing) return { text: t("hint.stuck", { partner: task.partner }), mood: "calm", namesTiles: true };
  const text = sentences(lost > 0 && t("learn.lost", { tile: lost }), taskSentence(task, attempt));
  return { text, mood: lost ? "oops" : "calm", namesTiles: true };
}

/** A turn begins with moves that touch neither of its tiles, and a beginner has to be told why. @param {Hint} task @param {Attempt} attempt */
function taskSentence(task, { tiles }) {
  const { step, cell, partner = 0 } = task;
  const linedUp = step === "turn" && tiles[cell] === partner;
  return linedUp && tiles[partner - 1] !== 0 ? t("learn.blankFirst", { partner }) : hintSentence(task);
}

/** @param {Attempt} attempt */
function isOpening(attempt) {
  const { tiles, width, letters, step } = attempt;
  if (!exerciseOf(attempt).opening) return false;
  // The colours' sentence holds for as long as every move takes a tile towards home.
  if (STEPS[step].picture !== "colours") return letters === "";
  return distance(tiles, width) === distance(startOf(exerciseOf(attempt)).tiles, width) - letters.length;
}

/** @param {State} state @returns {import("../board/marks.js").Marks | null} */
export function marksFor(state) {
  const { attempt } = state;
  const { hint, task, tiles, arrows } = attempt;
  const step = STEPS[attempt.step];
  if (isDone(attempt)) return step.goal ? { lit: step.goal, placed: [], targets: [] } : null;
  const letter = arrows ? hint?.moves[0] : undefined;
  if (step.picture === "colours" && isOpening(attempt)) return { lit: [], placed: tiles, targets: [], letter };
  if (!task || isCutOff(state)) return goalMarks(attempt);
  const namesBoth = attempt.freeing || isOpening(attempt);
  return { ...marksOf(task, tiles), ...(namesBoth && task.partner && { lit: [task.tile, task.partner] }), letter };
}

/** Without a hint there is still the step's goal, a few tiles at a time. @param {Attempt} attempt */
function goalMarks({ step, tiles, width }) {
  const lit = tilesLeft(STEPS[step], tiles).slice(0, width);
  const placed = (STEPS[step].goal ?? tiles).filter((tile) => tiles[tile - 1] === tile);
  return { lit, placed, targets: lit.map((tile) => ({ tile, cell: tile - 1 })) };
}
