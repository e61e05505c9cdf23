// A racer's own results, as this browser keeps them: in the records, and as tries to compare within a lesson.

import { page } from "../page.js";
import { addRaceResult } from "../records.js";
import { browserStore } from "../storage.js";
import { roundInLesson } from "../ui/rounds.js";
import { isPupil } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {Pick<Result, "solved" | "ms" | "moves" | "boards"> & {round: number, like: string}} Try Rounds with the same `like` compare. */

const TRIES_KEPT = 30;

/** Only the browser that made the moves counts them, and not for its guest. @param {State} state */
export function keepRecord(state) {
  const { run, seat, room: { info, me } } = state;
  // A second run is on a board that the racer knows.
  if ((me?.runs ?? 0) > 1) return void (state.record = { round: 0 });
  if (!info?.race || me?.state !== "solved" || !run?.saved.letters || seat?.guest || state.record.round === info.round) return;
  const best = addRaceResult(page.code, info.round, info.race, { ...me, solved: true, ms: me.ms ?? 0 });
  // The records of a school's device are those of many children.
  state.record = { round: info.round, best: best && !isPupil(state) };
}

/** @param {State} state */
export function keepTry(state) {
  const { info, you } = state.room;
  const result = ownResult(state);
  if (!info?.race || !result || !isPupil(state) || state.tries.at(-1)?.round === info.round) return;
  const key = `tries.${page.code}.${you}`;
  const { width, height, depth = 0, rush, limitSeconds, winBy } = info.race;
  const { solved, ms, moves, boards } = result;
  const like = String([width, height, depth, winBy, rush ? limitSeconds : 0]);
  // Between two lessons on this device, the pupil may have had one on another.
  const earlier = browserStore.get(key, { tries: /** @type {Try[]} */ ([]) }).tries.filter(({ round }) => round < info.round && roundInLesson(info, round) > 0);
  state.tries = [...earlier, { round: info.round, like, solved, ms, moves, boards }].slice(-TRIES_KEPT);
  browserStore.set(key, { tries: state.tries, savedAt: Date.now() });
}

/** The latest like round before the one that has just ended, if it counts. @param {State} state */
export function lastTry({ tries, room }) {
  const now = tries.find(({ round }) => round === room.info?.round);
  return tries.findLast((each) => each !== now && each.like === now?.like && !room.info?.voided?.includes(each.round));
}

/** Of the round that has just ended. @param {State} state */
export function ownResult({ room }) {
  return room.info?.phase === "results" ? room.results.find(({ racer }) => racer === room.you) : undefined;
}
