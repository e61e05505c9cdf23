// The results card: shows one sheet of the host's report, and prints them all.

import { page } from "../page.js";
import { byId, el, fill, refill, setText } from "../ui/dom.js";
import { formatDate, t } from "../words.js";
import { download } from "./download.js";
import { missingText, overallSheet, roundSheet } from "./sheets.js";
import { isHosting } from "./state.js";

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
  setText(byId("missing"), missingText(report));
  byId("results").hidden = !hasRounds(report);
  if (!report || !hasRounds(report)) return;
  const tabs = [{ round: 0, text: t("console.results.overall") }, ...report.rounds.map((round) => ({ round: round.round, text: tabText(round) }))];
  refill(byId("sheet-tabs"), tabs, () =>
    tabs.map(({ round, text }) => el("label", {}, el("input", { type: "radio", name: "sheet", value: round, checked: round === sheet }), text)),
  );
  const round = report.rounds.find(({ round }) => round === sheet);
  refill(byId("sheet"), [reportKey, sheet, pars.get(sheet)], () => (round ? roundSheet(state, round) : overallSheet(report)));
}

/** @param {RoomReport | null} report */
function hasRounds(report) {
  return Boolean(report?.rounds.length || report?.missing?.length);
}

/** @param {RoundReport} round */
function tabText({ round, voided, results }) {
  if (voided) return t("console.results.voidRound", { round });
  return t(results.some(({ flags }) => flags?.length) ? "console.results.flaggedRound" : "round.name", { round });
}

/** @param {State} state */
function drawPrintout(state) {
  const { report } = state;
  if (!report || !hasRounds(report) || !isHosting(state)) return;
  document.body.classList.add("printing");
  const date = formatDate(report.rounds[0]?.startedAt ?? Date.now(), { dateStyle: "long" });
  fill(
    byId("printout"),
    el("h1", {}, t("console.results.printTitle", { code: page.code, date })),
    el("section", {}, el("h2", {}, t("console.results.overall")), el("p", { class: "notice" }, missingText(report)), ...overallSheet(report)),
    ...report.rounds.map((round) => el("section", {}, el("h2", {}, t("round.name", { round: round.round })), ...roundSheet(state, round))),
  );
}
