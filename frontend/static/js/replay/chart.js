// Each racer's progress over time, better being higher: the distance from solved, or a rush's boards.

import { nameTag, racerColour } from "../ui/badges.js";
import { byId, el, fill, setText, svg } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { t } from "../words.js";
import { picture, tick } from "./plot.js";

const SAMPLES = 160;
const COLOURED = 5;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600];

/** @typedef {{id: number, name: string, bot?: boolean, solved: boolean, ranked: boolean, track: import("./track.js").Track}} Line */

export class Chart {
  #endMs;
  #lines;
  /** How many of the first lines have a colour and a name. */
  #named;
  #playhead = el("i", { class: "playhead" });
  /** @type {Map<number, Element>} */
  #paths = new Map();

  /** @param {Line[]} lines best first @param {{endMs: number, rush?: boolean}} round @param {(ms: number) => void} onSeek */
  constructor(lines, { endMs, rush = false }, onSeek) {
    this.#lines = lines;
    this.#named = Math.min(COLOURED, lines.filter(({ ranked }) => ranked).length);
    this.#endMs = endMs;
    const series = lines.map(({ track }) => (rush ? track.stairs() : track.distances(endMs / SAMPLES)));
    const farthest = series.flat().reduce((most, [, value]) => Math.max(most, value), 1);
    /** @param {number} value */
    const fromTop = (value) => (rush ? 1 - value / farthest : value / farthest);
    lines.forEach(({ id, solved }, i) => {
      const points = solved && !rush ? series[i] : [...series[i], [endMs, series[i].at(-1)?.[1] ?? 0]];
      const text = points.map(([ms, value]) => `${((ms / endMs) * 100).toFixed(2)},${(fromTop(value) * 100).toFixed(2)}`).join(" ");
      this.#paths.set(id, this.#colour(svg("polyline", { points: text }), i));
    });
    const help = lines.length > 1 ? t(rush ? "replay.chart.rushHelp" : "replay.chart.help") : t(rush ? "replay.chart.rushHelpAlone" : "replay.chart.helpAlone");
    setText(byId("chart-help"), help);
    const drawn = picture(lines.length > 1 ? t(rush ? "replay.chart.rushPicture" : "replay.chart.picture") : help, [...this.#paths.values()].reverse());
    const plot = el("div", { class: rush ? "plot" : "plot to-solved" }, drawn, this.#playhead, ...axes(endMs, farthest, fromTop, rush ? "0" : t("replay.chart.solved")));
    /** @param {PointerEvent} event */
    const seek = ({ buttons, clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      if (buttons === 1) onSeek(((clientX - left) / width) * endMs);
    };
    plot.addEventListener("pointerdown", seek);
    plot.addEventListener("pointermove", seek);
    fill(byId("chart"), plot);
    this.pick(0);
  }

  /** @param {number} ms */
  showTime(ms) {
    this.#playhead.style.translate = `${(ms / this.#endMs) * 100}%`;
  }

  /** Brings one racer's line to the front. @param {number} id or 0 for none */
  pick(id) {
    for (const [owner, path] of this.#paths) path.classList.toggle("picked", owner === id);
    const path = this.#paths.get(id);
    byId("chart").classList.toggle("picking", Boolean(path));
    path?.parentElement?.append(path);
    const keys = this.#lines.map((line, i) => (i < this.#named || line.id === id) && this.#colour(el("li", { class: line.id === id && "picked" }, nameTag(line)), i));
    fill(byId("legend"), ...keys, this.#lines.length > this.#named && el("li", { "data-line": "other", class: "soft" }, t("replay.chart.others")));
  }

  /**
   * A line has the colour that its racer has on every page. It is dashed if a better racer's has that too.
   * @template {HTMLElement | SVGElement} T @param {T} element @param {number} i
   */
  #colour(element, i) {
    const colour = racerColour(this.#lines[i].id);
    const taken = this.#lines.slice(0, Math.min(i, this.#named)).some(({ id }) => racerColour(id) === colour);
    element.dataset.line = i >= this.#named ? "other" : taken ? "dashed" : "own";
    element.style.setProperty("--colour", colour);
    return element;
  }
}

/** @param {number} endMs @param {number} farthest @param {(value: number) => number} fromTop @param {string} zero what 0 is called */
function axes(endMs, farthest, fromTop, zero) {
  const stepMs = 1000 * (TICK_SECONDS.find((seconds) => endMs / 1000 / seconds <= 5) ?? 3600);
  const times = Array.from({ length: Math.floor(endMs / stepMs) + 1 }, (_, i) => tick("left", (i * stepMs) / endMs, formatClock(i * stepMs)));
  const values = [...new Set([0, Math.round(farthest / 2), farthest])].map((value) => tick("top", fromTop(value), value || zero));
  return [...times, ...values];
}
