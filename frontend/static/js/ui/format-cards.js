// The pictured cards from which a host picks a format. Their looks are in css/format-cards.css.

import { sentences, t } from "../words.js";
import { el, fill, setText, svg } from "./dom.js";
import { field, select } from "./fields.js";
import { beginsAgain, endsByItself, formatChange, formatOf, hasOwnPlan, suggestedGoal } from "./match-formats.js";
import { roundIsOn } from "./rounds.js";

/** @import { Choice, Format } from "./match-formats.js" */

/** A picture is tiles, each x, y, width, height and fringe, over a line. @type {Record<Format, {name: string, help: string, rule: string, tiles: number[][], line?: string}>} */
const CARDS = {
  points: { name: "format.points.name", help: "format.points.help", rule: "format.points.rule", tiles: [[7, 14, 14, 16, 3], [23, 3, 14, 27, 1], [39, 20, 14, 10, 0]] },
  firstTo: { name: "format.firstTo.name", help: "format.firstTo.help", rule: "format.firstTo.rule", tiles: [[4, 3, 12, 12, 2], [18, 3, 12, 12, 2], [32, 3, 12, 12, 2], [4, 18, 12, 12, 5]], line: "M49 30V3l8 4.5-8 4.5M21 24h6m8 0h6" },
  knockout: { name: "format.knockout.name", help: "format.knockout.help", rule: "format.knockout.rule", tiles: [[7, 2, 12, 12, 0], [7, 19, 12, 12, 3], [38, 8, 16, 16, 1]], line: "M19 8h9v17h-9m9-8.5h10" },
  teams: { name: "format.teams.name", help: "format.teams.help", rule: "format.teams.rule", tiles: [[2, 17, 11, 11, 8], [14, 17, 11, 11, 8], [8, 5, 11, 11, 8], [35, 17, 11, 11, 4], [47, 17, 11, 11, 4], [41, 5, 11, 11, 4]], line: "M30 4v25" },
  together: { name: "format.together.name", help: "format.together.help", rule: "format.together.rule", tiles: [[2, 19, 10, 11, 0], [13, 19, 10, 11, 1], [24, 19, 10, 11, 2], [35, 19, 10, 11, 3], [7, 7, 10, 11, 4], [18, 7, 10, 11, 5], [29, 7, 10, 11, 6]], line: "M50 30V3l8 4.5-8 4.5" },
  ao5: { name: "format.ao5.name", help: "format.ao5.help", rule: "format.ao5.rule", tiles: [[14, 13, 10, 17, 7], [25, 10, 10, 20, 7], [36, 14, 10, 16, 7]], line: "M4 22l6 7m0-7l-6 7M50 4l6 7m0-7l-6 7" },
};
const FORMATS = /** @type {Format[]} */ (Object.keys(CARDS));

/** @param {Format} format */
export function formatPicture(format) {
  const { tiles, line } = CARDS[format];
  const shapes = tiles.map(([x, y, width, height, fringe]) => svg("rect", { x, y, width, height, rx: 3, fill: `var(--fringe-${fringe})` }));
  return svg("svg", { class: "format-art", viewBox: "0 0 60 32", "aria-hidden": "true" }, line && svg("path", { d: line }), ...shapes);
}

/** The name of a room's format, and how it is won. @param {Settings} settings */
export function describeFormat(settings) {
  const format = formatOf(settings);
  const count = countOf(settings);
  return { name: t(CARDS[format].name, { count }), rule: t(CARDS[format].rule, { count }) };
}

/** @param {Settings} settings */
function countOf({ teams, firstTo, goal }) {
  return teams || firstTo || goal || 1;
}

/** Its fields have no names but "format", so it can stand in any form. Its element fires "change". */
export class FormatCards {
  #info;
  #radios = FORMATS.map((value) => el("input", { type: "radio", name: "format", value }));
  #firstToName = el("b");
  #options = el("div", { class: "fields" });
  #rule = el("p");
  #notes = el("p", { class: "notice" });
  #rounds;
  /** @type {Partial<Record<Format, {label: string, control: HTMLInputElement | HTMLSelectElement}>>} */
  #counts;

