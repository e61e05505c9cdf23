// What a racer did in a round, in words, and how that compares with the last try. Nothing here names a zero.

import { formatTime } from "../ui/format.js";
import { isLastOfPlan } from "../ui/rounds.js";
import { t } from "../words.js";

/** @typedef {{solved: boolean, ms: number, moves: number, boards?: number}} Deed */

/** @param {number[]} tiles */
export function tilesHome(tiles) {
  return tiles.filter((tile, cell) => tile === cell + 1).length;
}

/** @param {Deed & {home?: number}} deed @param {import("./state.js").State} state */
export function deedText({ solved, ms, moves, boards, home = 0 }, { room: { info, me } }) {
  if (boards) return t("room.deed.boards", { count: boards });
  if (solved) return info?.race?.winBy === "moves" ? t("room.deed.inMoves", { count: moves }) : t("room.deed.inTime", { time: formatTime(ms) });
  if (!moves) return t(info && isLastOfPlan(info) ? "room.deed.thanks" : "room.deed.nextTime");
  return home > tilesHome(me?.start ?? info?.race?.scramble ?? []) ? t("room.deed.tilesHome", { count: home }) : t("room.deed.moves", { count: moves });
}

/** @param {Deed} now @param {Deed | undefined} last @param {Race["winBy"]} winBy @returns {{text: string, beaten: boolean}} */
export function againstLastTry(now, last, winBy) {
  if (!last?.solved) return last && now.solved ? { text: t("room.lastTry.beaten"), beaten: true } : { text: "", beaten: false };
  const [cost, lastCost] = [now, last].map(({ solved, ms, moves, boards }) => (!solved ? Infinity : boards ? -boards : winBy === "moves" ? moves : ms));
  const beaten = cost < lastCost;
  if (cost === lastCost) return { text: t("room.lastTry.equalled"), beaten };
  if (last.boards) return { text: t(beaten ? "room.lastTry.beatenBoards" : "room.lastTry.boards", { count: last.boards }), beaten };
  if (winBy === "moves") return { text: t(beaten ? "room.lastTry.beatenMoves" : "room.lastTry.moves", { count: last.moves }), beaten };
  return { text: t(beaten ? "room.lastTry.beatenTime" : "room.lastTry.time", { time: formatTime(last.ms) }), beaten };
}
