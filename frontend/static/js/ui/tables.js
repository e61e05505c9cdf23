// A round's results and the overall standings, as tables and as a podium.

import { avatar, nameTag, placeTile } from "./badges.js";
import { el } from "./dom.js";
import { formatTime, formatTps, plural } from "./format.js";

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
  const note = par ? `Par is ${plural(par, "move")}: no solution is shorter. ` : "";
  return table("Results", ["Time", "Moves", "TPS", "Pts"], rows, `${note}TPS is tiles moved per second.`);
}

/** @param {number} extra */
function overPar(extra) {
  return extra > 0 ? `+${extra}` : "par";
}

/** @param {Result} result */
function outcome({ solved, ms, gaveUp, distance }) {
  if (solved) return el("b", {}, formatTime(ms));
  return el("small", { title: `${plural(distance ?? 0, "step")} from solved` }, gaveUp ? "gave up" : "unfinished");
}

/** @param {Result} result */
function marks({ flags = [], outage, reconnected }) {
  /** @param {string} sign @param {string} title */
  const mark = (sign, title) => el("span", { class: "badge", role: "img", title, "aria-label": title }, sign);
  const broke = outage ? "The server was down for part of the round." : reconnected && "Reconnected during the round.";
  return [broke && mark("↻", broke), flags.length > 0 && mark("⚑", flags.join(" "))];
}

/** @param {Settings["standingsBy"]} standingsBy */
export function standingsRule(standingsBy) {
  return standingsBy === "time"
    ? "The lowest total time wins; a round not solved counts as its whole limit. On a tie, the most points do."
    : "The most points win. On a tie, the lower total time does.";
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
  return table("Standings", ["Total time", "Points"], rows, standingsRule(standingsBy));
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
    el("th", { scope: "col" }, el("span", { class: "unseen" }, "Place")),
    el("th", { scope: "col", class: "text" }, "Racer"),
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
  return el("ol", { class: "podium", "aria-label": "Podium" }, ...steps);
}
