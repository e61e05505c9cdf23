// A round's results and the overall standings, as tables and as a podium.

import { sentences, t } from "../words.js";
import { avatar, nameTag, placeTile } from "./badges.js";
import { el } from "./dom.js";
import { formatTime, formatTps } from "./format.js";
import { flagText } from "./scores.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {Result[]} results
 * @param {{you?: number, par?: number}} [options] `par` is the length of the shortest solution
 */
export function resultsTable(results, { you, par } = {}) {
  const rows = results.map((result) =>
    row(result.racer === you, placeTile(result.place, result.solved), nameTag(result, result.racer === you), [
      el("span", {}, ...marks(result), outcome(result)),
      el("span", {}, result.moves, par && result.solved ? el("small", {}, ` ${overPar(result.moves - par)}`) : null),
      result.solved ? formatTps(result.moves, result.ms) : "–",
      result.points ? `+${result.points}` : "–",
    ]),
  );
  const note = par ? t("results.parNote", { count: par }) : "";
  const headings = [t("gauge.time"), t("gauge.moves"), t("gauge.tps"), t("results.pointsShort")];
  return table(t("results.title"), headings, rows, sentences(note, t("results.tpsNote")));
}

/** @param {number} extra */
function overPar(extra) {
  return extra > 0 ? `+${extra}` : t("results.par");
}

/** @param {Result} result */
function outcome({ solved, ms, gaveUp, distance }) {
  if (solved) return el("b", {}, formatTime(ms));
  return el("small", { title: t("results.stepsFromSolved", { count: distance ?? 0 }) }, gaveUp ? t("score.gaveUp") : t("score.unfinished"));
}

/** @param {Result} result */
function marks(result) {
  const { outage, reconnected, flags = [] } = result;
  /** @param {string} sign @param {string} title */
  const mark = (sign, title) => el("span", { class: "badge", role: "img", title, "aria-label": title }, sign);
  const broke = outage ? t("results.outage") : reconnected && t("results.reconnected");
  return [broke && mark("↻", broke), flags.length > 0 && mark("⚑", flagText(result))];
}

/** @param {Settings["standingsBy"]} standingsBy */
export function standingsRule(standingsBy) {
  return standingsBy === "time"
    ? t("standings.byTime")
    : t("standings.byPoints");
}

/**
 * @param {Pick<Racer, "id" | "name" | "bot" | "points" | "totalMs" | "standing">[]} racers best first
 * @param {{you?: number, standingsBy: Settings["standingsBy"]}} options
 */
export function standingsTable(racers, { you, standingsBy }) {
  const byTime = standingsBy === "time";
  const rows = racers.map((racer) =>
    row(racer.id === you, placeTile(racer.standing ?? 0), nameTag(racer, racer.id === you), [
      el(byTime ? "b" : "span", {}, formatTime(racer.totalMs ?? 0)),
      el(byTime ? "span" : "b", {}, racer.points ?? 0),
    ]),
  );
  return table(t("standings.title"), [t("standings.totalTime"), t("standings.points")], rows, standingsRule(standingsBy));
}

/** @param {boolean} mine @param {Child} place @param {Child} name @param {Child[]} cells */
function row(mine, place, name, cells) {
  return el(
    "tr",
    { class: mine && "mine" },
    el("td", { class: "text" }, place),
    el("th", { class: "text wide", scope: "row" }, name),
    ...cells.map((cell) => el("td", {}, cell)),
  );
}

/** @param {string} label @param {string[]} headings @param {HTMLElement[]} rows @param {string} caption */
function table(label, headings, rows, caption) {
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, el("span", { class: "unseen" }, t("gauge.place"))),
    el("th", { scope: "col", class: "text" }, t("results.racer")),
    ...headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  const parts = [el("caption", {}, caption), el("thead", {}, head), el("tbody", {}, ...rows)];
  return el("div", { class: "table-scroll" }, el("table", { class: "table", "aria-label": label }, ...parts));
}

/**
 * The first three, on steps. Its size follows font-size.
 * @param {{id: number, name: string, bot?: boolean, place: number, detail: string}[]} entries best first
 */
export function podium(entries) {
  const steps = entries.slice(0, 3).map((entry) =>
    el(
      "li",
      {},
      avatar(entry),
      nameTag(entry),
      el("span", { class: "soft" }, entry.detail),
      el("span", { class: "podium-step", "data-place": entry.place }, entry.place),
    ),
  );
  return el("ol", { class: "podium", "aria-label": t("results.podium") }, ...steps);
}
