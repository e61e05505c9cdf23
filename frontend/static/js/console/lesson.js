// Which lesson it is, and the way to the next.

import { byId, el, onClicks, setText } from "../ui/dom.js";
import { ask } from "../ui/messages.js";
import { roundInLesson, roundIsOn } from "../ui/rounds.js";
import { formatDate, sentences, t } from "../words.js";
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

/** The offer to a teacher who is back on another day, or null. @param {State} state @param {RoomInfo} info @returns {import("./steps.js").Step | null} */
export function anotherDay(state, info) {
  const playedAt = info.host?.playedAt;
  if (!playedAt || roundIsOn(info) || info.inMs || !isUnderWay(state, info)) return null;
  if (playedAt > Date.now() || dayOf(playedAt) === dayOf() || state.carriedOn === dayOf()) return null;
  const lesson = info.lesson ?? 1;
  const date = formatDate(playedAt, { weekday: "long", day: "numeric", month: "long" });
  return {
    step: t(roundInLesson(info) > 0 ? "console.lesson.wasOn" : "console.lesson.joinedOn", { lesson, date }),
    title: t("console.lesson.welcomeBack"),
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
    roundInLesson(info) > 0 && info.host?.planSeeds?.some(Boolean) && t("console.lesson.seedsStay"),
  );
}

/** The number keeps a second console from beginning yet another. @param {State} state @param {RoomInfo} info */
function begin(state, { lesson = 1 }) {
  command(state, { type: "newLesson", lesson: lesson + 1 });
}

/** @param {Loop} loop */
export function setUpLesson({ state }) {
  onClicks({ "new-lesson": () => askForLesson(state) });
}

/** @param {State} state */
async function askForLesson(state) {
  const { info } = state.room;
  if (info && (await ask({ title: t("console.lesson.question"), action: t("console.lesson.start") }, el("p", { class: "soft" }, whatHappens(info))))) begin(state, info);
}

/** @param {State} state @param {RoomInfo} info */
export function drawLesson(state, info) {
  const played = info.round - Number(roundIsOn(info)) > 0;
  byId("lesson").hidden = info.settings.kind !== "classroom" || !(played || info.host?.pupils?.length);
  setText(byId("lesson-name"), t("console.lesson.name", { lesson: info.lesson ?? 1 }));
  byId("new-lesson", HTMLButtonElement).disabled = roundIsOn(info) || !isUnderWay(state, info);
  byId("show-term").hidden = !played;
}
