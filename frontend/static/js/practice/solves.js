// The attempts that this browser keeps for practice. Each has a key of its own, so no tab writes over another's.

import { browserStore, randomText } from "../storage.js";
import { sizeKey } from "../ui/format.js";

/** The oldest go first. Together these hold it under a megabyte, so that seats always find room. */
export const KEPT = { ofAKind: 200, inAll: 2000, moves: 100_000 };
/** A longer attempt would push out too many others' moves. */
const LONGEST_REPLAY = 20_000;
const PREFIX = "solve.";

/** @typedef {import("../puzzle/rules.js").Size & {depth?: number, rush?: boolean}} Kind of game, which has records of its own */

/**
 * @typedef {object} Outcome
 * @property {boolean} counts whether it is in the averages
 * @property {number} [date] when it ended
 * @property {number} [ms] of the last solve
 * @property {number} [moves]
 * @property {number} [boards] in a rush
 * @property {number} [hints]
 * @property {boolean} [unfinished]
 * @property {boolean} [inRoom]
 * @property {string} [seed]
 * @property {string} [style]
 */

/**
 * `order` rises even if the date is set back. `gaps` has the time before each letter.
 * @typedef {Outcome & {id: string, kind: Kind, order: number, letters?: string, gaps?: number[]}} Solve
 */

/** Oldest first. @param {Kind} [kind] without one, every kind's @returns {Solve[]} */
export function keptSolves(kind) {
  const all = browserStore.keys(PREFIX).flatMap((key) => findSolve(key.slice(PREFIX.length)) ?? []);
  return all.filter((solve) => !kind || kindKey(solve.kind) === kindKey(kind)).sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
}

/** @param {string} id */
export function findSolve(id) {
  const solve = browserStore.get(PREFIX + id, /** @type {Solve | null} */ (null));
  return solve?.kind ? solve : null;
}

/**
 * Keeps an attempt. Returns the path of its replay, or "" if another page could not play it.
 * @param {Kind} game @param {Outcome & {letters?: string, at?: number[]}} attempt `at` has each letter's time
 */
export function noteSolve({ width, height, depth, rush }, { letters = "", at = [], ...outcome }) {
  const kept = keptSolves();
  const kind = { width, height, depth: depth || undefined, rush: rush || undefined };
  /** @type {Solve} */
  const bare = { ...outcome, id: randomText(10), kind, order: Math.max(Date.now(), (kept.at(-1)?.order ?? 0) + 1) };
  const whole = letters !== "" && letters.length === outcome.moves && letters.length <= LONGEST_REPLAY;
  const solve = whole ? { ...bare, letters, gaps: at.map((ms, i) => Math.floor(ms) - Math.floor(at[i - 1] ?? 0)) } : bare;
  trim([...kept, solve]);
  if (store(solve)) return whole ? replayPath(solve) : "";
  store(bare);
  return "";
}

/**
 * Keeps a board played alone, unless its time is unknown. Returns what noteSolve does.
 * @param {import("../home/state.js").Game} game @param {import("../home/state.js").Progress} progress @param {boolean} [unfinished]
 */
export function noteAttempt(game, { moves, letters, at, watch, boards, solvedMs, hints }, unfinished) {
  if (watch.lost) return "";
  const { seed, style, counts } = game;
  return noteSolve(game, { counts: counts && hints === 0, date: watch.date, ms: solvedMs, moves, boards, hints, unfinished, seed, style, letters, at });
}

/** Returns whether it will outlast the page. @param {Solve} solve */
function store(solve) {
  browserStore.set(PREFIX + solve.id, solve);
  return browserStore.lasts(PREFIX + solve.id);
}

/** @param {Solve[]} solves oldest first */
function trim(solves) {
  /** @type {Record<string, number>} */
  const ofKind = {};
  let [count, moves] = [0, 0];
  for (const { letters, gaps, ...bare } of solves.reverse()) {
    const key = kindKey(bare.kind);
    ofKind[key] = (ofKind[key] ?? 0) + 1;
    if (ofKind[key] > KEPT.ofAKind || ++count > KEPT.inAll) browserStore.set(PREFIX + bare.id, undefined);
    else if (letters && gaps && (moves += letters.length) > KEPT.moves) store(bare);
  }
}

/** @param {Kind} [kind] without one, every kind's */
export function clearSolves(kind) {
  for (const { id } of keptSolves(kind)) browserStore.set(PREFIX + id, undefined);
}

/** @param {Kind} kind */
export function kindKey(kind) {
  return sizeKey(kind) + (kind.rush ? ".rush" : kind.depth ? `.depth${kind.depth}` : "");
}

/** The path of a kind's list, below the site's root. @param {Kind} kind */
export function practicePath(kind) {
  return `practice${kindQuery(kind)}`;
}

/** It names a kind to this page and to the home page. @param {Kind} kind */
export function kindQuery({ width, height, depth, rush }) {
  return `?size=${width}x${height}${rush ? "&rush=1" : depth ? `&depth=${depth}` : ""}`;
}

/** @param {Solve} solve */
export function replayPath({ kind, id }) {
  return `${practicePath(kind)}&solve=${id}`;
}
