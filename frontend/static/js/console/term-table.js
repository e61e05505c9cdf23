// The term: who improved most, and a row for each pupil.

import { avatar, placeTile } from "../ui/badges.js";
import { el } from "../ui/dom.js";
import { formatDate, t } from "../words.js";
import { termChart } from "./term-chart.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {{heading: Child, cell: (pupil: PupilsTerm) => Child, class?: string}} Column */
/** @typedef {{onPupil?: (pupil: PupilsTerm) => unknown, onLesson?: (lesson: number, round?: number) => unknown}} Links */

const MOST_IMPROVED = 3;
/** How many lessons fit across a page: beside the summary, and in a table of their own. */
const ON_PAPER = { beside: 3, alone: 14 };

/** @param {Term} term */
export function mostImproved({ pupils }) {
  const compared = pupils.filter(({ improvement }) => improvement !== undefined);
  const gain = (/** @type {PupilsTerm} */ pupil) => pupil.improvement ?? 0;
  const better = compared.filter((pupil) => gain(pupil) > 0).sort((a, b) => gain(b) - gain(a));
  // Nobody is left out who did as well as one who is named.
  const best = better.filter((pupil, i) => i < MOST_IMPROVED || gain(pupil) === gain(better[MOST_IMPROVED - 1]));
  const items = best.map((pupil) => el("li", {}, avatar({ id: pupil.racer ?? 0, name: pupil.name }), el("bdi", { class: "name" }, pupil.name), change(pupil)));
  return el(
    "div",
    { class: "improved" },
    el("h3", {}, t("console.term.mostImproved")),
    items.length > 0 ? el("ol", { class: "plain-list" }, ...items) : el("p", {}, t(compared.length > 0 ? "console.term.noneBetter" : "console.term.tooSoon")),
    el("p", { class: "soft small" }, t("console.term.compared")),
  );
}

/** @param {Term} term @param {Links} links */
export function termTable(term, { onPupil, onLesson }) {
  const columns = [...summaryColumns(term), ...pointsColumns(term, onLesson)];
  return el("div", { class: "table-scroll term-scroll" }, table(term, columns, onPupil));
}

/** Paper does not scroll, so a long term's lessons go on in further tables. @param {Term} term */
export function termTablesOnPaper(term) {
  const lessons = pointsColumns(term);
  if (lessons.length <= ON_PAPER.beside) return [table(term, [...summaryColumns(term), ...lessons])];
  const count = Math.ceil(lessons.length / ON_PAPER.alone);
  const each = Math.ceil(lessons.length / count);
  return [table(term, summaryColumns(term)), ...Array.from({ length: count }, (_, i) => table(term, lessons.slice(i * each, (i + 1) * each)))];
}

/** @param {Term} term @returns {Column[]} */
function summaryColumns(term) {
  const [held, set] = [lessonsHeld(term).length, term.homework?.length ?? 0];
  /** @type {Column} */
  const homeworkDone = { heading: t("open.homework"), cell: ({ homework = [] }) => t("console.term.cameTo", { count: homework.length, total: set }) };
  return [
    { heading: t("standings.points"), cell: ({ points }) => el("b", {}, points) },
    { heading: t("console.term.came"), cell: ({ lessons }) => t("console.term.cameTo", { count: lessons.length, total: held }) },
    ...(set > 0 ? [homeworkDone] : []),
    { heading: t("console.term.change"), cell: change },
    { heading: t("console.term.best"), cell: ({ series }) => series.length > 0 && termChart(term, series[0]), class: "text" },
  ];
}

/** Those that a pupil could come to. @param {Term} term */
export function lessonsHeld({ lessons }) {
  return lessons.filter(({ homeworkOnly }) => !homeworkOnly);
}

/** Each lesson, and after it the homework that was set in it. @param {Term} term @param {Links["onLesson"]} [onLesson] */
function pointsColumns({ lessons, homework = [] }, onLesson) {
  return lessons.flatMap((lesson) => [
    ...(lesson.homeworkOnly ? [] : [lessonColumn(lesson, onLesson)]),
    ...homework.filter((each) => each.lesson === lesson.lesson).map((each) => homeworkColumn(each, onLesson)),
  ]);
}

/** @param {Lesson} lesson @param {Links["onLesson"]} [onLesson] @returns {Column} */
function lessonColumn({ lesson, startedAt }, onLesson) {
  const date = formatDate(startedAt, { day: "numeric", month: "short" });
  return {
    class: "term-lesson",
    heading: datedHeading(lesson, date, { "aria-label": t("console.term.lessonOn", { lesson, date }) }, onLesson && (() => onLesson(lesson))),
    cell: ({ lessons }) => lessons.find((each) => each.lesson === lesson)?.points ?? dash(t("console.term.absent")),
  };
}

/** @param {Homework} homework @param {Links["onLesson"]} [onLesson] @returns {Column} */
function homeworkColumn({ round, lesson, closedAt }, onLesson) {
  const date = formatDate(closedAt, { day: "numeric", month: "short" });
  return {
    class: "term-lesson term-homework",
    heading: datedHeading(t("console.term.home"), date, { title: t("console.term.homeworkDue", { date }) }, onLesson && (() => onLesson(lesson, round))),
    cell: ({ homework = [] }) => homework.find((each) => each.round === round)?.points ?? dash(t("console.term.notDone")),
  };
}

/** @param {string | number} name @param {string} date @param {Record<string, string>} label The button's attribute that says it in full. @param {() => unknown} [onclick] */
function datedHeading(name, date, label, onclick) {
  const words = [el("b", {}, name), " ", el("span", {}, date)];
  return onclick ? el("button", { class: "term-link", type: "button", ...label, onclick }, ...words) : el("div", {}, ...words);
}

/** @param {string} label */
function dash(label) {
  return el("span", { class: "term-absent", role: "img", "aria-label": label }, "–");
}

/** @param {PupilsTerm} pupil */
function change({ improvement }) {
  if (improvement === undefined) return null;
  const percent = Math.abs(improvement);
  return el("b", { class: improvement > 0 ? "term-up" : "soft" }, t(improvement < 0 ? "console.term.down" : "console.term.up", { percent }));
}

/** @param {Term} term @param {Column[]} columns @param {Links["onPupil"]} [onPupil] */
function table({ pupils }, columns, onPupil) {
  const rows = pupils.map((pupil) => {
    const name = el("bdi", {}, pupil.name);
    const who = onPupil && pupil.racer ? el("button", { class: "term-link", type: "button", onclick: () => onPupil(pupil) }, name) : name;
    return el(
      "tr",
      {},
      el("td", { class: "text" }, placeTile(pupil.place ?? 0, pupil.points > 0)),
      el("th", { class: "text term-name", scope: "row" }, who),
      ...columns.map((column) => el("td", { class: column.class }, column.cell(pupil))),
    );
  });
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, el("span", { class: "unseen" }, t("gauge.place"))),
    el("th", { scope: "col", class: "text term-name" }, t("console.term.pupil")),
    ...columns.map((column) => el("th", { scope: "col", class: column.class }, column.heading)),
  );
  return el("table", { class: "table term", "aria-label": t("console.term.button") }, el("thead", {}, head), el("tbody", {}, ...rows));
}
