// A knockout, as one racer stands in it. The server's bracket says who meets whom, and who has won.

import { isVoided, roundIsOn } from "../ui/rounds.js";
import { isolate, seedName } from "../ui/scores.js";
import { t } from "../words.js";

/** @import { RoomState } from "../net/room-state.js" */

/** @type {Record<string, {won: string, lost: string} | undefined>} */
const REASONS = {
  nearer: { won: "room.knockout.why.nearer", lost: "room.knockout.why.further" },
  noShow: { won: "room.knockout.why.theirNoShow", lost: "room.knockout.why.ownNoShow" },
  seed: { won: "room.knockout.why.betterSeed", lost: "room.knockout.why.worseSeed" },
  walkover: { won: "room.knockout.why.theyLeft", lost: "room.knockout.why.youLeft" },
};

/** The latest duel that this racer has come to, or the one against `opponent`. @param {RoomState} room @param {number} [opponent] */
export function ownDuel({ info, you }, opponent) {
  const bracket = info?.match?.bracket;
  const duels = bracket?.stages.flatMap((all, stage) => all.map((duel) => ({ ...duel, stage })));
  const duel = duels?.filter(({ racers }) => racers.includes(you) && (!opponent || racers.includes(opponent))).at(-1);
  if (!bracket || !duel) return null;
  const side = duel.racers.indexOf(you);
  const other = duel.racers[1 - side];
  const gone = !bracket.seeds.find(({ racer }) => racer === other)?.name;
  return { ...duel, other, gone, name: isolate(seedName(bracket, other)), own: duel.wins[side], theirs: duel.wins[1 - side] };
}

/** Whom this racer meets in the round that is on, or met in the last. Otherwise 0. @param {RoomState} room */
export function opponentOf({ info, results, you }) {
  if (!info?.race?.inMatch) return 0;
  if (roundIsOn(info)) return info.duels?.find((pair) => pair.includes(you))?.find((id) => id !== you) ?? 0;
  return results.find(({ racer }) => racer === you)?.opponent ?? 0;
}

/** Whether the current or last round is of a knockout. @param {RoomInfo} info */
export function isDuelRound({ race, match }) {
  return Boolean(race?.inMatch && match?.bracket);
}

/** What decided a duel's latest round, unless a solve did. @param {{by?: string, name: string, gone: boolean}} duel @param {boolean} won */
export function reasonText({ by = "", name, gone }, won) {
  const ids = (!gone || by === "walkover") && REASONS[by];
  return ids ? t(won ? ids.won : ids.lost, { name }) : "";
}

/** How this racer's duel went in the current or last round, once that is certain. @param {RoomState} room @param {RoomInfo} info */
export function duelVerdict(room, info) {
  const opponent = opponentOf(room);
  const duel = opponent && ownDuel(room, opponent);
  if (!duel || isVoided(info)) return null;
  const over = info.phase === "results";
  const won = over ? wonRound(room, info, duel) : winsRound(room, info, opponent);
  if (won === undefined) return null;
  const decided = over ? duel.winner : (info.settings.firstTo ?? 0) < 2 && duel.own + duel.theirs === 0;
  const title = decided ? t(won ? "room.duel.won" : "room.knockout.lost", { name: duel.name }) : t(won ? "room.match.wonRound" : "room.knockout.lostRound", { name: duel.name });
  return { title: duel.gone ? t(won ? "room.knockout.wonDuel" : "room.knockout.lostDuel") : title, won, reason: over ? reasonText(duel, won) : "" };
}

/** @param {RoomState} room @param {RoomInfo} info @param {Duel & {other: number}} duel */
function wonRound(room, { match }, { winner, by, other }) {
  if (winner) return winner === room.you;
  if (by === "seed") return match?.bracket?.seeds.find(({ racer }) => racer === room.you || racer === other)?.racer === room.you;
  return by === "noShow" ? Boolean(room.me?.moves) : room.placeOf(room.you) < (room.placeOf(other) || Infinity);
}

/** Undefined while either could still win it. A rush is open to its end. @param {RoomState} room @param {RoomInfo} info @param {number} opponent */
function winsRound(room, { race }, opponent) {
  const [me, other] = [room.me, room.racers.get(opponent)];
  if (!me || !other || !race || race.rush) return undefined;
  const states = String([me.state, other.state]);
  if (states === "solved,gaveUp" || states === "gaveUp,solved") return me.state === "solved";
  // A finish moves the places of others a little later, so they must agree with the scores.
  const ahead = room.placeOf(opponent) - room.placeOf(me.id);
  const better = (race.winBy === "moves" && other.moves - me.moves) || (other.ms ?? 0) - (me.ms ?? 0);
  return states === "solved,solved" && ahead * better > 0 ? ahead > 0 : undefined;
}
