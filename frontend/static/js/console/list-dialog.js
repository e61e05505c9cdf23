// The way from the console to the class list: bringing one in, editing it and forgetting it.

import { pause } from "../pause.js";
import { el } from "../ui/dom.js";
import { ask, toast } from "../ui/messages.js";
import { t } from "../words.js";
import { askForEdits } from "./list-editor.js";
import { ListPicker } from "./list-picker.js";
import { changeSettings, command, hostRequest, showFailure } from "./session.js";
import { isHosting } from "./state.js";

/** @import { State } from "./state.js" */

/** A connection may send 100 commands at once, and then 20 a second. */
const AT_ONCE = 50;
const GAP_MS = 100;

/** @param {State} state */
export async function editList(state) {
  const pasted = state.room.info?.host?.pupils?.length ? await askForEdits(state) : "";
  if (pasted !== null) await bringIn(state, pasted);
}

/** @param {State} state @param {string} pasted */
async function bringIn(state, pasted) {
  const picker = new ListPicker(state, pasted);
  for (let stored = false; !stored; ) {
    if (!(await askForList(state, picker))) return;
    const { additions, path, body } = picker.chosen();
    stored = additions ? await addAll(state, additions) : await hostRequest(state, path, { method: "PUT", body }).then(() => true, (error) => (showFailure(error), false));
  }
  const names = state.room.info?.settings.names;
  if (names === "list" || names === "cards") toast(t("console.list.saved"));
  else if (changeSettings(state, { names: "list" })) toast(t("console.list.inUse"));
}

/** Resolves with whether to use the names. Typed ones go only after a question, however the dialog was left. @param {State} state @param {ListPicker} picker */
async function askForList(state, picker) {
  const discard = { title: t("console.list.discard.title"), action: t("console.list.discard.action"), cancel: t("console.list.discard.back"), danger: true };
  while (isHosting(state)) {
    if (await ask({ title: t("console.list.title"), action: t("console.list.use"), wide: true }, picker.element)) return true;
    if (!picker.hasText || !isHosting(state) || (await ask(discard))) break;
  }
  return false;
}

/** Returns whether all were sent. @param {State} state @param {string[]} names */
async function addAll(state, names) {
  for (const [i, name] of names.entries()) {
    if (i >= AT_ONCE) await pause(GAP_MS);
    if (!command(state, { type: "addPupil", name })) return false;
  }
  return true;
}

/** @param {State} state */
export async function forgetList(state) {
  const words = t("console.list.forget.text");
  if (!(await ask({ title: t("console.list.forget.title"), action: t("console.list.forget.action"), danger: true }, el("p", { class: "soft" }, words)))) return;
  // With no list to pick from, nobody could join.
  const names = state.room.info?.settings.names;
  if ((names === "list" || names === "cards") && !changeSettings(state, { names: "free" })) return;
  await hostRequest(state, "/roster", { method: "DELETE" }).catch(showFailure);
}
