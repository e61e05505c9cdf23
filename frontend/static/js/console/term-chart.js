// One pupil's best in each lesson at one kind of round, as a small chart in which up is always better.

import { el, svg } from "../ui/dom.js";
import { formatLimit, formatSize, formatTime } from "../ui/format.js";
import { levelName } from "../ui/levels.js";
import { facts, list, t } from "../words.js";

/** @typedef {Term["kinds"][number]} Kind */

const WIDTH = 120;
const HEIGHT = 32;
const MARGIN = 4;
/** With more lessons than this, only the last has a dot. */
const MOST_DOTS = 12;

/** @param {Term} term @param {PupilsTerm["series"][number]} series */
export function termChart({ lessons, kinds }, { kind: index, values }) {
  const kind = kinds[index];
  const heights = values.map(({ value }) => (kind.measure === "boards" ? value : -value));
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const points = values.map(({ lesson }, i) => {
    const across = lessons.length > 1 ? lessons.findIndex((each) => each.lesson === lesson) / (lessons.length - 1) : 0.5;
    const down = high > low ? (high - heights[i]) / (high - low) : 0.5;
    return { cx: MARGIN + across * (WIDTH - 2 * MARGIN), cy: MARGIN + down * (HEIGHT - 2 * MARGIN) };
  });
  const scores = values.map(({ value }) => scoreText(kind, value));
  const chart = svg("svg", { viewBox: [0, 0, WIDTH, HEIGHT].join(" "), role: "img", "aria-label": list(scores) });
  chart.append(
    svg("polyline", { points: points.flatMap(({ cx, cy }) => [cx, cy]).join(" ") }),
    ...points.slice(points.length > MOST_DOTS ? -1 : 0).map((point) => svg("circle", { ...point, r: 2.5 })),
  );
  const span = scores.length > 1 ? t("console.term.fromTo", { first: scores[0], last: scores.at(-1) }) : scores[0];
  return el("div", { class: "term-chart" }, chart, el("small", {}, el("b", {}, span), el("span", {}, kindText(kind))));
}

/** @param {Kind} kind @param {number} count */
function scoreText({ measure }, count) {
  if (measure === "ms") return count < 60_000 ? t("limit.seconds", { seconds: formatTime(count, 1) }) : formatTime(count, 1);
  return t(measure === "boards" ? "score.boards" : "score.moves", { count });
}

/** @param {Kind} kind */
function kindText(kind) {
  const size = formatSize(kind);
  const game = kind.rush ? t("console.summary.rush", { size, limit: formatLimit(kind.limitSeconds ?? 0) }) : t("console.term.race", { size, level: levelName(kind.depth ?? 0) });
  return facts(kind.open && t("open.homework"), game);
}
