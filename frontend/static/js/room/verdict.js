// What a round came to for this racer: the card over the board, and the reasons behind it.

import { formatTime } from "../ui/format.js";
import { isVoided } from "../ui/rounds.js";
import { helpText, isolate } from "../ui/scores.js";
import { facts, sentences, t } from "../words.js";
import { deedText, tilesHome } from "./deeds.js";
import { duelOf } from "./duel.js";
import { duelVerdict, isDuelRound, opponentOf } from "./knockout.js";
import { shownPlace } from "./places.js";
import { isOffline, isPupil, missesStart, solvedTooLate } from "./state.js";

/** @import { State } from "./state.js" */
/** @typedef {import("../board/stage.js").Verdict & {won?: boolean}} Verdict */

/** A time that is no further than this from the racer's own clock needs no explaining. */
const UNNOTICED_MS = 500;
const ENDINGS = { limit: "verdict.ended.limit", closing: "verdict.ended.closing", host: "verdict.ended.host" };

/** @param {State} state @param {RoomInfo} info @returns {Verdict | null} */
export function raceVerdict(state, info) {
  const verdict = runVerdict(state, info);
  const { room } = state;
  if (!verdict || !isDuelRound(info) || room.me?.state === "racing" || isVoided(info)) return verdict;
  const duel = duelVerdict(room, info);
  if (duel) return { title: duel.title, lines: [...verdict.lines, duel.reason].filter(Boolean), won: duel.won };
  const opponent = opponentOf(room);
  const rival = room.racers.get(opponent);
  const remark = !opponent ? t("room.knockout.wasForFun") : rival?.state === "racing" && t("room.knockout.stillRacing", { name: isolate(rival.name) });
  return remark ? { ...verdict, lines: [...verdict.lines, remark] } : verdict;
}

/** @param {State} state @param {RoomInfo} info @returns {Verdict | null} */
function runVerdict(state, info) {
  const { run, room: { me } } = state;
  if (missesStart(state)) return { title: t("verdict.offline"), lines: [t("verdict.noBoard")] };
  if (!run || !me) return null;
  // Whoever stops in a rush keeps the boards, and may yet win with them.
  if (me.state === "solved" || (me.state === "gaveUp" && me.boards)) return solvedVerdict(state, me, info);
  if (run.finished) {
    const fate = solvedTooLate(state) ? "verdict.tooLate" : isOffline(state) ? "verdict.notYet" : "verdict.sending";
    return { title: t("verdict.solved"), lines: [info.race?.rush ? t("room.deed.boards", { count: run.solved }) : score(run.lastAt, run.moves), t(fate)] };
  }
  if (me.state === "gaveUp" || run.saved.gaveUp) return { title: t(run.solved ? "verdict.wellDone" : "verdict.gaveUp"), lines: howFar(state, run.tiles, run.moves, run.solved) };
  return me.state === "racing" ? null : { title: t(info.open ? "verdict.timeUp" : "verdict.over"), lines: howFar(state, me.tiles ?? run.tiles, me.moves) };
}

/** @param {State} state @param {Racer} me @param {RoomInfo} info @returns {Verdict} */
function solvedVerdict(state, me, info) {
  const { room, record } = state;
  const place = shownPlace(state, me.id);
  const title = t(me.boards ? "verdict.wellDone" : "verdict.solved");
  const lines = [
    me.boards ? t("room.deed.boards", { count: me.boards }) : score(me.ms ?? 0, me.moves),
    helpText(me),
    record.best && record.round === info.round ? t("verdict.best") : "",
  ].filter(Boolean);
  if (isVoided(info)) return { title, lines: [...lines, t("verdict.voided")] };
  if (!place || isDuelRound(info)) return { title, lines };
  // Two racers can each be told "first so far", and the places that settle it may follow `won`.
  const beaten = [...room.racers.values()].some((racer) => racer.state === "solved" && (racer.ms ?? 0) < (me.ms ?? 0));
  const certain = info.phase === "results" || (info.race?.won && place === 1 && !beaten);
  if (info.open && me.id === info.race?.challenger) return { title, lines };
  if (!certain || info.open) return { title, lines: [...lines, t("verdict.placeSoFar", { count: place })], won: duelOf(room)?.won };
  const win = info.race?.inMatch && info.champion !== me.id ? "room.match.wonRound" : "verdict.won";
  return { title: place === 1 ? t(win) : t("verdict.place", { count: place }), lines, won: place === 1 };
}

/** @param {number} ms @param {number} count of moves */
function score(ms, count) {
  return facts(formatTime(ms), t("score.moves", { count }));
}

/** What a run came to that ended on an unsolved board. @param {State} state @param {number[]} tiles @param {number} moves @param {number} [boards] */
function howFar(state, tiles, moves, boards) {
  const home = tilesHome(tiles);
  // In homework, a banner beside the board has the words for a run without a move.
  if (!moves && !boards && isPupil(state) && state.room.info?.race?.open) return [];
  if (boards || isPupil(state)) return [deedText({ solved: false, ms: 0, moves, boards, home }, state)];
  return [t("verdict.tilesHome", { count: home, total: tiles.length - 1 })];
}

/** Why the time that counts is longer than the racer's own clock said, or "". @param {State} state */
export function delayText({ run, room }) {
  if (room.info?.race?.rush) return "";
  const ownMs = room.results.find((result) => room.info?.phase === "results" && result.racer === room.you)?.clientMs ?? run?.lastAt;
  const ms = room.me?.state === "solved" ? (room.me.ms ?? 0) : 0;
  return ownMs && ms - ownMs > UNNOTICED_MS ? t("verdict.delayed", { own: formatTime(ownMs), time: formatTime(ms) }) : "";
}

/** After a round: why it ended before this racer was done, and what did not count. @param {State} state @param {RoomInfo} info */
export function outcomeText(state, info) {
  const { race } = info;
  const { run, room: { me } } = state;
  /** @param {keyof ENDINGS} cause */
  const ending = (cause) => t(cause === "host" && isPupil(state) ? "verdict.ended.teacher" : ENDINGS[cause]);
  if (race?.open && me?.state === "waiting") return t(isPupil(state) ? "room.open.missedHomework" : "room.open.missed");
  if (race?.rush) {
    const lateBoards = (run?.solved ?? 0) - (me?.boards ?? 0);
    return sentences(race.endedBy === "host" && !race.open && ending("host"), lateBoards > 0 && t("verdict.lateBoards", { count: lateBoards }));
  }
  if (me?.state !== "unfinished") return delayText(state);
  const lateMoves = (run?.moves ?? 0) - me.moves;
  return sentences(
    race?.endedBy && race.endedBy !== "done" && !race.open && ending(race.endedBy),
    race?.endedBy === "done" && isDuelRound(info) && t("room.knockout.ended"),
    run !== null && lateMoves > 0 && (solvedTooLate(state) ? t("verdict.lateSolve", { time: formatTime(run.lastAt) }) : t("verdict.lateMoves", { count: lateMoves })),
  );
}
