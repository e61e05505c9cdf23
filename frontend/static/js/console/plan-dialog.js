// The dialog that changes the plan of rounds and the rules of winning.

import { el, fill } from "../ui/dom.js";
import { checkbox, field, secondsSelect, seedFrom, seedInput, select } from "../ui/fields.js";
import { formatSize } from "../ui/format.js";
import { ask } from "../ui/messages.js";
import { planStates } from "../ui/rounds.js";
import { standingsRule } from "../ui/tables.js";
import { sentences, t } from "../words.js";
import { planWithSeeds } from "./plan.js";
import { changeSettings } from "./session.js";
import { isHosting } from "./state.js";

/** @import { Round } from "./plan.js" */

const MAX_ROUNDS = 50;
const LIMITS = [30, 60, 90, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200];
const PAUSES = [0, 10, 20, 30, 60, 120, 300];
const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {import("./state.js").State} state */
export async function editPlan(state) {
  const { info } = state.room;
  if (!info) return;
  const { settings } = info;
  const planned = Boolean(settings.plan?.length);
  const { width, height, limitSeconds } = settings;
  const rounds = planned ? planWithSeeds(info) : [{ width, height, limitSeconds, seed: info.host?.seed ?? "" }];
  const begun = planStates(info).map((state) => state !== "coming");
  const content = [
    roundsEditor(rounds, begun),
    el("p", { class: "soft small" }, t("console.plan.seedHelp")),
    ...ruleFields(settings),
  ];
  // What the host typed is offered again if it could not be sent.
  for (let sent = false; !sent && isHosting(state); ) {
    const form = await ask({ title: t("console.plan.title"), action: t("dialog.save"), wide: true }, ...content);
    if (!form) return;
    const rules = /** @type {Partial<Settings>} */ ({
      ...Object.fromEntries(["winBy", "standingsBy", "style"].map((name) => [name, form.get(name)])),
      ...Object.fromEntries(["pauseSeconds", "finishSeconds"].map((name) => [name, Number(form.get(name))])),
      classic: form.has("classic"),
    });
    sent = changeSettings(state, { ...rules, ...(planned || rounds.length > 1 ? { plan: rounds, seed: "" } : rounds[0]) });
  }
}

/** Edits `rounds` in place. @param {Round[]} rounds @param {boolean[]} begun which can no longer change */
function roundsEditor(rounds, begun) {
  const list = el("ol", { class: "plan plain-list" });
  const add = el("button", { class: "button small", type: "button", onclick: () => change(rounds.length, 0, { ...rounds[rounds.length - 1], seed: "" }) }, t("console.plan.add"));
  // The server knows a plan's rounds by their positions, so none may go from before one that has begun.
  /** @param {number} i */
  const removable = (i) => rounds.length > 1 && !begun.includes(true, i);
  const draw = () => {
    fill(list, ...rounds.map((round, i) => roundRow(round, i + 1, Boolean(begun[i]), removable(i) ? () => change(i, 1) : undefined)));
    add.disabled = rounds.length >= MAX_ROUNDS;
  };
  /** @param {number} at @param {number} removed @param {Round[]} added */
  const change = (at, removed, ...added) => {
    rounds.splice(at, removed, ...added);
    draw();
    add.focus();
  };
  draw();
  const head = el("div", { class: "plan-head", "aria-hidden": "true" }, ...["", t("console.plan.board"), t("settings.limit"), t("console.plan.seed")].map((text) => el("span", {}, text)));
  return el("div", { class: "plan-editor" }, head, list, add);
}

/** @param {Round} round @param {number} number @param {boolean} begun @param {() => void} [remove] */
function roundRow(round, number, begun, remove) {
  const size = sizeSelect(round);
  const limit = secondsSelect("", round.limitSeconds, LIMITS);
  const seed = seedInput(round.seed, begun ? t("console.plan.seedPlayed") : undefined);
  size.ariaLabel = t("console.plan.boardOf", { round: number });
  limit.ariaLabel = t("console.plan.limitOf", { round: number });
  seed.ariaLabel = t("console.plan.seedOf", { round: number });
  size.disabled = limit.disabled = seed.disabled = begun;
  const oninput = () => {
    const [width, height] = size.value.split("×").map(Number);
    Object.assign(round, { width, height, limitSeconds: Number(limit.value), seed: seedFrom(seed) });
  };
  const cross = remove && el("button", { class: "button quiet", type: "button", "aria-label": t("console.plan.remove", { round: number }), onclick: remove }, "×");
  return el("li", { oninput }, el("span", { class: "place" }, number), size, limit, seed, cross);
}

/** @param {import("../puzzle/rules.js").Size} chosen */
function sizeSelect(chosen) {
  const sizes = SIDES.flatMap((width) => SIDES.map((height) => ({ width, height })));
  /** @param {string} label @param {boolean} square */
  const group = (label, square) => {
    const texts = sizes.filter(({ width, height }) => (width === height) === square).map(formatSize);
    return el("optgroup", { label }, ...texts.map((text) => el("option", { selected: text === formatSize(chosen) }, text)));
  };
  return el("select", {}, group(t("console.plan.square"), true), group(t("console.plan.otherShapes"), false));
}

/** @param {Settings} settings */
function ruleFields(settings) {
  const standingsBy = select("standingsBy", settings.standingsBy, [["points", t("console.plan.mostPoints")], ["time", t("console.plan.lowestTime")]]);
  const rule = el("p", { class: "soft small" });
  const explain = () => fill(rule, sentences(standingsRule(standingsBy.value === "time" ? "time" : "points"), t("standings.pointsRule")));
  standingsBy.addEventListener("change", explain);
  explain();
  const main = el(
    "div",
    { class: "fields" },
    field(t("console.plan.wonBy"), select("winBy", settings.winBy, [["time", t("settings.fastestTime")], ["moves", t("settings.fewestMoves")]])),
    field(t("console.plan.overallWinner"), standingsBy),
    field(t("console.plan.pause"), secondsSelect("pauseSeconds", settings.pauseSeconds ?? 0, PAUSES, t("console.plan.untilStarted"))),
  );
  const more = el(
    "details",
    {},
    el("summary", {}, t("console.plan.more")),
    el(
      "div",
      { class: "fields" },
      field(t("settings.scramble"), select("style", settings.style, [["uniform", t("settings.uniform")], ["swaps", t("settings.swaps")]])),
      field(t("settings.afterFirst"), secondsSelect("finishSeconds", settings.finishSeconds ?? 0, PAUSES, t("settings.waitForAll"))),
    ),
    checkbox("classic", settings.classic, t("settings.classic"), t("settings.classicHelp")),
  );
  return [main, rule, more];
}
