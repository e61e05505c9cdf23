// The host's settings. What the server would refuse cannot be chosen.

import { page } from "../page.js";
import { RUSH_SECONDS } from "../records.js";
import { tabStore } from "../storage.js";
import { el } from "../ui/dom.js";
import { checkbox, field, secondsSelect, seedFrom, seedInput, select, sizeFields, sizeFrom } from "../ui/fields.js";
import { formatSize } from "../ui/format.js";
import { SIZES, depthChoices, fitsSize, levelName } from "../ui/levels.js";
import { ask } from "../ui/messages.js";
import { roomLanguageField } from "../ui/room-language.js";
import { t } from "../words.js";
import { OPEN_SPANS, openForText } from "./open-spans.js";
import { command } from "./session.js";

const LIMITS = [30, 60, 90, 120, 180, 300, 600, 1200, 1800, 3600, 7200];
const RACE_SECONDS = 600;
/** The value of the size that is set by its width and height. */
const OTHER = "other";

/** @typedef {Partial<Pick<Settings, "depth" | "headStarts" | "winBy" | "style">> & {raceSeconds?: number}} RaceChoices */

/** @param {import("./state.js").State} state */
export async function changeSettings(state) {
  if (!state.room.info) return;
  const { settings: present, host } = state.room.info;
  // A rush has none of a race's own choices, so the tab keeps them for the way back.
  const raceKey = `race.${page.code}`;
  const { raceSeconds = RACE_SECONDS, ...lastRace } = present.rush ? tabStore.get(raceKey, /** @type {RaceChoices} */ ({})) : {};
  const settings = { ...present, ...lastRace };
  const seed = seedInput(host?.seed ?? "");
  const content = el("div", { class: "settings stack" }, ...usualFields(settings), rareFields(settings, seed));
  const raceChoices = keepPossible(content, settings, raceSeconds);
  const form = await ask({ title: t("settings.title"), action: t("dialog.save"), wide: true }, content);
  if (!form) return;
  const rush = form.get("game") === "rush";
  if (rush) tabStore.set(raceKey, raceChoices());
  // A control that is switched off is not in the form, and its setting gets the value that goes with the rest.
  const chosen = {
    ...sizeFrom(form),
    rush,
    depth: Number(form.get("depth")),
    limitSeconds: Number(form.get("limitSeconds")),
    finishSeconds: Number(form.get("finishSeconds") ?? settings.finishSeconds ?? 0),
    winBy: form.get("winBy") ?? "time",
    style: form.get("style") ?? "uniform",
    ...(rush && { standingsBy: "points" }),
    openSeconds: Number(form.get("openSeconds")),
    seed: seedFrom(seed),
    language: String(form.get("language")),
    ...Object.fromEntries(["hints", "headStarts", "classic", "hideBoards", "reactions", "locked"].map((name) => [name, form.has(name)])),
  };
  command(state, { type: "settings", settings: chosen });
}

/** @param {Settings} settings */
function usualFields(settings) {
  /** @param {string} value @param {string} title @param {string} help */
  const game = (value, title, help) => {
    const radio = el("input", { type: "radio", name: "game", value, checked: (value === "rush") === Boolean(settings.rush) });
    return el("label", { class: "check" }, radio, el("span", {}, title, el("small", {}, help)));
  };
  const usual = SIZES.some(({ width, height }) => width === settings.width && height === settings.height);
  const size = select("size", usual ? settings.width : OTHER, SIZES.map((each) => [each.width, formatSize(each)]));
  size.append(el("option", { value: OTHER, selected: !usual }, t("settings.otherSize")));
  const { openSeconds = 0 } = settings;
  const spans = [...new Set([0, ...OPEN_SPANS.map(({ seconds }) => seconds), openSeconds])].sort((a, b) => a - b);
  return [
    el(
      "div",
      { class: "games", role: "radiogroup", "aria-label": t("settings.game") },
      game("race", t("settings.race"), t("settings.raceHelp")),
      game("rush", t("level.rush"), t("settings.rushHelp")),
    ),
    el(
      "div",
      { class: "fields" },
      field(t("settings.size"), size),
      ...sizeFields(settings),
      field(t("settings.difficulty"), select("depth", settings.depth ?? 0, depthChoices(settings.depth).map((depth) => [depth, levelName(depth)]))),
      field(t("settings.limit"), secondsSelect("limitSeconds", settings.limitSeconds, LIMITS)),
    ),
    field(t("settings.when"), select("openSeconds", openSeconds, spans.map((seconds) => [seconds, seconds ? openForText(seconds) : t("settings.together")])), t("settings.openHelp")),
    el(
      "div",
      { class: "field checks" },
      checkbox("hints", settings.hints, t("settings.hints"), t("settings.hintsHelp")),
      checkbox("headStarts", settings.headStarts, t("settings.headStarts"), t("settings.headStartsHelp")),
    ),
  ];
}

