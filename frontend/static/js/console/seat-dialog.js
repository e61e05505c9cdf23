// What the host can do about one racer.

import { el } from "../ui/dom.js";
import { banText, lossText, returnText } from "../ui/expelling.js";
import { field, select } from "../ui/fields.js";
import { afterClosing, ask } from "../ui/messages.js";
import { hasRun } from "../ui/open-rounds.js";
import { duringRound, roundIsOn } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { teamName } from "../ui/teams.js";
import { sentences, t } from "../words.js";
import { showCards } from "./cards-dialog.js";
import { mayGetHint } from "./hints.js";
import { isForClass, isUnlisted, mayBe, pupilOf } from "./listed.js";
import { aboutLeaving } from "./match-words.js";
import { command } from "./session.js";
import { moveToTeam } from "./teams.js";

/** @import { Loop, State } from "./state.js" */

const EXPEL = {
  remove: { title: "expel.title", action: "expel.action" },
  ban: { title: "console.seat.banTitle", action: "console.seat.ban" },
};

/** @param {Loop} loop @param {Racer} racer @param {HTMLElement} [board] the racer's */
export function openSeat(loop, racer, board) {
  const { state } = loop;
  const { info } = state.room;
  if (!info) return;
  /** @param {string} text @param {string} help @param {() => unknown} run */
  const choice = (text, help, run) => el("button", { class: "button choice", type: "button", onclick: afterClosing(run) }, text, el("small", {}, help));
  const late = racer.state === "waiting" && roundIsOn(info) && !info.open && !racer.bot;
  const mayRepeat = state.room.closesInMs() > 0 && hasRun(racer) && !racer.mayRerun;
  const pupil = pupilOf(info, racer);
  const unlisted = isUnlisted(info, racer);
  ask(
    { title: isolate(racer.name), action: t("dialog.close"), cancel: null },
    board,
    unlisted && el("p", { class: "notice" }, t("console.seat.unlisted")),
    el(
      "div",
      { class: "choices" },
      mayGetHint(info, racer) && choice(t("console.hint.send"), t("console.hint.sendHelp"), () => loop.dispatch({ type: "hint", racer: racer.id })),
      mayRepeat && choice(t("console.rerun.button"), t("console.rerun.help"), () => allowRerun(state, racer)),
      late && choice(t("console.seat.letIn"), t("console.seat.letInHelp"), () => command(state, { type: "admit", racer: racer.id })),
      !racer.bot && mayBe(state, racer).length > 0 && choice(t("console.seat.really"), t("console.seat.reallyHelp"), () => correct(state, racer, Boolean(pupil))),
      unlisted && choice(t("console.seat.list"), t("console.seat.listHelp"), () => command(state, { type: "addPupil", name: racer.name })),
      racer.team ? choice(t("console.teams.move"), t("console.teams.moveHelp", { team: teamName(racer.team) }), () => moveToTeam(state, racer)) : null,
      choice(t("console.seat.rename"), t("console.seat.renameHelp"), () => rename(state, racer, Boolean(pupil))),
      pupil && choice(t("console.seat.card"), t("console.seat.cardHelp"), () => showCards(state, pupil.pupil)),
      !racer.bot && choice(t("console.seat.handOver"), t("console.seat.handOverHelp"), () => handOver(state, racer)),
      choice(t("expel.action"), removeHelp(info, racer), () => expel(state, racer, "remove")),
      !racer.bot && choice(t("console.seat.ban"), t("console.seat.banHelp"), () => expel(state, racer, "ban")),
      !racer.bot && choice(t("console.list.erase.button"), t("console.seat.eraseHelp"), () => erase(state, racer)),
    ),
  );
}

/** Whether the seat waits for its racer after a removal, as in room/bench.go. @param {RoomInfo} info @param {Racer} racer */
function keepsSeat(info, racer) {
  return !racer.bot && (info.settings.kind === "classroom" || Boolean(pupilOf(info, racer)));
}

/** @param {RoomInfo} info @param {Racer} racer */
function removeHelp(info, racer) {
  if (keepsSeat(info, racer)) return t("console.seat.removePupilHelp");
  return t(info.settings.locked || racer.bot ? "console.seat.removeForGoodHelp" : "console.seat.removeHelp");
}

