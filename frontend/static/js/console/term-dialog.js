// The dialogs of the whole term and of one pupil's. The term is fetched only when it is asked for.

import { parseAnswer } from "../net/parse.js";
import { byId, closeDialogs, el } from "../ui/dom.js";
import { ask } from "../ui/messages.js";
import { isolate } from "../ui/scores.js";
import { formatDate, sentences, t } from "../words.js";
import { download } from "./download.js";
import { printAndStay, setPaper } from "./paper.js";
import { erase } from "./seat-dialog.js";
import { hostRequest, showFailure } from "./session.js";
import { termChart } from "./term-chart.js";
import { lessonsHeld, mostImproved, termTable, termTablesOnPaper } from "./term-table.js";
import { roomName } from "./title.js";

/** @import { Loop, State } from "./state.js" */

/** @param {Loop} loop */
export async function showTerm(loop) {
  const { state } = loop;
  /** @type {Term | undefined} */
  const term = await hostRequest(state, "/term").then(parseAnswer).catch(showFailure);
  // A second click may have opened it meanwhile.
  if (!term || document.querySelector("dialog[open]")) return;
  const title = t("console.term.title", { room: roomName(state) });
  if (term.lessons.length === 0) return ask({ title, action: t("dialog.close"), cancel: null }, el("p", { class: "soft" }, t("console.sheet.noneCounts")));
  const closed = ask(
    { title, action: t("console.results.print"), cancel: t("dialog.close"), wide: true, onAction: printAndStay },
    el(
      "div",
      { class: "row apart wrap" },
      el("p", { class: "soft" }, span(term)),
      el("button", { class: "button small", type: "button", onclick: () => download(state, "xlsx") }, t("console.results.xlsx")),
    ),
    mostImproved(term),
    el("p", { class: "soft small" }, t("console.term.pick")),
    termTable(term, { onPupil: (pupil) => showPupil(state, term, pupil), onLesson: (lesson, round) => showLesson(loop, lesson, round) }),
    el("p", { class: "soft small" }, key(term)),
  );
  setPaper(el("h1", {}, title), el("p", {}, sentences(span(term), key(term))), mostImproved(term), ...termTablesOnPaper(term));
  await closed;
  setPaper();
}

/** @param {Term} term */
function key({ homework }) {
  return sentences(t("console.term.key"), homework && t("console.term.homeworkKey"));
}

/** @param {Term} term */
function span(term) {
  const lessons = lessonsHeld(term);
  if (lessons.length === 0) return t("console.term.onlyHomework");
  const [first, last] = [lessons[0], lessons[lessons.length - 1]].map(({ startedAt }) => formatDate(startedAt, { dateStyle: "long" }));
  return t(first === last ? "console.term.oneDay" : "console.term.span", { count: lessons.length, first, last });
}

/** @param {Loop} loop @param {number} lesson @param {number} [round] */
function showLesson(loop, lesson, round) {
  closeDialogs();
  loop.dispatch({ type: "lesson", lesson });
  if (round) loop.dispatch({ type: "sheet", round });
  byId("lesson-shown").focus();
  byId("results").scrollIntoView();
}

/** @param {State} state @param {Term} term @param {PupilsTerm} pupil */
function showPupil(state, term, { racer = 0, name, lessons, homework = [], series }) {
  const onclick = async () => (await erase(state, { id: racer, name })) && closeDialogs();
  const record = sentences(
    t("console.term.attended", { count: lessonsHeld(term).length, came: lessons.length }),
    term.homework && t("console.term.homeworkDone", { done: homework.length, total: term.homework.length }),
  );
  ask(
    { title: isolate(name), action: t("dialog.close"), cancel: null },
    el("p", { class: "soft", tabindex: -1, autofocus: true }, record),
    el("div", { class: "term-charts" }, ...series.map((each) => termChart(term, each))),
    el("div", {}, el("button", { class: "button small danger", type: "button", onclick }, t("console.list.erase.button"))),
  );
}
