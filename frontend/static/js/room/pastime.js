// What a racer does who is done with the round: watch the others, or play a practice board.

import { prepareBoard } from "./dealing.js";
import { hidesRivals } from "./state.js";

/** @import { Loop, Pastime, State } from "./state.js" */

/** The racer's own result has the screen for this long. */
const VERDICT_MS = 2000;

/** A pastime ends with whatever comes next: the results, or a countdown. @param {State} state @param {Loop} loop */
export function followPastime(state, loop) {
  const { info, me } = state.room;
  const moment = String([info?.round, info?.phase, me?.state]);
  if (moment === state.pastimeFor) return;
  state.pastimeFor = moment;
  state.pastime = "";
  if (isDoneEarly(state)) loop.later(VERDICT_MS, { type: "turn" });
}

/** Turns a finisher to the race, or to practice if there are no boards to see. @param {State} state */
export function turnToPastime(state) {
  if (isDoneEarly(state) && state.pastime !== "practice") choosePastime(state, seesBoards(state) ? "watch" : "practice");
}

/** @param {State} state @param {Pastime} pastime */
export function choosePastime(state, pastime) {
  if (state.room.me?.state === "racing" || (pastime === "watch" && !isDoneEarly(state))) return;
  state.pastime = pastime;
  state.arrangedAt = -Infinity;
  prepareBoard(state);
}

/** @param {State} state */
export function isDoneEarly({ room: { info, me } }) {
  return info?.phase === "racing" && !info.open && (me?.state === "solved" || me?.state === "gaveUp");
}

/** @param {State} state */
export function seesBoards(state) {
  return !hidesRivals(state) && !state.room.info?.boardsHidden;
}
