// After a round: its results, the running score, and the podium at the end of a plan.

import { fetchPar } from "../net/api.js";
import { page, siteUrl, soloPath } from "../page.js";
import { styleOf } from "../puzzle/scramble.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { ordinal, plural } from "../ui/format.js";
import { roundName } from "../ui/rounds.js";
import { standingScore } from "../ui/scores.js";
import { podium, resultsTable, standingsTable } from "../ui/tables.js";
import { room } from "./session.js";

/** A long table shows this many leaders, and the reader's own row. */
const TOP_ROWS = 10;

/** @type {{round: number, moves?: number}} */
let par = { round: 0 };

/** @param {RoomInfo} info @param {() => void} redraw called when par is known */
export function drawResults(info, redraw) {
  if (par.round !== info.round) findPar(info.round, redraw);
  const results = shortened(room.results, (result) => result.racer);
  setText(byId("results-title"), title(info));
  refill(byId("results-table"), [results, par, room.you], () => [
    resultsTable(results, { you: room.you, par: par.moves }),
    results.length < room.results.length && el("p", { class: "soft small" }, `${plural(room.results.length, "racer")} took part.`),
  ]);
  const leaders = info.final ? room.standings().slice(0, 3).map((racer) => podiumEntry(racer, info)) : [];
  byId("podium").hidden = leaders.length === 0;
  refill(byId("podium"), leaders, () => [podium(leaders), el("h3", { class: "last-round" }, "The last round")]);
  refill(byId("results-links"), [info.round, info.settings.shareReplays], () => links(info));
}

/** @param {RoomInfo} info */
export function drawStandings(info) {
  const racers = shortened(room.standings(), (racer) => racer.id);
  const { standingsBy } = info.settings;
  setText(byId("standings-title"), info.final ? "Final standings" : "Running score");
  const shown = racers.map(({ id, name, bot, points, totalMs, standing }) => ({ id, name, bot, points, totalMs, standing }));
  refill(byId("standings-table"), [shown, standingsBy, room.you], () => [standingsTable(shown, { you: room.you, standingsBy })]);
}

/** @template T @param {T[]} rows @param {(row: T) => number} racerOf */
function shortened(rows, racerOf) {
  return rows.length <= TOP_ROWS + 2 ? rows : rows.filter((row, i) => i < TOP_ROWS || racerOf(row) === room.you);
}

/** @param {number} round @param {() => void} redraw */
async function findPar(round, redraw) {
  par = { round };
  const found = await fetchPar(page.code, round, () => room.info?.round === round);
  if (par.round === round) par = { round, moves: found?.moves };
  redraw();
}

/** @param {RoomInfo} info */
function title(info) {
  const { round, voided, final } = info;
  const standing = room.me?.standing;
  if (voided?.includes(round)) return `Round ${round} does not count`;
  if (final && standing) return standing === 1 ? "You are the champion!" : `You came ${ordinal(standing)} overall`;
  return roundName(info);
}

/** @param {Racer} racer @param {RoomInfo} info */
function podiumEntry(racer, { settings }) {
  const { id, name, bot, standing = 0 } = racer;
  return { id, name, bot, place: standing, detail: standingScore(racer, settings.standingsBy) };
}

/** They open in a new tab, so that the racer keeps the seat and misses no round. @param {RoomInfo} info */
function links({ round, race, settings }) {
  /** @param {string} path @param {string} text */
  const link = (path, text) => el("a", { class: "button small", href: siteUrl(path), target: "_blank" }, text);
  return [
    (settings.kind === "friends" || Boolean(settings.shareReplays)) && link(`r/${page.code}/replay/${round}`, "Replay"),
    race && link(soloPath(race, styleOf(race.scramble ?? [], race.seed ?? "", race)), "Try this scramble again"),
  ];
}
