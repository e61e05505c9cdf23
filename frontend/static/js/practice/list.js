// The table of attempts, newest first.

import { siteUrl } from "../page.js";
import { RUSH_SECONDS } from "../records.js";
import { el } from "../ui/dom.js";
import { formatTime, formatTps } from "../ui/format.js";
import { t } from "../words.js";
import { replayPath } from "./solves.js";
import { dateText, remarks, scoreText } from "./texts.js";

/** @import { History, Row } from "./history.js" */

/** @param {History} history */
export function solvesTable(history) {
  /** @param {string} text @param {string} [looks] */
  const heading = (text, looks) => el("th", { scope: "col", class: looks }, text);
  const head = el(
    "tr",
    {},
    heading(t("practice.list.solve"), "text"),
    heading(t(history.kind.rush ? "results.boards" : "gauge.time")),
    heading(t("gauge.moves")),
    heading(t("gauge.tps")),
    heading(t("practice.ao5"), "average"),
    heading(t("practice.ao12"), "average"),
    el("th", { scope: "col" }, el("span", { class: "unseen" }, t("results.replay"))),
  );
  const rows = history.rows.map((row) => tableRow(row, history)).reverse();
  return el("table", { class: "table", "aria-labelledby": "list-title" }, el("thead", {}, head), el("tbody", {}, ...rows));
}

/** @param {Row} row @param {History} history */
function tableRow(row, { kind, best }) {
  const { solve, number } = row;
  const { moves, ms = 0, boards = 0, unfinished } = solve;
  /** @param {"single" | "ao5" | "ao12"} name */
  const isBest = (name) => row[name] !== undefined && row[name] === best[name];
  /** @param {string} text @param {boolean} starred */
  const score = (text, starred) => (starred ? el("mark", { title: t("practice.best") }, text) : text);
  /** @param {"ao5" | "ao12"} name */
  const average = (name) => el("td", { class: "average" }, row[name] === Infinity ? el("small", {}, t("score.unfinished")) : score(scoreText(kind, row[name], true), isBest(name)));
  const outcome = unfinished ? el("small", { class: "unfinished" }, t("score.unfinished")) : el("b", {}, score(kind.rush ? String(boards) : formatTime(ms), isBest("single")));
  const notes = [remarks(solve), row.single === undefined && t("practice.list.uncounted")].map((note) => note !== "" && note && el("small", { class: "under" }, note));
  const label = t("practice.list.watch", { number });
  return el(
    "tr",
    { class: row.single === undefined && "soft" },
    el("th", { scope: "row", class: "text" }, el("span", { class: "number" }, number), " ", el("small", {}, dateText(solve))),
    el("td", {}, outcome, ...notes),
    el("td", {}, moves ?? "–"),
    // A rush's time is that of its last solve, and its moves go on after that.
    el("td", {}, moves && !unfinished ? formatTps(moves, kind.rush ? RUSH_SECONDS * 1000 : ms) : "–"),
    average("ao5"),
    average("ao12"),
    el("td", {}, solve.letters ? el("a", { class: "button small watch", href: siteUrl(replayPath(solve)), "aria-label": label, title: label }) : null),
  );
}
