// How a team looks wherever it appears: a name, a colour and a shape. Its looks are in css/teams.css.

import { DECIMAL_SEPARATOR, t } from "../words.js";
import { placeTile } from "./badges.js";
import { el, outdateFills, refill, svg } from "./dom.js";
import { Items } from "./items.js";

/** From team 1 on. The shapes are a fox, a moon, waves, a flame, a honeycomb, a whale's tail, a panda and a frog. */
const TEAMS = [
  { id: "team.1", fringe: 8, shape: "M2 2l7 5h6l7-5v11l-10 10L2 13zM6 11l4 4v-3zM18 11l-4 4v-3z" },
  { id: "team.2", fringe: 4, shape: "M11 2a10 10 0 1 0 11 12A8.2 8.2 0 0 1 11 2z" },
  { id: "team.3", fringe: 7, shape: "M1 6q5.5-5 11 0t11 0v5q-5.5 5-11 0t-11 0zM1 15q5.5-5 11 0t11 0v5q-5.5 5-11 0t-11 0z" },
  { id: "team.4", fringe: 0, shape: "M12 0c1 6 9 8 9 15a9 8 0 0 1-18 0c0-3 1-5 3-7 0 2 1 4 3 4-1-5 0-9 3-12z" },
  { id: "team.5", fringe: 1, shape: "M12 1l10 5.5v11L12 23 2 17.5v-11zM12 8l-3.5 2v4l3.5 2 3.5-2v-4z" },
  { id: "team.6", fringe: 3, shape: "M1 3c4 3 9 1 11 6 2-5 7-3 11-6 0 7-3 10-8 11l2 8H7l2-8C4 13 1 10 1 3z" },
  { id: "team.7", fringe: 5, shape: "M9 5h6a4 4 0 1 1 6 4.5A10 9 0 1 1 3 9.5 4 4 0 1 1 9 5zM8 11a2 2.5 0 1 0 .01 0zM16 11a2 2.5 0 1 0 .01 0z" },
  { id: "team.8", fringe: 6, shape: "M2.5 10A4.5 4.5 0 1 1 11 8h2a4.5 4.5 0 1 1 8.5 2C27 16 20 21 12 21S-3 16 2.5 10zM5 14q7 8 14 0-7 3-14 0z" },
];
export const TEAMS_WON = { single: "team.won.single", pair: "team.won.pair", crowd: "team.won.crowd" };
export const TEAMS_LEAD = { single: "wall.teams.lead.single", pair: "wall.teams.lead.pair", crowd: "wall.teams.lead.crowd" };

/** @type {string[]} */
let roomsNames = [];

/** A view calls it as it reacts. A team has one name for the whole room, if the room has a language. @param {RoomInfo | null} info */
export function takeTeamNames(info) {
  const names = info?.teamNames ?? [];
  if (String(names) !== String(roomsNames)) outdateFills();
  roomsNames = names;
}

/** @param {number} team from 1 */
export function teamName(team) {
  return roomsNames[team - 1] ?? t(TEAMS[team - 1].id);
}

/** Those in first place, once any has scored. @param {Team[]} teams */
export function bestTeams(teams) {
  return teams.filter(({ place, score }) => place === 1 && score > 0).map(({ team }) => ({ team, name: teamName(team) }));
}

/** As a CSS value. It is a tile's colour, so `--tile-ink` can be read on it in light and dark. @param {number} team */
export function teamColour(team) {
  return `var(--fringe-${TEAMS[team - 1].fringe})`;
}

/** A tile with the team's shape. @param {number} team @param {boolean} [named] whether the team's name is beside it already */
export function teamEmblem(team, named = false) {
  const shape = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: TEAMS[team - 1].shape }));
  const label = named ? { "aria-hidden": "true" } : { role: "img", "aria-label": teamName(team), title: teamName(team) };
  const emblem = el("span", { class: "team-emblem", "data-team": team, ...label }, shape);
  emblem.style.setProperty("--team", teamColour(team));
  return emblem;
}

/** The emblem and the name, on the team's colour. @param {number} team */
export function teamBadge(team) {
  const badge = el("span", { class: "team-badge", "data-team": team }, teamEmblem(team, true), teamName(team));
  badge.style.setProperty("--team", teamColour(team));
  return badge;
}

/** "7", "7.5" or "7.25": all the decimals by which teams are ranked. @param {number} score */
export function formatTeamScore(score) {
  return String(Number(score.toFixed(2))).replace(".", DECIMAL_SEPARATOR);
}

/** A bar for each team, which grows with its score and glides to its place. Its size follows font-size. */
export class TeamBars {
  element = el("ol", { class: "team-bars plain-list", "aria-label": t("team.title") });
  #items = new Items(this.element);

  /**
   * @param {Team[]} teams best first
   * @param {{mine?: number, gains?: boolean, full?: number}} [looks] `mine` is the reader's team; `gains` shows what the latest round gave;
   *   `full` is the score of a full bar, if not the best
   */
  draw(teams, { mine, gains = false, full } = {}) {
    const best = Math.max(0, ...teams.map(({ score }) => score));
    this.#items.arrange(teams.map(({ team }) => team));
    this.element.style.setProperty("--teams", String(teams.length));
    teams.forEach(({ team, place, score, latest }, i) => {
      const item = this.#items.of(team);
      const gain = gains && latest > 0 && latest !== score && t("team.gain", { score: formatTeamScore(latest) });
      refill(item, [best > 0 && place, score, gain], () => [
        best > 0 && placeTile(place, score > 0),
        teamEmblem(team, true),
        el("span", { class: "team-name" }, teamName(team)),
        gain && el("small", {}, gain),
        el("b", {}, formatTeamScore(score)),
      ]);
      item.classList.toggle("mine", team === mine);
      item.style.setProperty("--row", String(i));
      item.style.setProperty("--team", teamColour(team));
      item.style.setProperty("--progress", (best && score / (full ?? best)).toFixed(3));
    });
  }
}