/** @param {State} state @param {Racer} racer @param {boolean} listed @param {string} [chosen] */
async function correct(state, racer, listed, chosen = "") {
  const { id, name } = racer;
  const who = select("name", chosen, [["", t("console.seat.reallyNobody")], ...mayBe(state, racer).map((pupil) => /** @type {[string, string]} */ ([pupil.name, isolate(pupil.name)]))]);
  who.required = true;
  const args = { name: isolate(name) };
  const form = await ask(
    { title: t("console.seat.reallyTitle", args), action: t("dialog.save") },
    field(t("console.seat.reallyLabel"), who),
    el("p", { class: "soft" }, sentences(t("console.seat.reallyText"), listed && t("console.seat.reallyAbsent", args))),
  );
  if (form) command(state, { type: "rename", racer: id, name: who.value });
}

/** @param {State} state @param {Racer} racer @param {boolean} listed */
async function rename(state, racer, listed) {
  const { id, name } = racer;
  const input = el("input", { value: name, required: true, autocomplete: "off" });
  const answer = ask({ title: t("console.seat.renameTitle", { name: isolate(name) }), action: t("dialog.save") }, field(t("console.seat.newName"), input, listed ? t("console.seat.renameListed") : ""));
  input.select();
  if (!(await answer)) return;
  const other = mayBe(state, racer).find((pupil) => pupil.name.toLowerCase() === input.value.trim().toLowerCase());
  if (other) return correct(state, racer, listed, other.name);
  command(state, { type: "rename", racer: id, name: input.value });
}

/** @param {State} state @param {Racer} racer */
async function allowRerun(state, { id, name }) {
  const args = { name: isolate(name) };
  const words = { title: t("console.rerun.title", args), action: t("console.rerun.button"), holds: duringRound(state.room) };
  if (await ask(words, el("p", { class: "soft" }, t("console.rerun.text", args)))) command(state, { type: "rerun", racer: id });
}

/** @param {State} state @param {Racer} racer */
async function handOver(state, { id, name }) {
  const words = sentences(t("console.seat.handOverText", { name: isolate(name) }), state.room.info?.settings.names === "cards" && t("console.seat.handOverCards"));
  const sure = await ask({ title: t("console.seat.handOverTitle"), action: t("console.seat.handOver") }, el("p", { class: "soft" }, words));
  if (sure) command(state, { type: "handOver", racer: id });
}

/** @param {State} state @param {Racer} racer @param {"remove" | "ban"} type */
async function expel(state, { id, name }, type) {
  const { info, racers } = state.room;
  const racer = racers.get(id);
  if (!info || !racer) return;
  const { title, action } = EXPEL[type];
  const text = sentences(type === "ban" ? aboutBan(info, racer) : aboutRemoval(info, racer), aboutLeaving(info, racer, type === "remove" && keepsSeat(info, racer)));
  const sure = await ask({ title: t(title, { name: isolate(name) }), action: t(action), danger: true }, el("p", { class: "soft" }, text));
  if (sure) command(state, { type, racer: id });
}

/** @param {RoomInfo} info @param {Racer} racer */
function aboutRemoval(info, racer) {
  if (!keepsSeat(info, racer)) return sentences(lossText(racer, info), !racer.bot && returnText(racer, info));
  return sentences(
    roundIsOn(info) && racer.state !== "waiting" && t("expel.round"),
    t("console.seat.removePupil"),
    info.settings.locked && t("expel.lockedOut"),
    !pupilOf(info, racer) && t("console.seat.removeUnlisted"),
  );
}

/** @param {RoomInfo} info @param {Racer} racer */
function aboutBan(info, racer) {
  const earlier = Boolean(info.roundsBefore) && t(pupilOf(info, racer) ? "console.seat.banKeepsTerm" : "console.seat.banLosesTerm");
  return sentences(lossText(racer, info), earlier, banText(racer, info));
}

/** Resolves with whether it was done. @param {State} state @param {{id: number, name: string}} racer */
export async function erase(state, { id, name }) {
  const args = { name: isolate(name) };
  const words = { title: t("console.seat.eraseTitle", args), action: t("console.list.erase.action"), danger: true };
  const { info, racers } = state.room;
  const racer = racers.get(id);
  const text = sentences(t(isForClass(info) ? "console.seat.eraseText" : "console.seat.eraseRacerText", args), info && racer ? aboutLeaving(info, racer) : "");
  return Boolean(await ask(words, el("p", { class: "soft" }, text))) && command(state, { type: "erase", racer: id });
}
