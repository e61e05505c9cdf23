// This browser's personal bests and averages, kept apart by size, depth and rush.

import { averageOf, least } from "./practice/averages.js";
import { clearSolves, kindKey, noteSolve } from "./practice/solves.js";
import { styleOf } from "./puzzle/scramble.js";
import { browserStore } from "./storage.js";

/** How long a rush lasts that can set a record. */
export const RUSH_SECONDS = 60;

/** A shorter time would read 0.00: the keys went down together, and nothing was timed. */
export const SHORTEST_MS = 10;
const RACES_REMEMBERED = 20;

/** @typedef {import("./practice/solves.js").Kind} Kind */
/** @typedef {{boards: number, ms: number}} RushScore `ms` is the time of the last solve. */
/**
 * A null time is an unfinished solve. `unlisted` has the times that a release with no list of solves left in `recent`.
 * @typedef {{recent: (number | null)[], unlisted?: (number | null)[], bestMs?: number, bestMoves?: number, bestAo5?: number, bestAo12?: number, bestRush?: RushScore}} Records
 */

/** @param {(number | null)[]} recent */
export function ao5(recent) {
  return averageOf(5, recent);
}

/** @param {Records} records @param {{ms: number, moves: number} | null} solve null if abandoned @returns {Records} */
export function withAttempt(records, solve) {
  if (solve && solve.ms < SHORTEST_MS) return records;
  const recent = [...records.recent, solve?.ms ?? null].slice(-12);
  return {
    ...records,
    recent,
    bestMs: least(records.bestMs, solve?.ms),
    bestMoves: least(records.bestMoves, solve?.moves),
    bestAo5: least(records.bestAo5, ao5(recent)),
    bestAo12: least(records.bestAo12, averageOf(12, recent)),
  };
}

/** Any tab may have changed them, and the first release stored times of 0.00. @param {Kind} kind @returns {Records} */
export function storedRecords(kind) {
  /** @type {Partial<Records>} */
  const { recent = [], unlisted, bestMs, bestMoves, bestAo5, bestAo12, bestRush } = browserStore.get(keyOf(kind), {});
  if (kind.rush) return { recent: [], bestRush };
  const timed = recent.filter((ms) => ms === null || ms >= SHORTEST_MS);
  /** @param {number} [ms] */
  const real = (ms = 0) => (ms >= SHORTEST_MS ? ms : undefined);
  return { recent: timed, unlisted: unlisted ?? timed, bestMs: real(bestMs) ?? least(...timed), bestMoves, bestAo5: real(bestAo5), bestAo12 };
}

/** Returns whether it beat an earlier best time. @param {Kind} kind @param {{ms: number, moves: number} | null} solve null if abandoned */
export function addAttempt(kind, solve) {
  const before = storedRecords(kind);
  const after = withAttempt(before, solve);
  browserStore.set(keyOf(kind), after);
  return before.bestMs !== undefined && after.bestMs !== before.bestMs;
}

/** Returns whether it beat an earlier best: with more boards, or an earlier last solve. @param {Kind} kind @param {RushScore} score */
export function addRush(kind, { boards, ms }) {
  const best = storedRecords(kind).bestRush;
  const better = best ? boards > best.boards || (boards === best.boards && ms < best.ms) : boards > 0;
  if (better) browserStore.set(keyOf(kind), { bestRush: { boards, ms } });
  return better && best !== undefined;
}

/**
 * Puts the own racer's result in the records, if it may count: a solve of a random scramble with no hint or head
 * start. A round counts once, however often this is called. Returns whether it beat an earlier best.
 * @param {string} code the room's @param {number} round @param {Race} race with its seed and scramble
 * @param {{solved: boolean, ms: number, moves: number, boards?: number, hints?: number, headStart?: number}} result
 */
export function addRaceResult(code, round, race, result) {
  if (!result.solved || result.hints || result.headStart || race.chosenSeed || !isLikeSolo(race, result.ms)) return false;
  const id = `${code}.${round}`;
  /** @type {{id: string, best: boolean}[]} */
  const added = browserStore.get("racesInRecords", []);
  const earlier = added.find((each) => each.id === id);
  if (earlier) return earlier.best;
  const best = race.rush ? addRush(race, { boards: result.boards ?? 0, ms: result.ms }) : addRaceSolve(race, result);
  if (race.rush || race.winBy === "time") noteSolve(race, { counts: true, inRoom: true, date: Date.now(), ms: result.ms, moves: result.moves, boards: result.boards });
  browserStore.set("racesInRecords", [{ id, best }, ...added].slice(0, RACES_REMEMBERED));
  return best;
}

/** Seven swaps are easier than a full scramble, and a longer rush gives more boards. @param {Race} race @param {number} ms */
function isLikeSolo(race, ms) {
  if (race.rush) return race.limitSeconds === RUSH_SECONDS && ms <= RUSH_SECONDS * 1000;
  return Boolean(race.depth) || (race.scramble !== undefined && styleOf(race.scramble, race.seed ?? "", race) === "uniform");
}

/** Where the fewest moves win nobody hurries, so the time goes in no average. @param {Race} race @param {{ms: number, moves: number}} solve */
function addRaceSolve(race, solve) {
  if (race.winBy === "time") return addAttempt(race, solve);
  const before = storedRecords(race);
  const { bestMs, bestMoves } = withAttempt(before, solve);
  browserStore.set(keyOf(race), { ...before, bestMs, bestMoves });
  return before.bestMoves !== undefined && bestMoves !== before.bestMoves;
}

/** @param {Kind} [kind] without one, every kind's */
export function clearRecords(kind) {
  for (const key of kind ? [keyOf(kind)] : browserStore.keys("records.")) browserStore.set(key, undefined);
  clearSolves(kind);
}

/** The kinds that have records. @returns {Kind[]} */
export function kindsWithRecords() {
  return browserStore.keys("records.").flatMap((key) => {
    const [, width, height, depth = 0, rush] = key.match(/^records\.(\d+)×(\d+)(?:\.depth(\d+)|(\.rush\d+))?$/) ?? [];
    return width ? { width: Number(width), height: Number(height), depth: Number(depth), rush: Boolean(rush) } : [];
  });
}

/** A full scramble has the key that it had before there were other kinds. @param {Kind} kind */
function keyOf(kind) {
  return `records.${kindKey(kind)}${kind.rush ? RUSH_SECONDS : ""}`;
}
