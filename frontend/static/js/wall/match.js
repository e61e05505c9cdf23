// What the wall says of a room's match.

import { stageName } from "../ui/bracket.js";
import { championFormat } from "../ui/match-formats.js";
import { isolate } from "../ui/scores.js";
import { facts, t } from "../words.js";

/** The format that the standings go by, which it does from its first round on. @param {RoomInfo} info */
export function rankingFormat({ settings, match }) {
  return match?.rounds ? championFormat(settings) : undefined;
}

/** "Semi-finals · First to 2 wins", for the round that is on or the next, or "". @param {RoomInfo} info @param {{goal?: number, rush?: boolean}} rules */
export function matchName({ settings, match }, { goal, rush }) {
  const { knockout, firstTo = 0, teams, standingsBy } = settings;
  return facts(
    knockout && (match?.bracket ? stageName(match.bracket) : t("format.knockout.name")),
    firstTo > (knockout ? 1 : 0) && t("wall.match.firstTo", { count: firstTo }),
    standingsBy === "ao5" && (match?.rounds ? t("wall.match.ao5Round", { round: match.rounds + 1 }) : t("format.ao5.name")),
    Boolean(teams) && t("wall.match.teams", { count: teams }),
    Boolean(rush && goal) && t("wall.rush.target", { count: goal }),
  );
}

/** "Ada 2 – 1 Bob", for a first to N between two, or "". @param {RoomInfo} info @param {Racer[]} standings */
export function scoreLine(info, [first, second]) {
  if (rankingFormat(info) !== "firstTo" || info.racerCount !== 2 || !second) return "";
  return t("wall.match.score", { first: isolate(first.name), firstWins: first.wins ?? 0, second: isolate(second.name), secondWins: second.wins ?? 0 });
}
