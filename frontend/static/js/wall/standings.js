// Between rounds: each racer's standing, with its result, in pages.
// A classroom ranks only its leaders. Its other solvers follow by name, without a place or a time.

import { isMirrored } from "../bidi.js";
import { stageReached } from "../ui/bracket.js";
import { byId, onClicks, setText } from "../ui/dom.js";
import { formatTime, ordinal } from "../ui/format.js";
import { leadersOf, leadingResults } from "../ui/leaders.js";
import { hasEnded } from "../ui/match-formats.js";
import { isVoided, voidedText } from "../ui/rounds.js";
import { hasSolved, helpText, resultScore, standingScore } from "../ui/scores.js";
import { standingsRule } from "../ui/tables.js";
import { facts, sentences, t } from "../words.js";
import { Leaderboard } from "./leaderboard.js";
import { rankingFormat } from "./match.js";
import { allResults, allStandings } from "./state.js";

/** @import { Row } from "./leaderboard.js" */
/** @import { Loop, State } from "./state.js" */

const RULES = { firstTo: "standings.byWins", ao5: "wall.match.rule.ao5" };

export class Standings {
  #list = new Leaderboard(byId("standings"));

  /** @param {Loop} loop */
  constructor(loop) {
    /** @param {number} by */
    const turn = (by) => loop.dispatch({ type: "turn", by });
    onClicks({ "page-previous": () => turn(-1), "page-next": () => turn(1), "page-pause": () => loop.dispatch({ type: "pause" }) });
    // A key does what the button that points its way does.
    const onward = isMirrored() ? "ArrowLeft" : "ArrowRight";
    addEventListener("keydown", ({ key, altKey, target }) => {
      const taken = altKey || (target instanceof Element && target.closest("dialog, .bracket"));
      if (!taken && !byId("results").hidden && (key === "ArrowLeft" || key === "ArrowRight")) turn(key === onward ? 1 : -1);
    });
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const standings = allStandings(state);
    const format = rankingFormat(info);
    const rows = rowsOf(info, standings ?? [], allResults(state) ?? []);
    // With no solve at all, the only order would be that of joining.
    byId("overall").hidden = standings !== null && format !== "knockout" && !standings.some(hasSolved);
    const classTitle = rows.some(({ place }) => !place) ? "wall.pages.leadersAndSolvers" : "standings.leaders";
    setText(byId("standings-title"), t(info.settings.kind === "classroom" ? classTitle : hasEnded(info) ? "standings.final" : "standings.title"));
    // A rush counts its whole limit for everyone, so after rushes alone the total time breaks no tie.
    const timed = !info.race?.rush || new Set(standings?.map(({ totalMs }) => totalMs)).size > 1;
    const rule = format ? format !== "knockout" && t(format === "ao5" && !hasEnded(info) ? "standings.bySolves" : RULES[format]) : standingsRule(info.settings, timed);
    setText(byId("standings-rule"), sentences(rule, voidedText(info)));

    byId("standings").classList.toggle("averaged", format === "ao5");
    byId("standings").classList.toggle("helped", format !== "ao5" && rows.some(({ details = [] }) => details.length > 1));
    const { page, pages } = this.#list.draw(rows, state.paging.page);
    byId("pager").hidden = pages < 2;
    setText(byId("page-number"), t("wall.pages.of", { page: page + 1, pages }));
    byId("page-pause").setAttribute("aria-pressed", String(state.paging.paused));
  }
}

/** Those who may be shown with their standings. @param {RoomInfo} info @param {Racer[]} standings */
export function rankedStandings(info, standings) {
  if (info.settings.kind !== "classroom") return standings;
  // A duel can be won without a solve.
  if (rankingFormat(info) === "knockout") return leadersOf(standings.map((racer) => ({ ...racer, place: racer.standing ?? 0 })), standings.length);
  // Whoever has neither scored nor stayed does not count as someone to be ahead of.
  const field = standings.filter((racer) => racer.connected || hasSolved(racer)).length;
  return leadersOf(standings.filter(hasSolved).map((racer) => ({ ...racer, place: racer.standing ?? 0 })), field);
}

/** What a racer's standing rests on. @param {Racer} racer @param {RoomInfo} info */
export function matchScore(racer, info) {
  const { match, champion, settings } = info;
  switch (rankingFormat(info)) {
    case "firstTo":
      return racer.wins || settings.kind !== "classroom" ? t("match.wins", { count: racer.wins ?? 0 }) : "";
    case "ao5":
      return racer.averageMs ? formatTime(racer.averageMs) : match?.over ? t("wall.match.noAverage") : "";
    case "knockout":
      return match?.bracket ? stageReached(match.bracket, racer.id, champion) : "";
    default:
      return standingScore(racer, settings.standingsBy);
  }
}

/** @param {RoomInfo} info @param {Racer[]} standings @param {Result[]} all the round's results @returns {Row[]} */
function rowsOf(info, standings, all) {
  const format = rankingFormat(info);
  const classroom = info.settings.kind === "classroom";
  const results = isVoided(info) ? [] : all.filter(({ banned }) => !banned);
  const byRacer = new Map(results.map((result) => [result.racer, result]));
  const told = new Set(classroom ? leadingResults(all) : all);
  /** @param {Result} [result] */
  const details = (result) => {
    const score = result && told.has(result) && resultScore(result, info.race?.winBy ?? "time");
    const words = score ? facts(result.solved && ordinal(result.place), score) : result?.solved && t("verdict.solved");
    return words ? [t("wall.pages.result", { result: words }), score ? helpText(result) : ""].filter(Boolean) : [];
  };
  const ranked = rankedStandings(info, standings).map((racer) => ({
    racer,
    place: racer.standing ?? 0,
    medal: format === "knockout" ? Boolean(info.match?.over) : hasSolved(racer),
    score: matchScore(racer, info),
    details: details(byRacer.get(racer.id)),
    times: format === "ao5" ? racer.times : undefined,
  }));
  const listed = new Set(ranked.map(({ racer }) => racer.id));
  const others = results.filter((result) => !listed.has(result.racer) && (result.solved || !classroom)).sort((a, b) => a.name.localeCompare(b.name));
  return [...ranked, ...others.map((result) => ({ racer: { ...result, id: result.racer }, place: 0, medal: false, score: "", details: details(result) }))];
}
