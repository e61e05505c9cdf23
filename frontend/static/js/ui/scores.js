// A result, or a standing, in a few words.

import { formatTime, plural } from "./format.js";

/** What decided a racer's place in a round. @param {{ms?: number, moves: number}} solve @param {Race["winBy"]} winBy */
export function solveScore({ ms = 0, moves }, winBy) {
  return winBy === "moves" ? plural(moves, "move") : formatTime(ms);
}

/** @param {Result} result @param {Race["winBy"]} winBy */
export function resultScore(result, winBy) {
  return result.solved ? solveScore(result, winBy) : `${plural(result.distance ?? 0, "step")} to go`;
}

/** @param {{points?: number, totalMs?: number}} racer @param {Settings["standingsBy"]} standingsBy */
export function standingScore({ points = 0, totalMs = 0 }, standingsBy) {
  return standingsBy === "time" ? formatTime(totalMs) : plural(points, "point");
}

/** "Ada", "Ada and Bob", or "5 racers". @param {{name: string}[]} racers */
export function nameAll(racers) {
  return racers.length > 2 ? plural(racers.length, "racer") : racers.map(({ name }) => isolate(name)).join(" and ");
}

/** Keeps a right-to-left name from reordering the sentence around it. @param {string} name */
export function isolate(name) {
  return /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(name) ? `\u2068${name}\u2069` : name;
}
