// After a round: its results, the running score, and the podium at the end of a plan.

import { page, siteUrl, soloPath } from "../page.js";
import { styleOf } from "../puzzle/scramble.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { isVoided, roundName, voidedText } from "../ui/rounds.js";
import { hasSolved, overallMedallists } from "../ui/scores.js";
import { podium, resultsTable, standingsTable } from "../ui/tables.js";
import { t } from "../words.js";
import { outcomeText } from "./verdict.js";

/** @import { State } from "./state.js" */

/** A long table shows this many leaders, and the reader's own row. */
const TOP_ROWS = 10;

/** @param {State} state @param {RoomInfo} info */
export function drawResults(state, info) {
  const { room, par } = state;
  const voided = isVoided(info);
  const results = shortened(room.results, (result) => result.racer === room.you);
  setText(byId("results-title"), title(info, room.me));
  setText(byId("results-note"), outcomeText(state, info));
  refill(byId("results-table"), [results, par, voided, room.you], () => [
    resultsTable(results, { you: room.you, par: par.moves, parComing: par.coming, voided, others: room.results }),
    results.length < room.results.length && el("p", { class: "soft small" }, t("room.results.shortened")),
  ]);
  const leaders = info.final ? overallMedallists(room.standings(), info.settings.standingsBy) : [];
  byId("podium").hidden = leaders.length === 0;
  refill(byId("podium"), leaders, () => [podium(leaders, room.racers.values()), el("h3", { class: "last-round" }, t("room.results.lastRound"))]);
  refill(byId("results-links"), [info.round, info.settings.shareReplays], () => links(info));
}

/** @param {State} state @param {RoomInfo} info */
export function drawStandings({ room }, info) {
  const racers = shortened(room.standings(), (racer) => racer.id === room.you);
  const { standingsBy } = info.settings;
  setText(byId("standings-title"), info.final ? t("standings.final") : t("room.results.runningScore"));
  const shown = racers.map(({ id, name, bot, points, totalMs, standing }) => ({ id, name, bot, points, totalMs, standing }));
  refill(byId("standings-table"), [shown, standingsBy, room.you, info.voided], () => [standingsTable(shown, { you: room.you, standingsBy, note: voidedText(info), others: room.racers.values() })]);
}

/** @template T @param {T[]} rows @param {(row: T) => boolean} isOwn */
function shortened(rows, isOwn) {
  return rows.length <= TOP_ROWS + 2 ? rows : rows.filter((row, i) => i < TOP_ROWS || isOwn(row));
}

/** @param {RoomInfo} info @param {Racer} [me] */
function title(info, me) {
  if (isVoided(info)) return t("round.voided", { round: info.round });
  const standing = info.final && me && hasSolved(me) && me.standing;
  if (standing) return standing === 1 ? t("room.results.champion") : t("room.results.overall", { count: standing });
  return roundName(info);
}

/** They open in a new tab, so that the racer keeps the seat and misses no round. @param {RoomInfo} info */
function links({ round, race, settings }) {
  /** @param {string} path @param {string} text */
  const link = (path, text) => el("a", { class: "button small", href: siteUrl(path), target: "_blank" }, text);
  const shared = settings.kind === "friends" || Boolean(settings.shareReplays);
  // A teacher may have chosen the seed for the next class too.
  const mayTry = shared || !race?.chosenSeed;
  return [
    shared && link(`r/${page.code}/replay/${round}`, t("results.replay")),
    mayTry && race && link(soloPath(race, styleOf(race.scramble ?? [], race.seed ?? "", race)), t("room.results.tryAgain")),
  ];
}
