// A result, or a standing, in a few words.

import { setApart } from "../bidi.js";
import { verbatim } from "../verbatim.js";
import { facts, listWithAnd, say, sentences, t } from "../words.js";
import { formatTime } from "./format.js";

const MEDALS = 3;

/** What decided a racer's place in a round. Only a rush counts `boards`. @param {{ms?: number, moves: number, boards?: number}} solve @param {Race["winBy"]} winBy */
export function solveScore({ ms = 0, moves, boards }, winBy) {
  if (boards) return t("score.boards", { count: boards });
  return winBy === "moves" ? t("score.moves", { count: moves }) : formatTime(ms);
}

/** What a result must be read with, as "40% head start · 2 hints", or "". @param {{hints?: number, headStart?: number, claimed?: boolean}} racer */
export function helpText({ hints = 0, headStart = 0, claimed }) {
  return facts(headStart > 0 && t("score.headStart", { percent: headStart }), hints > 0 && t("score.hints", { count: hints }), claimed && t("score.claimed"));
}

/** @param {Result} result @param {Race["winBy"]} winBy */
export function resultScore(result, winBy) {
  if (result.solved) return solveScore(result, winBy);
  return result.home ? t("score.tilesHome", { count: result.home }) : t(result.gaveUp ? "score.gaveUp" : "score.unfinished");
}

/** @param {{points?: number, totalMs?: number}} racer @param {Settings["standingsBy"]} standingsBy */
export function standingScore({ points = 0, totalMs = 0 }, standingsBy) {
  return standingsBy === "time" ? formatTime(totalMs) : t("score.points", { count: points });
}

/** Whether a racer has solved any round that counts: every solve earns a point. @param {{points?: number}} racer */
export function hasSolved({ points = 0 }) {
  return points > 0;
}

/** @typedef {{id: number, name: string, bot?: boolean, place: number, detail: string}} Medallist */

/** Who belongs on a round's podium. @param {Result[]} results @param {Race["winBy"]} winBy @returns {Medallist[]} */
export function roundMedallists(results, winBy) {
  return results
    .filter(({ solved, banned, place }) => solved && !banned && place <= MEDALS)
    .map((result) => ({ id: result.racer, name: result.name, bot: result.bot, place: result.place, detail: solveScore(result, winBy) }));
}

/** Who belongs on the podium of the standings. @param {Racer[]} racers all, best first @param {Settings["standingsBy"]} standingsBy @returns {Medallist[]} */
export function overallMedallists(racers, standingsBy) {
  return racers
    .filter((racer) => hasSolved(racer) && racer.standing && racer.standing <= MEDALS)
    .map((racer) => ({ id: racer.id, name: racer.name, bot: racer.bot, place: racer.standing ?? 0, detail: standingScore(racer, standingsBy) }));
}

/** Why the host should look twice at a result, or "". @param {Result} result */
export function flagText({ flags = [], flagPhrases }) {
  return sentences(...flags.map((message, i) => say({ message, phrase: flagPhrases?.[i] })));
}

/**
 * A sentence about those who share a place. One or two are its `names`, and more are only its `count`.
 * @param {{single: string, pair: string, crowd: string}} ids @param {{name: string}[]} racers @param {import("../words.js").Args} [args]
 */
export function aboutWinners(ids, racers, args) {
  if (racers.length > 2) return t(ids.crowd, { ...args, count: racers.length });
  return t(racers.length === 1 ? ids.single : ids.pair, { ...args, names: listWithAnd(racers.map(({ name }) => isolate(name))) });
}

/** The name of one of the bracket's racers, who may have left the room. @param {Bracket} bracket @param {number} racer */
export function seedName({ seeds }, racer) {
  return seeds.find((seed) => seed.racer === racer)?.name ?? t("bracket.gone");
}

/** What a user typed, for a sentence: it does not reorder the words around it, and no browser translates it. @param {string} name */
export function isolate(name) {
  return setApart(verbatim(name));
}
