// What the wall says of a room's match.

import { stageName } from "../ui/bracket.js";
import { el } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { aboutWinners, isolate } from "../ui/scores.js";
import { facts, t } from "../words.js";

const AVERAGED_ROUNDS = 5;
const MATCH_POINT = { single: "wall.match.pointFor.single", pair: "wall.match.pointFor.pair", crowd: "wall.match.pointFor.crowd" };

/** The format that has a champion, if the room plays one. @param {Settings} settings */
export function formatOf({ knockout, firstTo, standingsBy }) {
  return knockout ? "knockout" : firstTo ? "firstTo" : standingsBy === "ao5" ? "ao5" : undefined;
}

/** The format that the standings go by, which it does from its first round on. @param {RoomInfo} info */
export function rankingFormat({ settings, match }) {
  return match?.rounds ? formatOf(settings) : undefined;
}

/** A match with a champion ends by itself, whatever is left of the plan. @param {RoomInfo} info */
export function hasEnded({ settings, match, final }) {
  return Boolean(formatOf(settings) ? match?.over : final);
}

/** "Semi-finals · First to 2 wins", for the round that is on or the next, or "". @param {RoomInfo} info @param {{goal?: number, rush?: boolean}} rules */
export function matchName({ settings, match }, { goal, rush }) {
  const { knockout, firstTo = 0, teams, standingsBy } = settings;
  return facts(
    knockout && (match?.bracket ? stageName(match.bracket) : t("wall.match.knockout")),
    firstTo > (knockout ? 1 : 0) && t("wall.match.firstTo", { count: firstTo }),
    standingsBy === "ao5" && (match?.rounds ? t("wall.match.ao5Round", { round: match.rounds + 1 }) : t("wall.match.ao5")),
    Boolean(teams) && t("wall.match.teams", { count: teams }),
    Boolean(rush && goal) && t("wall.rush.target", { count: goal }),
  );
}

/** Who would be champion of a first to N by winning the next round alone. @param {RoomInfo} info @param {Racer[]} racers */
export function atMatchPoint(info, racers) {
  if (rankingFormat(info) !== "firstTo" || info.match?.over) return [];
  const needed = Math.max(1, (info.settings.firstTo ?? 0) - 1, ...racers.map(({ wins = 0 }) => wins));
  return racers.filter(({ wins }) => wins === needed);
}

/** @param {RoomInfo} info @param {Racer[]} racers */
export function matchPointText(info, racers) {
  const near = atMatchPoint(info, racers);
  return near.length > 0 ? aboutWinners(MATCH_POINT, near) : "";
}

/** "Ada 2 – 1 Bob", for a first to N between two, or "". @param {RoomInfo} info @param {Racer[]} standings */
export function scoreLine(info, [first, second]) {
  if (rankingFormat(info) !== "firstTo" || info.racerCount !== 2 || !second) return "";
  return t("wall.match.score", { first: isolate(first.name), firstWins: first.wins ?? 0, second: isolate(second.name), secondWins: second.wins ?? 0 });
}

/** A dot for each win that is needed, filled for each that is had. Many are a number instead. @param {number} wins @param {number} needed */
export function winDots(wins, needed) {
  const count = Math.max(wins, needed);
  const dots = count > 5 ? [wins] : Array.from({ length: count }, (_, i) => el("i", { class: i < wins && "on" }));
  return el("span", { class: "win-dots", role: "img", "aria-label": t("wall.match.wins", { count: wins }) }, ...dots);
}

/** A racer's times for an average of five. Once all are there, the best and the worst are struck. @param {number[]} times 0 for no solve */
export function fiveTimes(times) {
  const order = times.map((_, i) => i).sort((a, b) => Number(!times[a]) - Number(!times[b]) || times[a] - times[b]);
  const dropped = times.length === AVERAGED_ROUNDS ? [order[0], order.at(-1)] : [];
  return times.map((ms, i) => {
    const time = ms ? formatTime(ms) : t("wall.match.noTime");
    return dropped.includes(i) ? el("s", { role: "img", "aria-label": t("wall.match.dropped", { time }) }, time) : el("span", {}, time);
  });
}
