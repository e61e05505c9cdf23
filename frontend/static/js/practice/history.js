// A kind's attempts with their running averages. A score is a time, or a rush's boards below zero, so lower is better.

import { kindsWithRecords, SHORTEST_MS, storedRecords } from "../records.js";
import { averageOf, least } from "./averages.js";
import { KEPT, keptSolves, kindKey } from "./solves.js";

/** @import { Kind, Solve } from "./solves.js" */

/** @typedef {{single?: number, ao5?: number, ao12?: number}} Scores Infinity is unfinished. */
/** @typedef {Scores & {solve: Solve, number: number}} Row One that does not count has no scores. */
/** @typedef {{kind: Kind, kinds: Kind[], rows: Row[], current: Scores, best: Scores}} History `rows` has the oldest first. */

/** @param {Kind} kind @returns {History} */
export function historyOf(kind) {
  const { unlisted = [], bestMs, bestAo5, bestAo12, bestRush } = storedRecords(kind);
  const earlier = unlisted.map((ms) => ({ id: "", kind, order: 0, counts: true, ms: ms ?? undefined, unfinished: ms === null }));
  const all = keptSolves();
  const rows = rowsOf([...earlier, ...all.filter((solve) => kindKey(solve.kind) === kindKey(kind))].slice(-KEPT.ofAKind));
  /** @param {keyof Scores} name @param {number} [record] which may be older than the list */
  const best = (name, record) => least(record, ...rows.map((row) => row[name]));
  return {
    kind,
    kinds: inOrder([kind, ...kindsWithRecords(), ...all.map((solve) => solve.kind)]),
    rows,
    current: rows.filter(({ single }) => single !== undefined).at(-1) ?? {},
    best: { single: best("single", bestRush ? -bestRush.boards : bestMs), ao5: best("ao5", bestAo5), ao12: best("ao12", bestAo12) },
  };
}

/** @param {Solve[]} solves @returns {Row[]} */
function rowsOf(solves) {
  /** @type {number[]} */
  const scores = [];
  return solves.map((solve, i) => {
    const single = scoreOf(solve);
    if (single === undefined) return { solve, number: i + 1 };
    scores.push(single);
    return { solve, number: i + 1, single, ao5: averageOf(5, scores), ao12: averageOf(12, scores) };
  });
}

/** @param {Solve} solve */
function scoreOf({ kind, counts, unfinished, ms = 0, boards = 0 }) {
  if (!counts) return undefined;
  if (unfinished) return Infinity;
  if (kind.rush) return -boards;
  return ms < SHORTEST_MS ? undefined : ms;
}

/** Each once, by size, then from the easiest level to the rush. @param {Kind[]} kinds */
function inOrder(kinds) {
  /** @param {Kind} kind */
  const level = ({ depth, rush }) => (rush ? 101 : depth || 100);
  const distinct = new Map(kinds.map((kind) => [kindKey(kind), kind]));
  return [...distinct.values()].sort((a, b) => a.width * a.height - b.width * b.height || a.width - b.width || level(a) - level(b));
}
