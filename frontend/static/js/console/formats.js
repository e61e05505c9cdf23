// The named plans that a teacher chooses among, until a lesson's first live round begins.

import { byId, el, fill } from "../ui/dom.js";
import { formatOf } from "../ui/match-formats.js";
import { ask } from "../ui/messages.js";
import { FIRST_OFFER, FULL_RACES, STEP_UP } from "../ui/plans.js";
import { liveRounds } from "../ui/rounds.js";
import { t } from "../words.js";
import { planSettings, planWithSeeds } from "./plan.js";
import { changeSettings } from "./session.js";

/** @import { State } from "./state.js" */
/** @typedef {{id: string, name: string, help: string, hints: boolean, plan: PlannedRound[]}} Format */

/** @type {Format[]} */
const FORMATS = [
  { id: "rushes", name: "console.formats.rushes", help: "console.formats.rushesHelp", ...FIRST_OFFER },
  { id: "step-up", name: "console.formats.stepUp", help: "console.formats.stepUpHelp", ...STEP_UP },
  { id: "races", name: "console.formats.races", help: "console.formats.racesHelp", ...FULL_RACES },
];
/** Every format has these, which also keeps it clear of what the server refuses. @type {Pick<Settings, "winBy" | "standingsBy" | "style">} */
const RULES = { winBy: "time", standingsBy: "points", style: "uniform" };

/** @param {State} state */
export function setUpFormats(state) {
  fill(byId("formats"), ...FORMATS.map((format) => formatButton(format, () => choose(state, format))));
}

/** @param {Pick<Format, "id" | "name" | "help">} format @param {() => unknown} onclick */
export function formatButton({ id, name, help }, onclick) {
  const picture = el("span", { class: "format-picture", "data-format": id }, el("i"), el("i"), el("i"));
  return el("button", { class: "format", type: "button", onclick }, picture, el("b", {}, t(name)), " ", el("small", {}, t(help)));
}

/** @param {RoomInfo} info */
export function drawFormats(info) {
  const area = byId("formats");
  area.hidden = info.settings.kind !== "classroom" || liveRounds(info) > 0 || !["points", "teams"].includes(formatOf(info.settings));
  FORMATS.forEach((format, i) => area.children[i].setAttribute("aria-pressed", String(isChosen(info, format))));
}

/** @param {RoomInfo} info @param {Format} format */
function isChosen(info, { plan }) {
  const { winBy, standingsBy, style } = info.settings;
  /** @param {PlannedRound[]} rounds */
  const shapes = (rounds) => String(rounds.map(({ width, height, limitSeconds, depth = 0, rush = false }) => [width, height, limitSeconds, depth, rush]));
  return shapes(planWithSeeds(info)) === shapes(plan) && winBy === RULES.winBy && standingsBy === RULES.standingsBy && style === RULES.style;
}

/** Seeds stay with their rounds' numbers. Rounds that the teacher made go only after a question. @param {State} state @param {Format} format */
async function choose(state, format) {
  const before = state.room.info;
  if (!before || isChosen(before, format)) return;
  const own = before.settings.plan?.length && !FORMATS.some((other) => isChosen(before, other));
  const words = { title: t("console.formats.replace.title"), action: t("console.formats.replace.action") };
  if (own && !(await ask(words, el("p", { class: "soft" }, t("console.formats.replace.text"))))) return;
  // Another console may have started a round while the question was open.
  const { info } = state.room;
  if (!info || liveRounds(info) > 0) return;
  const plan = format.plan.map((round, i) => ({ ...round, seed: info.host?.planSeeds?.[i] ?? "" }));
  changeSettings(state, { ...RULES, hints: format.hints, ...planSettings(plan) });
}
