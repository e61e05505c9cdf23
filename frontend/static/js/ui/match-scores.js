// A racer's wins or times in a match.

import { t } from "../words.js";
import { el } from "./dom.js";
import { formatTime } from "./format.js";
import { aboutWinners } from "./scores.js";

const AVERAGED_ROUNDS = 5;
const MATCH_POINT = { single: "match.pointFor.single", pair: "match.pointFor.pair", crowd: "match.pointFor.crowd" };

/** Who would be champion of a first to N by winning the next round alone. @param {RoomInfo} info @param {Racer[]} racers */
export function atMatchPoint({ settings: { firstTo, knockout }, match }, racers) {
  if (!firstTo || knockout || match?.over) return [];
  const needed = Math.max(1, firstTo - 1, ...racers.map(({ wins = 0 }) => wins));
  return racers.filter(({ wins }) => wins === needed);
}

/** @param {RoomInfo} info @param {Racer[]} racers */
export function matchPointText(info, racers) {
  const near = atMatchPoint(info, racers);
  return near.length > 0 ? aboutWinners(MATCH_POINT, near) : "";
}

/** A dot for each win that is needed, filled for each that is had. Many are a number instead. @param {number} wins @param {number} needed */
export function winDots(wins, needed) {
  const count = Math.max(wins, needed);
  const dots = count > 5 ? [wins] : Array.from({ length: count }, (_, i) => el("i", { class: i < wins && "on" }));
  return el("span", { class: "win-dots", role: "img", "aria-label": t("match.wins", { count: wins }) }, ...dots);
}

/** A racer's times for an average of five. Once all are there, the best and the worst are struck. @param {number[]} times 0 for no solve */
export function fiveTimes(times) {
  const order = times.map((_, i) => i).sort((a, b) => Number(!times[a]) - Number(!times[b]) || times[a] - times[b]);
  const dropped = times.length === AVERAGED_ROUNDS ? [order[0], order.at(-1)] : [];
  return times.map((ms, i) => {
    const time = ms ? formatTime(ms) : t("match.noTime");
    return dropped.includes(i) ? el("s", { role: "img", "aria-label": t("match.dropped", { time }) }, time) : el("span", {}, time);
  });
}
