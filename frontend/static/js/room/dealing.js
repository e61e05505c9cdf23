// What lies on the racer's own board: a practice scramble, tiles face down, or the round's.

import { scramble } from "../puzzle/scramble.js";
import { randomText } from "../storage.js";
import { nextRules } from "../ui/rounds.js";
import { isCountingDown, isPractising } from "./state.js";

/** @import { Rules, State } from "./state.js" */

/** Without tiles, they lie face down. @param {State} state @param {Rules} rules @param {number[]} [tiles] */
export function deal(state, rules, tiles) {
  state.deal = { rules, tiles };
  state.tiles = tiles ?? [];
}

/** @param {State} state */
export function dealPractice(state) {
  if (!state.room.info) return;
  const rules = nextRules(state.room.info);
  deal(state, rules, scramble(randomText(12), rules));
}

/** Follows `followRun`, which deals the board of a run. @param {State} state */
export function prepareBoard(state) {
  const { info } = state.room;
  if (!info) return;
  const { width, height, classic } = nextRules(info);
  const purpose = String(state.run ? ["race", info.round] : isCountingDown(state) ? ["countdown"] : ["practice", width, height, classic]);
  if (purpose === state.dealtFor) return;
  state.dealtFor = purpose;
  if (isPractising(state)) dealPractice(state);
  else if (!state.run && info.race) deal(state, info.race);
}