/** Folded away, unless one of them is set in a way that the host might look for. @param {Settings} settings @param {HTMLInputElement} seed */
function rareFields(settings, seed) {
  const { winBy, style, classic, hideBoards, locked } = settings;
  const fields = el(
    "div",
    { class: "fields" },
    field(t("settings.afterFirst"), secondsSelect("finishSeconds", settings.finishSeconds ?? 0, [0, 10, 30, 60, 120], t("settings.waitForAll"))),
    field(t("settings.winner"), select("winBy", winBy, [["time", t("settings.fastestTime")], ["moves", t("settings.fewestMoves")]])),
    field(t("settings.scramble"), select("style", style, [["uniform", t("settings.uniform")], ["swaps", t("settings.swaps")]])),
    el("div", { class: "seed-field" }, field(t("settings.nextSeed"), seed, t("settings.nextSeedHelp"))),
  );
  const checks = el(
    "div",
    { class: "field checks" },
    checkbox("classic", classic, t("settings.classic"), t("settings.classicHelp")),
    checkbox("hideBoards", hideBoards, t("settings.hideBoards"), t("settings.hideBoardsHelp")),
    checkbox("reactions", settings.reactions, t("reaction.allow"), t("reaction.allowHelp")),
    checkbox("locked", locked, t("settings.lock"), t("settings.lockHelp")),
  );
  const open = winBy !== "time" || style !== "uniform" || Boolean(seed.value || classic || hideBoards || locked);
  return el("details", { open }, el("summary", {}, t("settings.more")), el("div", { class: "stack" }, fields, checks, roomLanguageField(t("language.room.help"), settings.language)));
}

/**
 * After each change, takes away the choices that do not go with it, and gives back those that do again.
 * @param {HTMLElement} content @param {Settings} settings @param {number} raceSeconds a race's limit, if the settings are of a rush
 * @returns {() => RaceChoices} reads what is chosen for a race
 */
function keepPossible(content, { kind, knockout, goal, standingsBy, plan = [], rush: wasRush, limitSeconds }, raceSeconds) {
  const lists = Object.fromEntries([...content.querySelectorAll("select")].map((list) => [list.name, list]));
  const inputs = Object.fromEntries([...content.querySelectorAll("input")].map((input) => [input.type === "radio" ? input.value : input.name, input]));
  const { size, width, height, depth, winBy, style, finishSeconds, openSeconds, limitSeconds: limit } = lists;
  const plansRush = plan.some((round) => round.rush);
  const plansLess = plan.some((round) => round.rush || round.depth);
  const limits = wasRush ? { race: raceSeconds, rush: limitSeconds } : { race: limitSeconds, rush: RUSH_SECONDS };
  const wanted = { depth: depth.value, headStarts: inputs.headStarts.checked };
  // The room's format comes first.
  const averaged = standingsBy === "ao5";
  inputs.rush.disabled = averaged;
  inputs.race.disabled = Boolean(goal && wasRush);
  offer(openSeconds, !knockout);
  const fit = () => {
    const rush = inputs.rush.checked;
    allow(size, (side) => side === OTHER || fitsSize({ width: Number(side), height: Number(side) }, { rush }));
    if (size.value !== OTHER) width.value = height.value = size.value;
    allow(height, (side) => fitsSize({ width: Number(width.value), height: Number(side) }, { rush }));
    for (const side of [width, height]) /** @type {HTMLElement} */ (side.closest("label")).hidden = size.value !== OTHER;
    offer(depth, !rush);
    const open = openSeconds.value !== "0";
    /** @type {HTMLElement} */ (openSeconds.nextElementSibling).hidden = !open;
    offer(finishSeconds, !rush && !open);
    offer(winBy, !rush && !averaged && !plansRush);
    offer(inputs.headStarts, !rush && !averaged && !open && !plansLess && kind === "friends");
    inputs.headStarts.disabled ||= winBy.value === "moves";
    inputs.headStarts.checked = wanted.headStarts && !inputs.headStarts.disabled;
    depth.value = wanted.depth;
    const sides = { width: Number(width.value), height: Number(height.value) };
    allow(depth, (deep) => deep === "0" || (!inputs.headStarts.checked && fitsSize(sides, { depth: Number(deep) })));
    offer(style, !rush && depth.value === "0" && !plansLess);
  };
  content.addEventListener("change", ({ target }) => {
    if (target === depth) wanted.depth = depth.value;
    if (target === inputs.headStarts) wanted.headStarts = inputs.headStarts.checked;
    if (target === limit) limits[inputs.rush.checked ? "rush" : "race"] = Number(limit.value);
    if (target === inputs.rush || target === inputs.race) limit.value = String(inputs.rush.checked ? limits.rush : limits.race);
    fit();
  });
  fit();
  return () => /** @type {RaceChoices} */ ({ depth: Number(wanted.depth), headStarts: wanted.headStarts, winBy: winBy.value, style: style.value, raceSeconds: limits.race });
}

/** @param {HTMLInputElement | HTMLSelectElement} control @param {boolean} offered */
function offer(control, offered) {
  control.disabled = /** @type {HTMLElement} */ (control.closest("label")).hidden = !offered;
}

/** Switches off the options that do not fit. If the chosen one goes, the next that is left stands in. @param {HTMLSelectElement} list @param {(value: string) => boolean} fits */
function allow(list, fits) {
  const options = [...list.options];
  for (const option of options) option.disabled = !fits(option.value);
  list.selectedIndex = options.findIndex((option, i) => i >= list.selectedIndex && !option.disabled);
}
