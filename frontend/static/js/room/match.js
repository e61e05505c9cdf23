// The room's match on the screen: a strip that is always there, and between rounds the teams or the bracket.

import { isMirrored } from "../bidi.js";
import { siteUrl } from "../page.js";
import { nameTag } from "../ui/badges.js";
import { bracketView } from "../ui/bracket.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { formatOf } from "../ui/match-formats.js";
import { fiveTimes, winDots } from "../ui/match-scores.js";
import { toast } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { TeamBars, formatTeamScore, teamBadge, teamEmblem, teamName } from "../ui/teams.js";
import { list, t, tNodes } from "../words.js";
import { matchNews } from "./match-news.js";

/** @import { RoomState } from "../net/room-state.js" */
/** @import { State } from "./state.js" */

/** The strip has the wins of the reader, and of this many others. */
const MOST_RIVALS = 3;

export class MatchView {
  #bars = new TeamBars();
  #team = { racer: 0, team: 0 };
  /** @type {Set<string>} */
  #sheets = new Set();

  constructor() {
    byId("team-bars").append(this.#bars.element);
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    const on = roundIsOn(info);
    const news = matchNews(state, info);
    const strip = byId("match");
    strip.hidden = !news;
    strip.classList.toggle("ended", Boolean(news?.ended));
    strip.classList.toggle("won", Boolean(news?.won));
    // A goal's count changes too often to be read out.
    byId("match-title").setAttribute("aria-live", on && info.race?.goal ? "off" : "polite");
    setText(byId("match-title"), news?.title ?? "");
    setText(byId("match-text"), news?.text ?? "");
    byId("match-meter").hidden = news?.progress === undefined;
    byId("match-meter").style.setProperty("--progress", (news?.progress ?? 0).toFixed(2));
    drawScores(room, info);
    this.#tellOfMove(room);
    byId("teams").hidden = on || !info.teams;
    if (!on && info.teams) this.#drawTeams(room, info);
    const bracket = info.match?.bracket;
    byId("bracket").hidden = on || !bracket;
    if (!on && bracket) drawBracket(room, bracket);
    if (news || info.match) this.#needSheet("room-match");
    if (room.host) this.#needSheet("format-cards");
  }

  /** Styles that few need stay out of the page's first load. @param {string} name */
  #needSheet(name) {
    if (this.#sheets.has(name)) return;
    this.#sheets.add(name);
    const onerror = () => this.#sheets.delete(name);
    document.head.append(el("link", { rel: "stylesheet", href: siteUrl(`static/css/${name}.css`), onload: scrollBracket, onerror }));
  }

  /** @param {RoomState} room */
  #tellOfMove({ you, me }) {
    const team = me?.team ?? 0;
    if (team && this.#team.team && this.#team.racer === you && this.#team.team !== team) toast(t("room.match.moved", { team: teamName(team) }));
    this.#team = { racer: you, team };
  }

  /** @param {RoomState} room @param {RoomInfo} info */
  #drawTeams({ teams, me, racers, host }, { match, settings }) {
    byId("team-bars").hidden = !match?.rounds;
    this.#bars.draw(teams, { mine: me?.team, gains: true });
    byId("change-teams").hidden = !host;
    // A class has too many names for a phone.
    const listed = teams.filter(({ team }) => team === me?.team || settings.kind === "friends").sort((a, b) => a.team - b.team);
    const rows = listed.map(({ team, members }) => {
      const names = [...racers.values()].filter((racer) => racer.team === team).map(({ name }) => isolate(name));
      if (members > names.length) names.push(t("round.waiting.more", { count: members - names.length }));
      return { team, names: list(names) || t("room.match.emptyTeam") };
    });
    refill(byId("team-lists"), rows, () => rows.map(({ team, names }) => el("li", {}, teamBadge(team), " ", names)));
  }
}

/** @param {RoomState} room @param {RoomInfo} info */
function drawScores(room, info) {
  const { me, teams } = room;
  const format = formatOf(info.settings);
  const needed = info.settings.firstTo ?? 0;
  const scores = byId("match-scores");
  scores.dataset.format = format;
  if (!me || !info.match) return refill(scores, null, () => []);
  if (format === "teams") {
    // They keep their order, so that nothing moves beside the board.
    const live = roundIsOn(info) ? [...teams].sort((a, b) => a.team - b.team) : [];
    return refill(scores, [me.team, live], () => [
      me.team ? el("b", { id: "own-team" }, ...tNodes("room.match.yourTeam", { team: teamBadge(me.team) })) : null,
      ...live.map(({ team, score }) => el("span", { class: team === me.team && "mine" }, teamEmblem(team), formatTeamScore(score))),
    ]);
  }
  if (format === "ao5") return refill(scores, [format, me.times], () => fiveTimes(me.times ?? []));
  const others = [...room.racers.values()].filter((racer) => racer !== me && (racer.wins || (room.racerCount <= MOST_RIVALS + 1 && info.settings.kind === "friends"))).sort((a, b) => (b.wins ?? 0) - (a.wins ?? 0));
  const shown = format === "firstTo" ? [me, ...others.slice(0, MOST_RIVALS)].map(({ name, wins = 0 }) => ({ name, wins })) : [];
  refill(scores, [shown, needed], () => shown.map(({ name, wins }, i) => el("span", { class: i === 0 && "mine" }, nameTag({ name }), winDots(wins, needed))));
}

/** @param {RoomState} room @param {Bracket} bracket */
function drawBracket({ you }, bracket) {
  const holder = byId("bracket-view");
  const before = holder.firstElementChild;
  refill(holder, [bracket, you], () => [bracketView(bracket, { highlight: you })]);
  if (holder.firstElementChild !== before) scrollBracket();
}

/** To the reader's own duel of the present stage, or else to its first. */
function scrollBracket() {
  const view = byId("bracket-view").firstElementChild;
  const duel = view?.querySelector(".present .mine") ?? view?.querySelector(".present .bracket-duel");
  if (!view || !duel) return;
  const [target, frame] = [duel.getBoundingClientRect(), view.getBoundingClientRect()];
  const across = isMirrored() ? target.left - frame.left - 12 : target.right - frame.right + 12;
  view.scrollBy(across, target.top - frame.top - frame.height / 2);
}
