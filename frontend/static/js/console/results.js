// The results card: keeps the host's report fresh, shows one sheet of it, and prints them all.

import { fetchPar } from "../net/api.js";
import { page } from "../page.js";
import { byId, el, fill, refill } from "../ui/dom.js";
import { roundIsOn } from "../ui/rounds.js";
import { download } from "./download.js";
import { hostRequest, room } from "./session.js";
import { overallSheet, roundSheet } from "./sheets.js";

const RETRY_MS = 3000;
const SETTLE_MS = 100;

/** @type {RoomReport | null} */
let report = null;
/** What the report was last fetched for, and how many reports have come. */
const freshness = { key: "", fetching: false, version: 0 };
/** The round on show, or 0 for the standings. */
let shown = 0;
/** @type {Map<number, number | undefined>} */
const pars = new Map();
let redraw = () => {};

/** @param {() => void} onChange */
export function setUpResults(onChange) {
  redraw = onChange;
  /** @param {string} text @param {() => unknown} onclick */
  const button = (text, onclick) => el("button", { class: "button small", onclick }, text);
  fill(
    byId("downloads"),
    button("Spreadsheet", () => download("xlsx")),
    button("CSV", () => download("csv")),
    button("JSON", () => download("json")),
    button("Print", () => print()),
  );
  byId("sheet-tabs").addEventListener("change", ({ target }) => {
    shown = Number(/** @type {HTMLInputElement} */ (target).value);
    redraw();
  });
  addEventListener("beforeprint", fillPrintout);
  addEventListener("afterprint", () => fill(byId("printout")));
}

/** @param {RoomInfo} info */
export function drawResults(info) {
  refresh(info);
  const known = report;
  byId("results").hidden = !known?.rounds.length;
  if (!known?.rounds.length) return;
  const tabs = known.rounds.map(({ round, voided, results }) => ({ round, voided, flagged: results.some((result) => result.flags?.length) }));
  refill(byId("sheet-tabs"), tabs, () => [
    tab(0, "Overall"),
    ...tabs.map(({ round, voided, flagged }) => tab(round, `Round ${round}${voided ? " (void)" : flagged ? " ⚑" : ""}`)),
  ]);
  const round = known.rounds.find(({ round }) => round === shown);
  if (round && !pars.has(shown)) findPar(shown);
  refill(byId("sheet"), [freshness.version, shown, pars.get(shown)], () => (round ? roundSheet(round, pars.get(shown)) : overallSheet(known)));
}

/** @param {number} round @param {string} text */
function tab(round, text) {
  return el("label", {}, el("input", { type: "radio", name: "sheet", value: round, checked: round === shown }), text);
}

/** @param {number} round */
async function findPar(round) {
  pars.set(round, undefined);
  pars.set(round, (await fetchPar(page.code, round))?.moves);
  redraw();
}

/** Fetches the report if anything that it holds may have changed, one request at a time. @param {RoomInfo} info */
async function refresh(info) {
  const { round, voided, settings, host } = info;
  const finished = round - Number(roundIsOn(info));
  if (finished === 0 || freshness.fetching) return;
  const key = JSON.stringify([finished, voided, settings.standingsBy, host?.roster, [...room.racers.values()].map(({ name }) => name)]);
  if (key === freshness.key) return;
  freshness.fetching = true;
  const fetched = await hostRequest("/results").then((response) => response.json()).catch(() => null);
  if (fetched) {
    report = fetched;
    Object.assign(freshness, { key, version: freshness.version + 1 });
    redraw();
  }
  await new Promise((resolve) => setTimeout(resolve, fetched ? SETTLE_MS : RETRY_MS));
  freshness.fetching = false;
  redraw();
}

function fillPrintout() {
  if (!report?.rounds.length || !room.host) return;
  const day = new Date(report.rounds[0].startedAt).toLocaleDateString(undefined, { dateStyle: "long" });
  fill(
    byId("printout"),
    el("h1", {}, `Room ${page.code}, ${day}`),
    el("section", {}, el("h2", {}, "Overall"), ...overallSheet(report)),
    ...report.rounds.map((round) => el("section", {}, el("h2", {}, `Round ${round.round}`), ...roundSheet(round, pars.get(round.round)))),
  );
}
