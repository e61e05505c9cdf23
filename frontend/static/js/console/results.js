// The results card: shows one sheet of a lesson's report, and prints them all.

import { byId, el, fill, refill, setText } from "../ui/dom.js";
import { numbered } from "../ui/rounds.js";
import { formatDate, t } from "../words.js";
import { download } from "./download.js";
import { lessonOnShow } from "./report.js";
import { matchSheet, missingText, numberingOf, overallSheet, roundSheet } from "./sheets.js";
import { isHosting } from "./state.js";
import { roomName } from "./title.js";

/** @import { Loop, State } from "./state.js" */

/** @param {Loop} loop */
export function setUpResults(loop) {
  const { state } = loop;
  /** @param {string} text @param {() => unknown} onclick */
  const button = (text, onclick) => el("button", { class: "button small", onclick }, text);
  fill(
    byId("downloads"),
    button(t("console.results.xlsx"), () => download(state, "xlsx")),
    button(t("console.results.csv"), () => download(state, "csv")),
    button(t("console.results.json"), () => download(state, "json")),
    button(t("console.results.print"), () => print()),
  );
  byId("sheet-tabs").addEventListener("change", ({ target }) => loop.dispatch({ type: "sheet", round: Number(/** @type {HTMLInputElement} */ (target).value) }));
  byId("lesson-shown").addEventListener("change", ({ target }) => loop.dispatch({ type: "lesson", lesson: Number(/** @type {HTMLSelectElement} */ (target).value) }));
  // The browser lays the paper out as soon as this returns, without a frame.
  addEventListener("beforeprint", () => drawPrintout(state));
  addEventListener("afterprint", () => {
    fill(byId("printout"));
    document.body.classList.remove("printing");
  });
}

/** @param {State} state */
export function drawResults(state) {
  const { report, reportKey, sheet, pars } = state;
  setText(byId("missing"), missingText(state));
  const lessons = state.room.info?.lesson ?? 1;
  byId("results").hidden = lessons === 1 && !hasRounds(report);
  byId("sheet-tabs").hidden = !hasRounds(report);
  drawLessons(state, lessons);
  if (!report || !hasRounds(report)) return refill(byId("sheet"), Boolean(report), () => [el("p", { class: "soft" }, t(report ? "console.results.noneYet" : "console.results.loading"))]);
  // A report's standings are always the present lesson's. The term has the points of the earlier ones.
  const overall = state.lessonShown ? [] : [{ round: 0, text: t("console.results.overall") }];
  const tabs = [...overall, ...report.rounds.map((round) => ({ round: round.round, text: tabText(state, report, round) }))];
  refill(byId("sheet-tabs"), tabs, () =>
    tabs.map(({ round, text }) => el("label", {}, el("input", { type: "radio", name: "sheet", value: round }), text)),
  );
  const round = report.rounds.find(({ round }) => round === sheet);
  refill(byId("sheet"), [reportKey, sheet, pars.get(sheet), state.room.info?.settings.goal], () => (round ? roundSheet(state, report, round) : state.lessonShown ? [] : overallSheet(state, report)));
  for (const radio of byId("sheet-tabs").querySelectorAll("input")) radio.checked = Number(radio.value) === sheet;
}

/** @param {State} state @param {number} count how many there have been */
function drawLessons(state, count) {
  const choice = byId("lesson-shown", HTMLSelectElement);
  const startedAt = state.report?.rounds[0]?.startedAt;
  byId("lessons").hidden = count === 1;
  refill(choice, count, () => Array.from({ length: count }, (_, i) => el("option", { value: count - i }, t(i === 0 ? "console.results.thisLesson" : "lesson.name", { lesson: count - i }))));
  if (Number(choice.value) !== lessonOnShow(state)) choice.value = String(lessonOnShow(state));
  setText(byId("lesson-date"), startedAt ? formatDate(startedAt, { dateStyle: "full" }) : "");
}

/** @param {RoomReport | null} report */
function hasRounds(report) {
  return Boolean(report?.rounds.length || report?.missing?.length);
}

/** @param {State} state @param {RoomReport} report @param {RoundReport} played */
function tabText(state, report, played) {
  if (played.voided) return numbered({ round: "console.results.voidRound", homework: "console.results.voidHomework" }, numberingOf(state, report), played.round);
  const name = sheetName(state, report, played);
  return played.results.some(({ flags }) => flags?.length) ? t("console.results.flaggedRound", { name }) : name;
}

/** @param {State} state @param {RoomReport} report @param {RoundReport} played */
function sheetName(state, report, { round }) {
  return numbered({ round: "round.name", homework: "console.results.homework" }, numberingOf(state, report), round);
}

/** @param {State} state */
function drawPrintout(state) {
  const { report } = state;
  if (!report || !hasRounds(report) || !isHosting(state)) return;
  document.body.classList.add("printing");
  const date = formatDate(report.rounds[0]?.startedAt ?? Date.now(), { dateStyle: "long" });
  fill(
    byId("printout"),
    el("h1", {}, t(state.room.info?.settings.kind === "classroom" ? "console.results.printTitle" : "console.results.printFriends", { room: roomName(state), lesson: lessonOnShow(state), date })),
    matchSheet(report),
    !state.lessonShown && el("section", {}, el("h2", {}, t("console.results.overall")), el("p", { class: "notice" }, missingText(state)), ...overallSheet(state, report)),
    ...report.rounds.map((round) => el("section", {}, el("h2", {}, sheetName(state, report, round)), ...roundSheet(state, report, round))),
  );
}
