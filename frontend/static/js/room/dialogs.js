// The room's dialogs. Each asks, and then sends what was decided.

import { fetchSnapshot } from "../net/api.js";
import { page } from "../page.js";
import { nameTag } from "../ui/badges.js";
import { BOT_LEVELS } from "../ui/bot-levels.js";
import { el } from "../ui/dom.js";
import { checkbox, field, secondsSelect, select, sizeFields, sizeFrom } from "../ui/fields.js";
import { ask, toast } from "../ui/messages.js";
import { t } from "../words.js";
import { command } from "./session.js";

/** @import { Loop, State } from "./state.js" */

/** @param {State} state */
export async function changeSettings(state) {
  if (!state.room.info) return;
  const { settings, host } = state.room.info;
  const seed = el("input", { name: "seed", value: host?.seed ?? "", placeholder: t("settings.randomSeed"), pattern: ".{0,64}", title: t("settings.seedLength"), autocomplete: "off", autocapitalize: "none" });
  const form = await ask(
    { title: t("settings.title"), action: t("dialog.save") },
    el(
      "div",
      { class: "fields" },
      ...sizeFields(settings),
      field(t("settings.limit"), secondsSelect("limitSeconds", settings.limitSeconds, [30, 60, 120, 180, 300, 600, 1200, 1800, 3600, 7200])),
      field(t("settings.afterFirst"), secondsSelect("finishSeconds", settings.finishSeconds ?? 0, [0, 10, 30, 60, 120], t("settings.waitForAll"))),
      field(t("settings.winner"), select("winBy", settings.winBy, [["time", t("settings.fastestTime")], ["moves", t("settings.fewestMoves")]])),
      field(t("settings.scramble"), select("style", settings.style, [["uniform", t("settings.uniform")], ["swaps", t("settings.swaps")]])),
    ),
    field(t("settings.nextSeed"), seed, t("settings.nextSeedHelp")),
    el(
      "div",
      { class: "field" },
      checkbox("classic", settings.classic, t("settings.classic"), t("settings.classicHelp")),
      checkbox("hideBoards", settings.hideBoards, t("settings.hideBoards"), t("settings.hideBoardsHelp")),
      checkbox("locked", settings.locked, t("settings.lock"), t("settings.lockHelp")),
    ),
  );
  if (!form) return;
  const chosen = {
    ...sizeFrom(form),
    ...Object.fromEntries(["limitSeconds", "finishSeconds"].map((name) => [name, Number(form.get(name))])),
    ...Object.fromEntries(["winBy", "style", "seed"].map((name) => [name, form.get(name)])),
    ...Object.fromEntries(["classic", "hideBoards", "locked"].map((name) => [name, form.has(name)])),
  };
  command(state, { type: "settings", settings: chosen });
}

/** @param {State} state */
export async function rename(state) {
  const input = el("input", { name: "name", value: state.room.me?.name, required: true, autocomplete: "off" });
  const answer = ask({ title: t("room.rename.title"), action: t("dialog.save") }, field(t("room.name.label"), input));
  input.select();
  if (await answer) command(state, { type: "rename", name: input.value });
}

/** @param {Loop} loop */
export async function addBot(loop) {
  const { state } = loop;
  const choices = BOT_LEVELS.map(({ level, title }) =>
    el("label", {}, el("input", { type: "radio", name: "level", value: level, checked: level === state.botLevel }), t(title)),
  );
  const form = await ask({ title: t("room.addBot.title"), action: t("room.addBot.action") }, el("div", { class: "segments", role: "radiogroup", "aria-label": t("room.addBot.level") }, ...choices));
  if (!form) return;
  const level = String(form.get("level"));
  loop.dispatch({ type: "chooseBot", level });
  command(state, { type: "addBot", level });
}

/** @param {Loop} loop */
export async function pickRival(loop) {
  const snapshot = await fetchSnapshot(page.code).catch((error) => toast(error.message));
  if (!snapshot) return;
  const others = (snapshot.racers ?? []).filter(({ id, state }) => id !== loop.state.room.you && state !== "waiting");
  others.sort((a, b) => a.name.localeCompare(b.name));
  const form = await ask({ title: t("room.follow.title"), action: t("room.follow.action") }, field(t("room.follow.racer"), select("racer", 0, others.map(({ id, name }) => [id, name]))));
  if (form?.has("racer")) loop.dispatch({ type: "pick", racer: Number(form.get("racer")) });
}

/** @param {State} state @param {Racer} racer */
export async function removeRacer(state, racer) {
  if (racer.bot) return command(state, { type: "remove", racer: racer.id });
  const form = await ask(
    { title: t("room.remove.title"), action: t("room.remove.action"), danger: true },
    nameTag(racer),
    checkbox("ban", false, t("room.remove.ban"), t("room.remove.banHelp")),
  );
  if (form) command(state, { type: form.has("ban") ? "ban" : "remove", racer: racer.id });
}

/** @param {State} state */
export async function giveUp(state) {
  const round = state.room.info?.round;
  const sure = await ask({ title: t("room.giveUp.title"), action: t("room.giveUp.action"), cancel: t("dialog.keepGoing"), danger: true });
  if (sure) command(state, { type: "giveUp", round });
}

/** @param {State} state */
export async function endRound(state) {
  if (state.room.info?.phase === "countdown") return command(state, { type: "end" });
  const words = { title: t("round.end.forEveryone"), action: t("round.end.action"), cancel: t("dialog.keepGoing"), danger: true };
  if (await ask(words, el("p", { class: "soft" }, t("round.end.text")))) command(state, { type: "end" });
}

/** @param {State} state */
export async function leave(state) {
  const racing = state.room.me?.state === "racing" && el("p", { class: "soft" }, t("room.leave.givesUp"));
  if (await ask({ title: t("room.leave.title"), action: t("room.leave.action"), cancel: t("room.leave.stay"), danger: true }, racing)) command(state, { type: "leave" });
}
