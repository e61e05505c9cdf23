// After a round: its results, the running score, and the podium at the end of a plan.

import { page, siteUrl, soloPath } from "../page.js";
import { styleOf } from "../puzzle/scramble.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { isVoided, roundName, voidedText, voidedTitle } from "../ui/rounds.js";
import { hasSolved, overallMedallists } from "../ui/scores.js";
import { matchTable, podium, resultsTable, standingsTable } from "../ui/tables.js";
import { t } from "../words.js";
import { openName } from "./briefing.js";
import { againstLastTry, deedText } from "./deeds.js";
import { challengerOf, duelOf } from "./duel.js";
import { matchHasEnded } from "./match-news.js";
import { shownPlace, shownStanding } from "./places.js";
import { isPupil } from "./state.js";
import { lastTry, ownResult } from "./tries.js";
import { outcomeText } from "./verdict.js";

/** @import { State } from "./state.js" */

/** A long table shows this many leaders, and the reader's own row. */
const TOP_ROWS = 10;

/** @param {State} state @param {RoomInfo} info */
export function drawResults(state, info) {
  const { room, par } = state;
  const voided = isVoided(info);
  const pupil = isPupil(state);
  const plain = isPlain(state);
  const placed = room.results.map((result) => ({ ...result, place: shownPlace(state, result.racer) }));
  const listed = placed.filter(({ place, racer, solved }) => !pupil || place || (racer === room.you && solved));
  const results = shortened(listed, (result) => result.racer === room.you);
  setText(byId("results-title"), title(state, info));
  setText(byId("results-note"), outcomeText(state, info));
  drawBanner(byId("deed"), voided ? null : (duelOf(room) ?? ownDeed(state, info)));
  byId("challenge").hidden = !mayChallenge(state, info);
  byId("results-table").hidden = results.length === 0;
  refill(byId("results-table"), [results, par, voided, room.you, plain], () => [
    resultsTable(results, { you: room.you, par: par.moves, parComing: par.coming, voided, others: room.results, plain }),
    results.length < listed.length && el("p", { class: "soft small" }, t("room.results.shortened")),
  ]);
  const leaders = info.final && !info.match ? overallMedallists(room.standings().filter((racer) => shownStanding(state, racer)), info.settings.standingsBy) : [];
  byId("podium").hidden = leaders.length === 0;
  refill(byId("podium"), leaders, () => [podium(leaders, room.racers.values()), el("h3", { class: "last-round" }, t("room.results.lastRound"))]);
  refill(byId("results-links"), [info.round, info.settings.shareReplays, pupil, info.final], () => links(info, pupil));
  byId("detail").hidden = !pupil || results.length === 0;
  setText(byId("detail"), t(plain ? "room.results.moreDetail" : "room.results.lessDetail"));
}

/** @param {State} state */
function isPlain(state) {
  return isPupil(state) && !state.choices.detail;
}

/** What a pupil did, and whether it beat the last try. @param {State} state @param {RoomInfo} info */
function ownDeed(state, info) {
  const result = isPupil(state) && ownResult(state);
  if (!result || !info.race) return null;
  const { text, beaten } = againstLastTry(result, lastTry(state), info.race.winBy);
  return { text: deedText(result, state), detail: text, won: beaten };
}

/** @param {HTMLElement} banner with two paragraphs @param {{text: string, detail: string, won: boolean} | null} news */
export function drawBanner(banner, news) {
  banner.hidden = !news;
  banner.classList.toggle("beaten", Boolean(news?.won));
  setText(banner.children[0], news?.text ?? "");
  setText(banner.children[1], news?.detail ?? "");
}

/** @param {State} state @param {RoomInfo} info */
function mayChallenge(state, { settings }) {
  const result = ownResult(state);
  return Boolean(result?.solved && (settings.kind === "friends" || settings.shareReplays));
}

/** @param {State} state @param {RoomInfo} info */
export function drawStandings(state, info) {
  const { room } = state;
  const { standingsBy, teams, goal } = info.settings;
  const plain = isPlain(state);
  const shown = shortened(listedStandings(state), (racer) => racer.id === room.you);
  setText(byId("standings-title"), (info.match ? matchHasEnded(info) : info.final) ? t("standings.final") : t("room.results.runningScore"));
  const options = { you: room.you, plain, note: voidedText(info), others: room.racers.values() };
  const byMatch = Boolean(info.match?.rounds) && !info.teams;
  refill(byId("standings-table"), [shown, standingsBy, teams, goal, room.you, info.voided, plain, info.match], () => [byMatch ? matchTable(shown, info, options) : standingsTable(shown, info.settings, options)]);
}

/** A pupil gets the leaders, and an own row once that has points. @param {State} state */
export function listedStandings(state) {
  const { room } = state;
  return room
    .standings()
    .map((racer) => ({ id: racer.id, name: racer.name, bot: racer.bot, points: racer.points, totalMs: racer.totalMs, wins: racer.wins, times: racer.times, averageMs: racer.averageMs, standing: shownStanding(state, racer) }))
    .filter((racer) => racer.standing || (racer.id === room.you && hasSolved(racer)));
}

/** @template T @param {T[]} rows @param {(row: T) => boolean} isOwn */
export function shortened(rows, isOwn) {
  return rows.length <= TOP_ROWS + 2 ? rows : rows.filter((row, i) => i < TOP_ROWS || isOwn(row));
}

/** @param {State} state @param {RoomInfo} info */
function title(state, info) {
  const { me } = state.room;
  if (isVoided(info)) return voidedTitle(info);
  const standing = info.final && !info.match && me && hasSolved(me) && shownStanding(state, me);
  if (standing) return standing === 1 ? t("room.results.champion") : t("room.results.overall", { count: standing });
  if (!info.race?.open) return roundName(info);
  return t("room.open.final", { round: openName(info, challengerOf(info, state.room.racers.values()), me?.id) });
}

/** They open in a new tab, so that the racer keeps the seat. @param {RoomInfo} info @param {boolean} pupil */
function links({ round, race, settings, final }, pupil) {
  /** @param {string} path @param {string} text */
  const link = (path, text) => el("a", { class: "button small", href: siteUrl(path), target: "_blank" }, text);
  const shared = settings.kind === "friends" || Boolean(settings.shareReplays);
  // A teacher may have chosen the seed for the next class too. No countdown reaches a pupil in another tab.
  // No seed gives the board of a challenge that came from a head start.
  const mayTry = Boolean(race?.seed) && (shared || !race?.chosenSeed) && (!pupil || Boolean(final));
  return [
    shared && link(`r/${page.code}/replay/${round}#beside-room`, t("results.replay")),
    mayTry && race && link(soloPath(race, styleOf(race.scramble ?? [], race.seed ?? "", race)), t(race.rush ? "room.results.tryRushAgain" : "room.results.tryAgain")),
  ];
}