  /** @param {RoomInfo} info @param {{racerCount: number, results: Result[]}} room for a goal to suggest */
  constructor(info, room) {
    const { settings } = info;
    const present = formatOf(settings);
    /** @param {Format} format @param {number} usual */
    const chosen = (format, usual) => (format === present ? countOf(settings) : usual);
    /** @param {number} value @param {number[]} usual */
    const numbers = (value, usual) => select("", value, [...new Set([...usual, value])].sort((a, b) => a - b).map((n) => [n, String(n)]));
    this.#info = info;
    this.#counts = {
      firstTo: { label: t("format.firstTo.option"), control: numbers(chosen("firstTo", 3), [2, 3, 4, 5, 7, 10]) },
      knockout: { label: t("format.knockout.option"), control: numbers(chosen("knockout", 1), [1, 2, 3]) },
      teams: { label: t("format.teams.option"), control: numbers(chosen("teams", 2), [2, 3, 4, 5, 6, 7, 8]) },
      together: { label: t("format.together.option"), control: el("input", { type: "number", min: 1, max: 100_000, required: true, value: chosen("together", suggestedGoal(info, room)) }) },
    };
    this.#rounds = numbers(settings.plan?.length || 3, [1, 3, 5, 10]);
    this.#radios[FORMATS.indexOf(present)].checked = true;
    const cards = FORMATS.map((format, i) =>
      el("label", { class: "format-card" }, this.#radios[i], formatPicture(format), format === "firstTo" ? this.#firstToName : el("b", {}, t(CARDS[format].name)), " ", el("small", {}, t(CARDS[format].help))),
    );
    const group = el("div", { class: "format-cards", role: "radiogroup", "aria-label": t("format.title"), onchange: () => this.#drawOptions() }, ...cards);
    const about = el("div", { class: "format-about", "aria-live": "polite" }, this.#rule, this.#notes);
    this.element = el("fieldset", { class: "format-choice", disabled: roundIsOn(info), oninput: () => this.#drawWords() }, group, this.#options, about);
    this.#drawOptions();
  }

  /** @returns {Choice} */
  get choice() {
    const format = FORMATS[this.#radios.findIndex(({ checked }) => checked)];
    return { format, count: Number(this.#counts[format]?.control.value ?? 0), rounds: Number(this.#rounds.value) };
  }

  /**
   * What to send, in order. While a round is on, the format stays as it is.
   * @param {RoomInfo} info as it is now @param {Partial<Settings>} [others] changed in the same form. They give way where they clash.
   * @returns {ClientMessage[]}
   */
  messages(info, others = {}) {
    if (this.element.disabled) return [{ type: "settings", settings: others }];
    const { change } = formatChange({ ...info, settings: { ...info.settings, ...others } }, this.choice);
    // A plan that has been played would leave the new format no round.
    const replays = info.final && !endsByItself(this.choice.format) && beginsAgain(info.settings, this.choice);
    return [{ type: "settings", settings: { ...others, ...change } }, ...(replays ? [{ type: "newMatch" }] : [])];
  }

  #drawOptions() {
    const { format } = this.choice;
    const count = this.#counts[format];
    fill(this.#options, count && field(count.label, count.control), format === "teams" && !hasOwnPlan(this.#info.settings) && field(t("format.teams.rounds"), this.#rounds));
    this.#drawWords();
  }

  #drawWords() {
    const { choice } = this;
    const { settings, match } = this.#info;
    const restart = Boolean(match?.rounds) && beginsAgain(settings, choice) && t(match?.over ? "format.note.clears" : "format.note.restarts");
    setText(this.#firstToName, t("format.firstTo.name", { count: this.#counts.firstTo?.control.value }));
    setText(this.#rule, t(CARDS[choice.format].rule, { count: choice.count }));
    setText(this.#notes, roundIsOn(this.#info) ? t("format.note.roundIsOn") : sentences(restart, formatChange(this.#info, choice).notes));
  }
}
