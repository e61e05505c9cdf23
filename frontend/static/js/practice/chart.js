// The attempts that count as dots, and their running averages as lines. As in every chart, better is higher.

import { picture, tick } from "../replay/plot.js";
import { el, svg } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { t } from "../words.js";

/** Times past this many medians lie on the lower edge, so that one tea break flattens nothing. */
const MOST_MEDIANS = 3;
const MOST_BIG_DOTS = 50;

/** @param {import("./history.js").Row[]} rows at least two, which all count, and not all unfinished @param {boolean} [rush] */
export function historyChart(rows, rush) {
  const scores = rows.map(({ single = Infinity }) => single).filter(Number.isFinite).sort((a, b) => a - b);
  const usual = scores.filter((score) => rush || score <= scores[scores.length >> 1] * MOST_MEDIANS);
  // Without room below the worst, it would look as bad as an unfinished one.
  const worst = usual[usual.length - 1];
  const marks = roundMarks(usual[0], usual.length < rows.length && worst !== 0 ? worst + 1 : worst, rush ? 1 : 100);
  const [top, bottom] = [marks[0], marks[marks.length - 1]];
  /** @param {number} score */
  const down = (score) => Math.min(1, (score - top) / (bottom - top));
  /** @param {number} i */
  const across = (i) => i / (rows.length - 1);
  /** @param {number} i @param {number} score */
  const point = (i, score) => `${(across(i) * 100).toFixed(2)},${(down(score) * 100).toFixed(2)}`;
  /** @param {string} name @param {boolean} finished */
  const dots = (name, finished) =>
    svg("path", { "data-series": name, d: rows.flatMap(({ single = 0 }, i) => (Number.isFinite(single) === finished ? `M${point(i, single)}h0.001` : [])).join("") });
  /** An unfinished average leaves a gap. @param {"ao5" | "ao12"} name */
  const line = (name) => {
    const steps = rows.map(({ [name]: score = Infinity }, i) => (score === Infinity ? "" : `${Number.isFinite(rows[i - 1]?.[name]) ? "L" : "M"}${point(i, score)}h0.001`));
    return svg("path", { "data-series": name, d: steps.join("") });
  };
  const grid = svg("path", { "data-series": "grid", d: marks.slice(1, -1).map((mark) => `M0,${down(mark) * 100}H100`).join("") });
  const numbered = new Set([0, 1, 2, 3, 4].map((quarter) => Math.round(((rows.length - 1) * quarter) / 4)));
  return el(
    "div",
    { class: rows.length > MOST_BIG_DOTS ? "plot crowded" : "plot" },
    picture(t("practice.chart.picture"), [grid, dots("single", true), dots("unfinished", false), line("ao5"), line("ao12")]),
    ...marks.map((mark) => tick("top", down(mark), rush ? Math.abs(mark) : formatTime(mark, 1))),
    ...[...numbered].map((i) => tick("left", across(i), rows[i].number)),
  );
}

/** A few round values, evenly apart, that span the scores. @param {number} low @param {number} high @param {number} unit the smallest step */
function roundMarks(low, high, unit) {
  const rough = Math.max(unit, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const last = Math.ceil(high / step);
  const first = Math.min(Math.floor(low / step), last - 1);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}
