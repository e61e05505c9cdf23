// What a round came to for this racer: the card over the board, and the reasons behind it.

import { isSolved } from "../puzzle/rules.js";
import { formatTime } from "../ui/format.js";
import { isVoided } from "../ui/rounds.js";
import { facts, sentences, t } from "../words.js";
import { isOffline, missesStart, solvedTooLate } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {import("../board/stage.js").Verdict & {won?: boolean}} Verdict */

/** A time that is no further than this from the racer's own clock needs no explaining. */
const UNNOTICED_MS = 500;
const ENDINGS = { limit: "verdict.ended.limit", closing: "verdict.ended.closing", host: "verdict.ended.host" };

/** @param {State} state @param {RoomInfo} info @returns {Verdict | null} */
export function raceVerdict(state, info) {
  const { run, tiles, room: { me } } = state;
  if (missesStart(state)) return { title: t("verdict.offline"), lines: [t("verdict.noBoard")] };
  if (!run || !me) return null;
  if (me.state === "solved") return solvedVerdict(state, me, info);
  if (isSolved(tiles)) {
    const fate = solvedTooLate(state) ? "verdict.tooLate" : isOffline(state) ? "verdict.notYet" : "verdict.sending";
    return { title: t("verdict.solved"), lines: [score(run.lastAt, run.moves), t(fate)] };
  }
  if (me.state === "gaveUp" || run.saved.gaveUp) return { title: t("verdict.gaveUp"), lines: [tilesHome(tiles)] };
  return me.state === "racing" ? null : { title: t("verdict.over"), lines: [tilesHome(me.tiles ?? tiles)] };
}

/** @param {State} state @param {Racer} me @param {RoomInfo} info @returns {Verdict} */
function solvedVerdict({ room }, me, info) {
  const place = room.placeOf(me.id);
  const lines = [score(me.ms ?? 0, me.moves)];
  if (isVoided(info)) return { title: t("verdict.solved"), lines: [...lines, t("verdict.voided")] };
  if (!place) return { title: t("verdict.solved"), lines };
  // Two racers can each be told "first so far", and the places that settle it may follow `won`.
  const beaten = [...room.racers.values()].some((racer) => racer.state === "solved" && (racer.ms ?? 0) < (me.ms ?? 0));
  const certain = info.phase === "results" || (info.race?.won && place === 1 && !beaten);
  if (!certain) return { title: t("verdict.solved"), lines: [...lines, t("verdict.placeSoFar", { count: place })] };
  return { title: place === 1 ? t("verdict.won") : t("verdict.place", { count: place }), lines, won: place === 1 };
}

/** @param {number} ms @param {number} count of moves */
function score(ms, count) {
  return facts(formatTime(ms), t("score.moves", { count }));
}

/** @param {number[]} tiles */
function tilesHome(tiles) {
  return t("verdict.tilesHome", { count: tiles.filter((tile, cell) => tile === cell + 1).length, total: tiles.length - 1 });
}

/** Why the time that counts is longer than the racer's own clock said, or "". @param {State} state */
export function delayText({ run, room }) {
  const ownMs = room.results.find((result) => room.info?.phase === "results" && result.racer === room.you)?.clientMs ?? run?.lastAt;
  const ms = room.me?.state === "solved" ? (room.me.ms ?? 0) : 0;
  return ownMs && ms - ownMs > UNNOTICED_MS ? t("verdict.delayed", { own: formatTime(ownMs), time: formatTime(ms) }) : "";
}

/** After a round: why it ended before this racer was done, and what did not count. @param {State} state @param {RoomInfo} info */
export function outcomeText(state, { race }) {
  const { run, room: { me } } = state;
  if (me?.state !== "unfinished") return delayText(state);
  const lateMoves = (run?.moves ?? 0) - me.moves;
  return sentences(
    race?.endedBy && race.endedBy !== "done" && t(ENDINGS[race.endedBy]),
    run !== null && lateMoves > 0 && (solvedTooLate(state) ? t("verdict.lateSolve", { time: formatTime(run.lastAt) }) : t("verdict.lateMoves", { count: lateMoves })),
  );
}
