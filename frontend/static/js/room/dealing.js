// What lies on the racer's own board: a practice scramble, tiles face down, or the round's.

import { isSolved } from "../puzzle/rules.js";
import { rushBoards, scramble, scrambleDepth } from "../puzzle/scramble.js";
import { randomText } from "../storage.js";
import { nextRules } from "../ui/rounds.js";
import { isPractising } from "./state.js";

/** @import { Rules, State } from "./state.js" */

/** Without tiles, they lie face down. @param {State} state @param {Rules} rules @param {number[]} [tiles] */
export function deal(state, rules, tiles) {
  state.deal = { rules, tiles };
  state.tiles = tiles ?? [];
}

/** Practice for a rush goes along a row too, two boards at a time. @param {State} state */
export function dealPractice(state) {
  if (!state.room.info) return;
  const rules = practiceRules(state, state.room.info);
  const seed = randomText(12);
  if (!rules.rush) return deal(state, rules, rules.depth ? scrambleDepth(seed, rules, rules.depth) : scramble(seed, rules));
  if (state.tiles.length > 0 && isSolved(state.tiles)) state.practised++;
  const row = rushBoards(seed, rules);
  deal(state, rules, row[Math.min(2 * state.practised, row.length - 1)]);
}

/** Follows `followRun`, which deals the board of a new run. @param {State} state */
export function prepareBoard(state) {
  const { run, room: { info, me } } = state;
  if (!info) return;
  const { width, height, classic, depth, rush } = practiceRules(state, info);
  const purpose = String(isPractising(state) ? ["practice", width, height, classic, depth, rush] : run ? ["race", info.round, run.saved.runs] : ["faceDown", me?.state]);
  if (purpose === state.dealtFor) return;
  state.dealtFor = purpose;
  if (isPractising(state)) dealPractice(state);
  else if (info.race && (!run || String(state.tiles) !== String(run.tiles))) deal(state, info.race, run?.tiles);
}

/** A finisher practises what the others are racing, and anyone else what comes next. @param {State} state @param {RoomInfo} info */
function practiceRules({ run }, info) {
  return run && info.phase === "racing" && info.race ? info.race : nextRules(info);
}
