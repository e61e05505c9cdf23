// The dialog that changes the plan of rounds and the rules of winning.

import { el, setText } from "../ui/dom.js";
import { checkbox, field, secondsSelect, select } from "../ui/fields.js";
import { championFormat, endsByItself, formatOf } from "../ui/match-formats.js";
import { ask } from "../ui/messages.js";
import { nextRules, planStates } from "../ui/rounds.js";
import { standingsRule } from "../ui/tables.js";
import { sentences, t } from "../words.js";
import { clashes, spoilsFormat } from "./clashes.js";
import { RoundsEditor } from "./plan-rounds.js";
import { planSettings, planWithSeeds, roundOf } from "./plan.js";
import { changeSettings } from "./session.js";
import { isHosting } from "./state.js";

const PAUSES = [0, 10, 20, 30, 60, 120, 300];
/** @type {Record<string, string>} */
const FORMAT_LIMITS = { ao5: "console.plan.ao5Clash", together: "console.plan.goalClash" };

/** @param {import("./state.js").State} state */
export async function editPlan(state) {
  const { info } = state.room;
  if (!info) return;
  const planned = Boolean(info.settings.plan?.length);
  const begun = planStates(info).map((state) => state !== "coming");
  const editor = new RoundsEditor(planned ? planWithSeeds(info) : [roundOf(nextRules(info), info.host?.seed)], begun, !championFormat(info.settings));
  const content = planFields(editor, info.settings);
  // What the host typed is offered again if it could not be sent.
  for (let sent = false; !sent && isHosting(state); ) {
    const form = await ask({ title: t("console.plan.title"), action: t("dialog.save"), wide: true }, content);
    if (!form) return;
    const rules = /** @type {Partial<Settings>} */ ({
      ...Object.fromEntries(["winBy", "standingsBy", "style"].map((name) => [name, form.get(name) ?? undefined])),
      ...Object.fromEntries(["pauseSeconds", "finishSeconds"].map((name) => [name, Number(form.get(name))])),
      classic: form.has("classic"),
    });
    const { rounds } = editor;
    sent = changeSettings(state, { ...rules, ...(planned || rounds.length > 1 ? { ...planSettings(rounds), seed: "" } : rounds[0]) });
  }
}

/** @param {RoundsEditor} editor @param {Settings} settings */
function planFields(editor, settings) {
  const winBy = select("winBy", settings.winBy, [["time", t("settings.fastestTime")], ["moves", t("settings.fewestMoves")]]);
  const standingsBy = select("standingsBy", settings.standingsBy, [["points", t("console.plan.mostPoints")], ["time", t("console.plan.lowestTime")]]);
  const style = select("style", settings.style, [["uniform", t("settings.uniform")], ["swaps", t("settings.swaps")]]);
  const format = formatOf(settings);
  const selfEnding = endsByItself(format);
  const [limits, scoring] = [el("p", { class: "soft small" }), el("p", { class: "soft small" })];
  const refresh = () => {
    const refused = () =>
      clashes(editor.rounds, { winBy: winBy.value, standingsBy: standingsBy.value, style: style.value, headStarts: settings.headStarts }) || spoilsFormat(editor.rounds, winBy.value, format);
    for (const each of [...editor.selects, winBy, standingsBy, style]) disableRefused(each, refused);
    setText(limits, sentences(t("console.plan.kindHelp"), t(settings.headStarts ? "console.plan.headStartsClash" : "console.plan.rushClash"), FORMAT_LIMITS[format] && t(FORMAT_LIMITS[format])));
    setText(scoring, sentences(format === "points" && standingsRule({ standingsBy: standingsBy.value === "time" ? "time" : "points" }), t("standings.pointsRule")));
  };
  refresh();
  const main = el(
    "div",
    { class: "fields" },
    field(t("console.plan.wonBy"), winBy),
    !selfEnding && field(t("console.plan.overallWinner"), standingsBy),
    !selfEnding && field(t("console.plan.pause"), secondsSelect("pauseSeconds", settings.pauseSeconds ?? 0, PAUSES, t("console.plan.untilStarted"))),
  );
  const more = el(
    "details",
    {},
    el("summary", {}, t("console.plan.more")),
    el(
      "div",
      { class: "fields" },
      field(t("settings.scramble"), style, t("console.plan.swapsClash")),
      field(t("settings.afterFirst"), secondsSelect("finishSeconds", settings.finishSeconds ?? 0, PAUSES, t("settings.waitForAll")), t("console.plan.finishHelp")),
    ),
    checkbox("classic", settings.classic, t("settings.classic"), t("settings.classicHelp")),
  );
  return el("div", { class: "stack", oninput: refresh }, editor.element, limits, el("p", { class: "soft small" }, t(settings.kind === "classroom" ? "console.plan.seedHelp" : "console.plan.seedHelpFriends")), main, !selfEnding && scoring, more);
}

/** Tries each of a field's other options in turn. @param {HTMLSelectElement} select @param {() => boolean} refused whether the fields clash as they stand */
export function disableRefused(select, refused) {
  const chosen = select.selectedIndex;
  for (const option of select.options) {
    select.selectedIndex = option.index;
    option.disabled = option.index !== chosen && refused();
  }
  select.selectedIndex = chosen;
}
