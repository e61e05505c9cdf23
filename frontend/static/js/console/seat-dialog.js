// What the host can do about one racer.

import { el } from "../ui/dom.js";
import { banText, lossText, returnText } from "../ui/expelling.js";
import { field } from "../ui/fields.js";
import { ask } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { sentences, t } from "../words.js";
import { mayGetHint } from "./hints.js";
import { command } from "./session.js";

/** @import { Loop, State } from "./state.js" */

const EXPEL = {
  remove: { title: "console.seat.removeTitle", action: "console.seat.remove" },
  ban: { title: "console.seat.banTitle", action: "console.seat.ban" },
};

/** @param {Loop} loop @param {Racer} racer @param {HTMLElement} [board] the racer's */
export function openSeat(loop, racer, board) {
  const { state } = loop;
  const { info } = state.room;
  if (!info) return;
  /** @param {string} text @param {string} help @param {() => unknown} run */
  const choice = (text, help, run) => {
    /** @param {{currentTarget: HTMLElement}} event */
    const onclick = ({ currentTarget }) => {
      currentTarget.closest("dialog")?.close();
      run();
    };
    return el("button", { class: "button choice", type: "button", onclick }, text, el("small", {}, help));
  };
  const late = racer.state === "waiting" && roundIsOn(info) && !racer.bot;
  ask(
    { title: isolate(racer.name), action: t("dialog.close"), cancel: null },
    board,
    el(
      "div",
      { class: "choices" },
      mayGetHint(info, racer) && choice(t("console.hint.send"), t("console.hint.sendHelp"), () => loop.dispatch({ type: "hint", racer: racer.id })),
      late && choice(t("console.seat.letIn"), t("console.seat.letInHelp"), () => command(state, { type: "admit", racer: racer.id })),
      choice(t("console.seat.rename"), t("console.seat.renameHelp"), () => rename(state, racer)),
      !racer.bot && choice(t("console.seat.handOver"), t("console.seat.handOverHelp"), () => handOver(state, racer)),
      choice(t("console.seat.remove"), t(info.settings.locked || racer.bot ? "console.seat.removeForGoodHelp" : "console.seat.removeHelp"), () => expel(state, racer, "remove")),
      !racer.bot && choice(t("console.seat.ban"), t("console.seat.banHelp"), () => expel(state, racer, "ban")),
    ),
  );
}

/** @param {State} state @param {Racer} racer */
async function rename(state, { id, name }) {
  const input = el("input", { value: name, required: true, autocomplete: "off" });
  const answer = ask({ title: t("console.seat.renameTitle", { name: isolate(name) }), action: t("dialog.save") }, field(t("console.seat.newName"), input));
  input.select();
  if (await answer) command(state, { type: "rename", racer: id, name: input.value });
}

/** @param {State} state @param {Racer} racer */
async function handOver(state, { id, name }) {
  const words = t("console.seat.handOverText", { name: isolate(name) });
  const sure = await ask({ title: t("console.seat.handOverTitle"), action: t("console.seat.handOver") }, el("p", { class: "soft" }, words));
  if (sure) command(state, { type: "handOver", racer: id });
}

/** @param {State} state @param {Racer} racer @param {"remove" | "ban"} type */
async function expel(state, { id, name }, type) {
  const { info, racers } = state.room;
  const racer = racers.get(id);
  if (!info || !racer) return;
  const { title, action } = EXPEL[type];
  const text = sentences(lossText(racer, info), type === "ban" ? banText(racer, info) : !racer.bot && returnText(racer, info));
  const sure = await ask({ title: t(title, { name: isolate(name) }), action: t(action), danger: true }, el("p", { class: "soft" }, text));
  if (sure) command(state, { type, racer: id });
}
