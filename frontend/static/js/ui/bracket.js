// A knockout's bracket: a column for each stage. Its looks are in css/bracket.css.

import { t } from "../words.js";
import { nameTag } from "./badges.js";
import { el } from "./dom.js";
import { NameFitter } from "./name-fitter.js";
import { seedName } from "./scores.js";

const LAST_STAGES = ["bracket.final", "bracket.semiFinals", "bracket.quarterFinals"];
/** @type {Record<string, string | undefined>} */
const DECIDED_BY = { nearer: "bracket.by.nearer", noShow: "bracket.by.noShow", seed: "bracket.by.seed", walkover: "bracket.by.walkover", bye: "bracket.by.bye" };

/** "Final", "Semi-finals" or "Last 16". @param {Bracket} bracket @param {number} [stage] the present one, if left out */
export function stageName(bracket, stage = bracket.stage) {
  const toCome = bracket.stages.length - 1 - stage;
  return LAST_STAGES[toCome] ? t(LAST_STAGES[toCome]) : t("bracket.last", { count: Math.min(bracket.seeds.length, 2 ** (toCome + 1)) });
}

/** "Champion", or the name of the last stage that a racer has come to, or "". @param {Bracket} bracket @param {number} racer @param {number} [champion] */
export function stageReached(bracket, racer, champion) {
  const stages = bracket.stages.filter((duels) => duels.some(({ racers }) => racers.includes(racer))).length;
  return racer === champion ? t("bracket.champion") : stages > 0 ? stageName(bracket, stages - 1) : "";
}

/** What decided a duel, in a few words about its winner. A solve goes without saying. @param {Duel} duel */
function decidedBy({ winner, by }) {
  const id = winner && by && DECIDED_BY[by];
  return id ? t(id) : "";
}

/** Whether anyone is known to be in a stage. @param {Duel[]} duels */
export function isReached(duels) {
  return duels.some(({ racers }) => racers.some(Boolean));
}

/**
 * Its size follows font-size. Where it has too little room, it scrolls.
 * @param {Bracket} bracket
 * @param {object} [looks]
 * @param {number} [looks.highlight] a racer whose way is marked
 * @param {number} [looks.from] the first stage that is shown
 * @param {boolean} [looks.squeezed] whether the stages that nobody has reached are narrow
 * @param {boolean} [looks.mirrored] whether the halves meet in the middle, which is half as high and twice as wide
 * @param {number} [looks.rows] in place of the tree, lists the duels of `from` alone, so many to a column
 */
export function bracketView(bracket, { highlight, from = 0, mirrored = false, squeezed = false, rows = 0 } = {}) {
  const { stages, seeds } = bracket;
  const scored = stages.flat().some(({ wins, winner }) => wins[0] + wins[1] > (winner ? 1 : 0));
  /** @param {number} stage @param {Duel[]} duels @param {boolean} [turned] */
  const column = (stage, duels, turned) => {
    const items = duels.map((duel) => el("li", {}, duelCard(bracket, duel, scored, highlight)));
    const name = stageName(bracket, stage);
    const classes = ["bracket-stage", squeezed && !isReached(stages[stage]) && "squeezed", turned && "turned", stage === bracket.stage && "present", stage === from && "first", stage === stages.length - 1 && "last"];
    const element = el("div", { class: classes.filter(Boolean).join(" ") }, el("p", { "aria-hidden": "true" }, name), el("ol", { class: "plain-list", "aria-label": name }, ...items));
    if (turned) element.style.order = String(stages.length - stage);
    return element;
  };
  const columns = stages.flatMap((duels, stage) => {
    if (stage < from || (rows && stage > from)) return [];
    const half = duels.length / 2;
    return mirrored && half >= 1 ? [column(stage, duels.slice(0, half)), column(stage, duels.slice(half), true)] : [column(stage, duels)];
  });
  const view = el("div", { class: rows ? "bracket listed" : mirrored ? "bracket mirrored" : "bracket", role: "group", tabindex: 0, "aria-label": t("bracket.title") }, ...columns);
  view.style.setProperty("--duels", String(rows || columns[0].lastElementChild?.children.length));
  new NameFitter(view).fit(seeds.map(({ name = "" }) => ({ name })));
  return view;
}

/** @param {Bracket} bracket @param {Duel} duel @param {boolean} scored whether duels take several rounds @param {number} [highlight] */
function duelCard(bracket, duel, scored, highlight) {
  const sides = duel.racers.slice(0, duel.by === "bye" ? 1 : 2).map((racer, side) => {
    if (!racer) return el("p", { class: "bracket-side" }, el("span", { class: "unseen" }, t("bracket.unknown")));
    const seed = bracket.seeds.findIndex((other) => other.racer === racer) + 1;
    const outcome = duel.winner && duel.by !== "bye" && (duel.winner === racer ? "won" : "lost");
    return el(
      "p",
      { class: ["bracket-side", outcome, racer === highlight && "mine"].filter(Boolean).join(" ") },
      el("small", { role: "img", "aria-label": t("bracket.seed", { seed }) }, seed),
      nameTag({ name: seedName(bracket, racer) }),
      scored && duel.wins[0] + duel.wins[1] > 0 && el("b", {}, duel.wins[side]),
      outcome === "won" && el("span", { class: scored ? "unseen" : "bracket-tick", role: "img", "aria-label": t("bracket.won") }, "✓"),
    );
  });
  const note = decidedBy(duel);
  return el("div", { class: duel.winner ? "bracket-duel decided" : "bracket-duel" }, ...sides, note ? el("small", { class: "bracket-note" }, note) : null);
}
