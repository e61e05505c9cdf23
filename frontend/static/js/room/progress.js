// A pupil's own term: a chart and a kind word.

import { request } from "../net/api.js";
import { page } from "../page.js";
import { el } from "../ui/dom.js";
import { formatLimit, formatSize, formatTime } from "../ui/format.js";
import { kindName } from "../ui/levels.js";
import { ask } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { facts, sentences, t } from "../words.js";

/** @typedef {Term["kinds"][number]} Kind */
/** @typedef {PupilsTerm["series"][number]["values"]} Values */

const MOST_BARS = 6;
/** Less than this many percent is chance. */
const CLEAR_GAIN = 5;
const CAPTIONS = { boards: "room.progress.boards", ms: "room.progress.time", moves: "room.progress.moves" };

/** @param {import("./state.js").State} state */
export async function showProgress(state) {
  const { seat, room } = state;
  /** @type {Term} */
  const { kinds, pupils } = await (await request(`/${page.code}/term`, { token: seat?.token })).json();
  if (state.seat !== seat || !room.info || roundIsOn(room.info) || document.querySelector("dialog[open]")) return;
  const own = pupils.at(0);
  const series = own?.series.find(({ values }) => values.some(({ value }) => value > 0));
  await ask(
    { title: t("room.progress.title"), action: t("dialog.done"), cancel: null },
    el("p", { class: "notice" }, kindWords(own, series && isNewBest(series.values, kinds[series.kind]))),
    series && chart(series.values, kinds[series.kind]),
  );
}

/** More is better, whatever the measure. @param {number} value @param {Kind} kind */
function merit(value, { measure }) {
  return measure === "boards" ? value : 1 / Math.max(value, 1);
}

/** @param {Values} values @param {Kind} kind */
function isNewBest(values, kind) {
  const [latest, ...earlier] = values.map(({ value }) => merit(value, kind)).reverse();
  return earlier.length > 0 && latest > Math.max(...earlier);
}

/** It tells of a gain, and never of a drop or a zero. @param {PupilsTerm | undefined} own @param {boolean} [newBest] */
function kindWords(own, newBest) {
  if (!own?.lessons.length && !own?.homework) return t("room.progress.none");
  const solved = [...own.lessons, ...(own.homework ?? [])].reduce((sum, each) => sum + each.solved, 0);
  const praise = newBest ? "room.progress.newBest" : (own.improvement ?? 0) >= CLEAR_GAIN ? "room.progress.better" : "room.progress.keepGoing";
  return sentences(solved > 0 ? t("room.progress.solved", { count: solved }) : own.lessons.length > 0 && t("room.progress.came", { count: own.lessons.length }), t(praise));
}

/** The latest lessons, as bars that are taller the better they went. @param {Values} values @param {Kind} kind */
function chart(values, kind) {
  const best = Math.max(...values.map(({ value }) => merit(value, kind)));
  const bars = values.filter(({ value }) => value > 0).slice(-MOST_BARS).map(({ lesson, value }) => {
    const share = merit(value, kind) / best;
    const bar = el("span", { class: share === 1 ? "bar best" : "bar" }, share === 1 && el("span", { role: "img", "aria-label": t("practice.best") }, "★"));
    bar.style.setProperty("--share", String(share));
    return el("li", {}, el("small", {}, t("lesson.name", { lesson })), bar, el("b", {}, kind.measure === "ms" ? formatTime(value, 1) : value));
  });
  const rules = facts(kind.open && t("open.homework"), formatSize(kind), kindName(kind), kind.rush && formatLimit(kind.limitSeconds ?? 0));
  return el("figure", { class: "stack" }, el("ol", { class: "term-bars plain-list" }, ...bars), el("figcaption", { class: "soft small" }, el("b", {}, rules), el("br"), t(CAPTIONS[kind.measure])));
}
