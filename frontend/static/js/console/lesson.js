// Which lesson it is, and the way to the next.

import { byId, el, onClicks, setText } from "../ui/dom.js";
import { ask } from "../ui/messages.js";
import { isVoided, lastFinished, roundInLesson, roundIsOn } from "../ui/rounds.js";
import { formatDate, sentences, t } from "../words.js";
import { askToCloseFirst, howItWent } from "./homework-steps.js";
import { command } from "./session.js";

/** @import { Loop, State } from "./state.js" */

/** A day of this device's own calendar. @param {number} [ms] */
export function dayOf(ms = Date.now()) {
  return new Date(ms).toDateString();
}

/** Whether a new lesson would change anything. @param {State} state @param {RoomInfo} info */
function isUnderWay({ room }, info) {
  return info.settings.kind === "classroom" && (roundInLesson(info) > 0 || [...room.racers.values()].some(({ bot, host }) => !bot && !host));
}

/** Whether the lesson was last in use on an earlier day, and the host has not chosen to go on with it. @param {State} state @param {RoomInfo} info */
export function isAnotherDay(state, info) {
  const playedAt = info.host?.playedAt;
  if (!playedAt || !isUnderWay(state, info)) return false;
  return playedAt <= Date.now() && dayOf(playedAt) !== dayOf() && state.carriedOn !== dayOf();
}

/** The offer to a teacher who is back on another day, or null. @param {State} state @param {RoomInfo} info @returns {import("./steps.js").Step | null} */
export function anotherDay(state, info) {
  if (roundIsOn(info) || info.inMs || !isAnotherDay(state, info)) return null;
  const homework = info.race?.open && !isVoided(info);
  const lesson = info.lesson ?? 1;
  const date = formatDate(info.host?.playedAt ?? 0, { weekday: "long", day: "numeric", month: "long" });
  return {
    step: t(homework ? "console.homework.welcomeBack" : roundInLesson(info) > 0 ? "console.lesson.wasOn" : "console.lesson.joinedOn", { lesson, date }),
    title: homework ? howItWent(state, info) : t("console.lesson.welcomeBack"),
    words: sentences(whatHappens(info), info.settings.names !== "cards" && t("console.lesson.sameDevices")),
    offers: [
      { text: t("console.lesson.start"), run: () => begin(state, info), primary: true },
      { text: t("console.lesson.carryOn", { lesson }), action: { type: "carryOn" } },
    ],
  };
}

/** @param {RoomInfo} info */
function whatHappens(info) {
  return sentences(
    t(roundInLesson(info) > 0 ? "console.lesson.fresh" : "console.lesson.noRoundYet", { lesson: info.lesson ?? 1 }),
    t(info.settings.names === "cards" ? "console.lesson.letGoCards" : "console.lesson.letGo"),
    info.settings.locked && t("console.lesson.unlocks"),
    Boolean(info.match?.rounds) && t("console.lesson.matchGoes"),
    roundInLesson(info) > 0 && info.host?.planSeeds?.some(Boolean) && t("console.lesson.seedsStay"),
  );
}

/** The number keeps a second console from beginning yet another. @param {State} state @param {RoomInfo} info */
function begin(state, { lesson = 1 }) {
  command(state, { type: "newLesson", lesson: lesson + 1 });
}

/** @param {Loop} loop */
export function setUpLesson(loop) {
  onClicks({ "new-lesson": () => askForLesson(loop) });
}

/** @param {Loop} loop */
export async function askForLesson(loop) {
  const { state } = loop;
  const { info } = state.room;
  if (info?.open) return askToCloseFirst(loop, "newLesson", whatHappens(info));
  if (info && (await ask({ title: t("console.lesson.question"), action: t("console.lesson.start") }, el("p", { class: "soft" }, whatHappens(info))))) begin(state, info);
}

/** @param {State} state @param {RoomInfo} info */
export function drawLesson(state, info) {
  const played = lastFinished(info) > 0;
  byId("lesson").hidden = info.settings.kind !== "classroom" || !(played || info.host?.pupils?.length);
  setText(byId("lesson-name"), t("lesson.name", { lesson: info.lesson ?? 1 }));
  byId("new-lesson", HTMLButtonElement).disabled = (roundIsOn(info) && !info.open) || !isUnderWay(state, info);
  byId("set-homework").hidden = info.settings.kind !== "classroom";
  byId("set-homework", HTMLButtonElement).disabled = roundIsOn(info);
  byId("show-term").hidden = !played;
}
