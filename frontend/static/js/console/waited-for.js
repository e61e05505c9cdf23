// Whom the round is waiting for, once it is only a few, or only those who are not playing.

import { isolate } from "../ui/scores.js";
import { isAwaited, someNames, stillRacing } from "../ui/waiting.js";
import { t } from "../words.js";

const FEW = 3;

/**
 * `stalled` says that someone is done, and that waiting longer may be for nothing.
 * @param {import("../net/room-state.js").RoomState} room @returns {{names: string, stalled: boolean} | null}
 */
export function waitedFor(room) {
  const racers = stillRacing(room);
  const anyDone = [...room.racers.values()].some(({ id, state, bot }) => !bot && isAwaited(room, id) && (state === "solved" || state === "gaveUp"));
  // Where the fewest moves win, a racer who has not moved is thinking.
  const thinks = room.info?.race?.winBy === "moves";
  const nonePlays = racers.every((racer) => !racer.connected || (racer.moves === 0 && !thinks));
  if (!anyDone || botIsAwaited(room) || racers.length === 0 || (racers.length > FEW && !nonePlays)) return null;
  return { names: someNames(racers.map(describe)), stalled: nonePlays && !racers.some((racer) => racer.handOver) };
}

/** Ending the round would cut off a bot whose run can still decide its duel, or counts for its team. @param {import("../net/room-state.js").RoomState} room */
function botIsAwaited({ info, racers }) {
  /** @param {Racer} bot */
  const mayWinDuel = (bot) => {
    const other = info?.duels?.find((pair) => pair.includes(bot.id))?.find((id) => id !== bot.id);
    const opponent = other && racers.get(other);
    return opponent && (opponent.state !== "solved" || (info?.race?.winBy === "moves" && bot.moves < opponent.moves));
  };
  return [...racers.values()].some((racer) => racer.bot && racer.state === "racing" && (mayWinDuel(racer) || (info?.race?.inMatch && racer.team)));
}

/** @param {Racer} racer */
function describe(racer) {
  const name = isolate(racer.name);
  if (racer.handOver) return t("console.waiting.handOver", { name });
  if (!racer.connected) return t("console.waiting.offline", { name });
  return racer.moves === 0 ? t("console.waiting.unmoved", { name }) : name;
}
