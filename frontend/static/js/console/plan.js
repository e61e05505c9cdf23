// The plan of rounds and the rules of winning: a summary, and the dialog that changes them.

import { byId, el, fill, refill } from "../ui/dom.js";
import { checkbox, field, secondsSelect, select } from "../ui/fields.js";
import { formatLimit, formatSize, plural } from "../ui/format.js";
import { ask } from "../ui/messages.js";
import { howToWin, nextRules, roundIsOn } from "../ui/rounds.js";
import { standingsRule } from "../ui/tables.js";
import { changeSettings, room } from "./session.js";

const MAX_ROUNDS = 50;
const LIMITS = [30, 60, 90, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200];
const PAUSES = [0, 10, 20, 30, 60, 120, 300];
const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

export const POINTS_RULE = "A solve earns 1 point, plus 1 for each other racer in the round who did not do better.";

/** @typedef {Required<PlannedRound>} Round */

/** @param {RoomInfo} info @returns {Round[]} */
export function planWithSeeds(info) {
  return (info.settings.plan ?? []).map((_, i) => {
    const { width, height, limitSeconds } = nextRules(info, i);
    return { width, height, limitSeconds, seed: info.host?.planSeeds?.[i] ?? "" };
  });
}

/** Seeds are left out: a console may be seen over a shoulder. @param {RoomInfo} info */
export function drawPlan(info) {
  const { settings } = info;
  const plan = planWithSeeds(info);
  const shapes = (plan.length > 0 ? plan : [settings]).map((round) => `${formatSize(round)} in ${formatLimit(round.limitSeconds)}`);
  const seeded = plan.filter(({ seed }) => seed).length + Number(Boolean(info.host?.seed));
  const lines = [
    `${plan.length > 0 ? plural(plan.length, "round") : "Each round"}: ${(new Set(shapes).size > 1 ? shapes : shapes.slice(0, 1)).join(", ")}`,
    [
      `${howToWin(settings)} a round.`,
      seeded > 0 && `${plural(seeded, "seed")} chosen.`,
      settings.pauseSeconds ? `Rounds follow on after ${formatLimit(settings.pauseSeconds)}.` : "You start each one.",
    ].filter(Boolean).join(" "),
    `Overall: ${standingsRule(settings.standingsBy).replace("The", "the")}`,
  ];
  refill(byId("plan-summary"), lines, () => lines.map((line) => el("p", {}, line)));
}

export async function editPlan() {
  const { info } = room;
  if (!info) return;
  const { settings } = info;
  const planned = Boolean(settings.plan?.length);
  const { width, height, limitSeconds } = settings;
  const rounds = planned ? planWithSeeds(info) : [{ width, height, limitSeconds, seed: info.host?.seed ?? "" }];
  const begun = planned ? (info.planDone ?? 0) + Number(roundIsOn(info)) : 0;
  const content = [
    roundsEditor(rounds, begun),
    el("p", { class: "soft small" }, "The same seed and size always give the same board, so two classes can race it. Only you see a seed before its round."),
    ...ruleFields(settings),
  ];
  // What the host typed is offered again if it could not be sent.
  for (let sent = false; !sent && room.host; ) {
    const form = await ask({ title: "Rounds", action: "Save" }, ...content);
    if (!form) return;
    const rules = /** @type {Partial<Settings>} */ ({
      ...Object.fromEntries(["winBy", "standingsBy", "style"].map((name) => [name, form.get(name)])),
      ...Object.fromEntries(["pauseSeconds", "finishSeconds"].map((name) => [name, Number(form.get(name))])),
      classic: form.has("classic"),
    });
    sent = changeSettings({ ...rules, ...(planned || rounds.length > 1 ? { plan: rounds, seed: "" } : rounds[0]) });
  }
}

/** Edits `rounds` in place. @param {Round[]} rounds @param {number} begun how many can no longer change */
function roundsEditor(rounds, begun) {
  const list = el("ol", { class: "plan plain-list" });
  const add = el("button", { class: "button small", type: "button", onclick: () => change(rounds.length, 0, { ...rounds[rounds.length - 1], seed: "" }) }, "Add a round");
  const draw = () => {
    fill(list, ...rounds.map((round, i) => roundRow(round, i + 1, i < begun, rounds.length > 1 ? () => change(i, 1) : undefined)));
    add.disabled = rounds.length >= MAX_ROUNDS;
  };
  /** @param {number} at @param {number} removed @param {Round[]} added */
  const change = (at, removed, ...added) => {
    rounds.splice(at, removed, ...added);
    draw();
    add.focus();
  };
  draw();
  const head = el("div", { class: "plan-head", "aria-hidden": "true" }, ...["", "Board", "Time limit", "Seed"].map((text) => el("span", {}, text)));
  return el("div", { class: "plan-editor" }, head, list, add);
}

/** @param {Round} round @param {number} number @param {boolean} begun @param {() => void} [remove] */
function roundRow(round, number, begun, remove) {
  const size = sizeSelect(round);
  const limit = secondsSelect("", round.limitSeconds, LIMITS);
  const seed = el("input", { value: round.seed, placeholder: begun ? "Played" : "Random", pattern: ".{0,64}", title: "Up to 64 characters", autocomplete: "off", autocapitalize: "none" });
  for (const [name, control] of Object.entries({ board: size, "time limit": limit, seed })) {
    Object.assign(control, { ariaLabel: `Round ${number} ${name}`, disabled: begun });
  }
  const oninput = () => {
    const [width, height] = size.value.split("×").map(Number);
    Object.assign(round, { width, height, limitSeconds: Number(limit.value), seed: seed.value });
  };
  const cross = !begun && remove && el("button", { class: "button quiet", type: "button", "aria-label": `Remove round ${number}`, onclick: remove }, "×");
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
  return el("select", {}, group("Square", true), group("Other shapes", false));
}

/** @param {Settings} settings */
function ruleFields(settings) {
  const standingsBy = select("standingsBy", settings.standingsBy, [["points", "Most points"], ["time", "Lowest total time"]]);
  const rule = el("p", { class: "soft small" });
  const explain = () => fill(rule, `${standingsRule(standingsBy.value === "time" ? "time" : "points")} ${POINTS_RULE}`);
  standingsBy.addEventListener("change", explain);
  explain();
  const main = el(
    "div",
    { class: "fields" },
    field("A round is won by", select("winBy", settings.winBy, [["time", "Fastest time"], ["moves", "Fewest moves"]])),
    field("Overall winner", standingsBy),
    field("Pause between rounds", secondsSelect("pauseSeconds", settings.pauseSeconds ?? 0, PAUSES, "Until I start")),
  );
  const more = el(
    "details",
    {},
    el("summary", {}, "More rules"),
    el(
      "div",
      { class: "fields" },
      field("Scramble", select("style", settings.style, [["uniform", "Fully mixed"], ["swaps", "Seven swaps"]])),
      field("After first finish", secondsSelect("finishSeconds", settings.finishSeconds ?? 0, PAUSES, "Wait for all")),
    ),
    checkbox("classic", settings.classic, "Classic", "A click moves only a tile beside the blank."),
  );
  return [main, rule, more];
}
