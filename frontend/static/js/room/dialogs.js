// The room's dialogs. Each asks, and then sends what was decided.

import { fetchSnapshot } from "../net/api.js";
import { page } from "../page.js";
import { BOT_LEVELS } from "../ui/bot-levels.js";
import { el } from "../ui/dom.js";
import { banText, lossText, returnText } from "../ui/expelling.js";
import { checkbox, field, select } from "../ui/fields.js";
import { ask, toast } from "../ui/messages.js";
import { duringRound } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { endingText } from "../ui/waiting.js";
import { sentences, t } from "../words.js";
import { LONGEST_OPEN_SECONDS, OPEN_SPANS } from "./open-spans.js";
import { command } from "./session.js";

/** @import { Loop, State } from "./state.js" */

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

/**
 * In a round, asks for one of the room's other racers, whom this page may not be following.
 * @param {State} state @param {{title: string, action: string}} words @param {(racer: Racer) => boolean} [fits]
 */
async function chooseRacer({ room }, words, fits = () => true) {
  const holds = duringRound(room);
  const snapshot = await fetchSnapshot(page.code).catch((error) => toast(error.message));
  if (!snapshot || !holds()) return undefined;
  const others = (snapshot.racers ?? []).filter((racer) => racer.id !== room.you && fits(racer));
  others.sort((a, b) => a.name.localeCompare(b.name));
  const form = await ask({ ...words, holds }, field(t("results.racer"), select("racer", 0, others.map(({ id, name }) => [id, isolate(name)]))));
  return others.find(({ id }) => id === Number(form?.get("racer")));
}

/** @param {Loop} loop */
export async function pickRival(loop) {
  const racer = await chooseRacer(loop.state, { title: t("room.follow.title"), action: t("room.follow.action") }, ({ state }) => state !== "waiting");
  if (racer) loop.dispatch({ type: "pick", racer: racer.id });
}

/** In a round, when the list of racers is not on show. @param {State} state */
export async function pickToRemove(state) {
  const racer = await chooseRacer(state, { title: t("room.remove.pick"), action: t("room.remove.next") });
  if (racer) await removeRacer(state, racer);
}

/** @param {State} state @param {Racer} chosen */
export async function removeRacer(state, chosen) {
  const { info, racers } = state.room;
  const racer = racers.get(chosen.id) ?? chosen;
  if (!info) return;
  if (racer.bot && !racer.points) return void command(state, { type: "remove", racer: racer.id });
  const ban = !racer.bot && checkbox("ban", false, t("room.remove.ban"), banText(racer, info));
  const text = el("p", { class: "soft" }, sentences(lossText(racer, info), !racer.bot && returnText(racer, info)));
  const form = await ask({ title: t("expel.title", { name: isolate(racer.name) }), action: t("expel.action"), danger: true }, text, ban);
  if (form) command(state, { type: form.has("ban") ? "ban" : "remove", racer: racer.id });
}

/** @param {Loop} loop */
export async function giveUp(loop) {
  const { round = 0, race } = loop.state.room.info ?? {};
  const on = duringRound(loop.state.room);
  const holds = () => on() && loop.state.room.me?.state === "racing";
  const words = { title: t("room.giveUp.title"), action: t("room.giveUp.action"), cancel: t("dialog.keepGoing"), danger: true, holds };
  if (await ask(words, el("p", { class: "soft" }, t(race?.rush ? "room.giveUp.rushText" : "room.giveUp.text")))) loop.dispatch({ type: "giveUp", round });
}

/** @param {State} state */
export async function endRound(state) {
  if (state.room.info?.phase === "countdown") return void command(state, { type: "end" });
  const words = { title: t("round.end.forEveryone"), action: t("round.end.action"), cancel: t("dialog.keepGoing"), danger: true, holds: duringRound(state.room) };
  if (await ask(words, el("p", { class: "soft" }, endingText(state.room)))) command(state, { type: "end" });
}

/** @param {State} state */
export async function extendOpenRound(state) {
  const { room } = state;
  const spans = select("seconds", OPEN_SPANS[1].seconds, OPEN_SPANS.map(({ seconds, more }) => [seconds, t(more)]));
  const form = await ask({ title: t("room.open.extend"), action: t("dialog.save"), holds: duringRound(room) }, field(t("room.open.extendBy"), spans, t("room.open.extendHelp")));
  if (!form) return;
  const seconds = Math.min(LONGEST_OPEN_SECONDS, Math.round(room.closesInMs() / 1000) + Number(form.get("seconds")));
  command(state, { type: "openFor", round: room.info?.round, seconds });
}

/** @param {State} state */
export async function closeOpenRound(state) {
  const words = { title: t("room.open.closeTitle"), action: t("room.open.close"), cancel: t("open.keepOpen"), danger: true, holds: duringRound(state.room) };
  if (await ask(words, el("p", { class: "soft" }, t("room.open.closeText")))) command(state, { type: "openFor", round: state.room.info?.round, seconds: 0 });
}

/** @param {Loop} loop */
export async function leave(loop) {
  const { me, info } = loop.state.room;
  const cost = sentences(me?.state === "racing" && t(info?.open ? "room.leave.endsRun" : "room.leave.givesUp"), info?.settings.locked && !me?.host && t("room.leave.locked"));
  const words = { title: t("room.leave.title"), action: t("room.leave.action"), cancel: t("room.leave.stay"), danger: true };
  if (await ask(words, cost ? el("p", { class: "soft" }, cost) : null)) loop.dispatch({ type: "leave" });
}

/** @param {Loop} loop */
export async function notYou(loop) {
  const { me, info } = loop.state.room;
  const name = isolate(me?.name ?? "");
  const text = sentences(
    t("room.notYou.text", { name }),
    me?.state === "racing" && (info?.open ? t("room.notYou.endsRun", { name }) : info?.phase === "racing" && t("room.leave.givesUp")),
    Boolean(me?.standing || me?.runs) && t("room.notYou.raced", { name }),
    info?.settings.locked && !info.open && t("room.leave.locked"),
  );
  const words = { title: t("room.notYou.title", { name }), action: t("room.notYou.action"), cancel: t("room.notYou.stay", { name }) };
  if (await ask(words, el("p", { class: "soft" }, text))) loop.dispatch({ type: "leave" });
}
