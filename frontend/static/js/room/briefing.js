// What an open round is, and what to know before one's run. The door says it too.

import { ViewBoard } from "../board/view-board.js";
import { solvedTiles } from "../puzzle/rules.js";
import { el } from "../ui/dom.js";
import { formatLimit, formatSize } from "../ui/format.js";
import { kindName } from "../ui/levels.js";
import { formatDeadline } from "../ui/open-rounds.js";
import { howToWin, roundName } from "../ui/rounds.js";
import { isolate, solveScore } from "../ui/scores.js";
import { facts, t } from "../words.js";

/** "Homework", "Ada's challenge" or "Round 2". @param {RoomInfo} info @param {Racer} [challenger] @param {number} [you] */
export function openName(info, challenger, you) {
  if (info.settings.kind === "classroom") return t("open.homework");
  if (!challenger) return roundName(info);
  return challenger.id === you ? t("room.open.yourChallenge") : t("room.open.challenge", { name: isolate(challenger.name) });
}

/** For one who has yet to run. @param {RoomInfo} info @param {Racer} [challenger] @param {string} [name] a pupil's, in full, since a run under the wrong one spends a classmate's */
export function briefingTitle(info, challenger, name) {
  if (info.settings.kind === "classroom") return name ? t("room.open.homeworkFor", { name: isolate(name) }) : t("open.homework");
  return challenger ? t("room.open.challenges", { name: isolate(challenger.name) }) : t("room.open.whenYouLike");
}

/** @param {RoomInfo} info @param {Racer} [challenger] */
export function briefing({ race, open, settings }, challenger) {
  if (!race || !open) return [];
  const goal = new ViewBoard();
  goal.setAttribute("role", "img");
  goal.setAttribute("aria-label", t("board.goalPicture"));
  goal.show(race, solvedTiles(race));
  const target = challenger?.state === "solved" && challenger;
  const game = el(
    "div",
    {},
    el("b", {}, target ? t("room.ghosts.toBeat", { score: solveScore(target, race.winBy) }) : t(race.rush ? "room.open.solveMany" : "board.task")),
    target && target.claimed && el("p", { class: "small" }, t("room.open.claimed", { name: isolate(target.name) })),
    el("p", { class: "soft" }, facts(formatSize(race), Boolean(race.rush || race.depth) && kindName(race), howToWin(race), settings.hints && t("room.next.hints"))),
  );
  const rules = [
    t(race.rush ? "room.open.oneRush" : "room.open.oneRun", { time: formatLimit(race.limitSeconds) }),
    t("room.open.clockGoesOn"),
    t("room.open.startBy", { date: formatDeadline(open.closesAt) }),
  ];
  return [el("div", { class: "briefing-game" }, goal, game), el("ul", { class: "briefing-rules" }, ...rules.map((rule) => el("li", {}, rule)))];
}
