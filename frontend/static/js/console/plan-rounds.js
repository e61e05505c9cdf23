// The rounds of a plan, as rows of fields to edit.

import { el, fill } from "../ui/dom.js";
import { secondsSelect, seedFrom, seedInput, select } from "../ui/fields.js";
import { formatSize, sizeKey } from "../ui/format.js";
import { depthChoices, levelName, sizeChoices } from "../ui/levels.js";
import { t } from "../words.js";

/** @import { Round } from "./plan.js" */

const MAX_ROUNDS = 50;
const LIMITS = [30, 60, 90, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200];
const RUSH = "rush";

export class RoundsEditor {
  #list = el("ol", { class: "plan plain-list" });
  #add = el("button", { class: "button small", type: "button" }, t("console.plan.add"));
  #begun;
  /** @type {RoundRow[]} */
  #rows;

  /**
   * Its element fires "input" after every change.
   * @param {Round[]} rounds @param {boolean[]} begun which can no longer change @param {boolean} grows whether rounds may be added
   */
  constructor(rounds, begun, grows) {
    this.#add.hidden = !grows;
    this.#begun = begun;
    this.#rows = rounds.map((round, i) => new RoundRow(round, Boolean(begun[i])));
    this.#add.addEventListener("click", () => this.#change([...this.#rows, new RoundRow({ ...this.rounds[this.#rows.length - 1], seed: "" }, false)]));
    const headings = ["", t("console.plan.board"), t("console.plan.kind"), t("settings.limit"), t("console.plan.seed")];
    const head = el("div", { class: "plan-head", "aria-hidden": "true" }, ...headings.map((text) => el("span", {}, text)));
    this.element = el("div", { class: "plan-editor" }, head, this.#list, this.#add);
    this.#draw();
  }

  get rounds() {
    return this.#rows.map((row) => row.round);
  }

  /** The fields whose choices may clash with another's. */
  get selects() {
    return this.#rows.flatMap((row) => [row.size, row.kind]);
  }

  /** @param {RoundRow[]} rows */
  #change(rows) {
    this.#rows = rows;
    this.#draw();
    this.#add.focus();
    this.element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #draw() {
    const items = this.#rows.map((row, i) => {
      // The server knows a plan's rounds by their positions, so none may go from before one that has begun.
      const removable = this.#rows.length > 1 && !this.#begun.includes(true, i);
      return row.item(i + 1, removable ? () => this.#change(this.#rows.filter((other) => other !== row)) : undefined);
    });
    fill(this.#list, ...items);
    this.#add.disabled = this.#rows.length >= MAX_ROUNDS;
  }
}

export class RoundRow {
  /** @param {Round} round @param {boolean} begun */
  constructor(round, begun) {
    this.size = select("", sizeKey(round), sizeChoices(round).map((size) => [sizeKey(size), formatSize(size)]));
    this.kind = kindSelect(round);
    this.limit = secondsSelect("", round.limitSeconds, LIMITS);
    this.seed = seedInput(round.seed, begun ? t("console.plan.seedPlayed") : t("console.plan.randomSeed"));
    this.size.disabled = this.kind.disabled = this.limit.disabled = this.seed.disabled = begun;
  }

  /** @returns {Round} */
  get round() {
    const [width, height] = this.size.value.split("×").map(Number);
    const rush = this.kind.value === RUSH;
    return { width, height, depth: rush ? 0 : Number(this.kind.value), rush, limitSeconds: Number(this.limit.value), seed: seedFrom(this.seed) };
  }

  /** Only for a round whose size, kind and limit are among the usual choices. */
  set round(round) {
    [this.size.value, this.kind.value, this.limit.value] = [sizeKey(round), round.rush ? RUSH : String(round.depth), String(round.limitSeconds)];
  }

  /** @param {number} round its number @param {() => void} [remove] */
  item(round, remove) {
    this.size.ariaLabel = t("console.plan.boardOf", { round });
    this.kind.ariaLabel = t("console.plan.kindOf", { round });
    this.limit.ariaLabel = t("console.plan.limitOf", { round });
    this.seed.ariaLabel = t("console.plan.seedOf", { round });
    const cross = remove && el("button", { class: "button quiet", type: "button", "aria-label": t("console.plan.remove", { round }), onclick: remove }, "×");
    return el("li", {}, el("span", { class: "place" }, round), this.size, this.kind, this.limit, this.seed, cross);
  }
}

/** @param {Round} round */
function kindSelect({ depth, rush }) {
  /** @type {[number, string][]} */
  const races = depthChoices(depth).map((each) => [each, t("console.plan.race", { level: levelName(each) })]);
  return select("", rush ? RUSH : depth, [[RUSH, t("level.rush")], ...races]);
}
