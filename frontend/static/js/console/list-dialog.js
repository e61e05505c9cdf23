// The class list, which is shown before it is used.

import { el, fill } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { ask, toast } from "../ui/messages.js";
import { t } from "../words.js";
import { changeSettings, hostRequest, showFailure } from "./session.js";
import { isHosting } from "./state.js";

/** @import { State } from "./state.js" */

const TYPING_PAUSE_MS = 300;

/** @param {State} state */
export async function editList(state) {
  const { content, previewed } = listPicker(state);
  for (let stored = false; !stored && isHosting(state); ) {
    if (!(await ask({ title: t("console.list.title"), action: t("console.list.use"), wide: true }, ...content))) return;
    stored = await hostRequest(state, "/roster", { method: "PUT", body: previewed() }).then(() => true, (error) => (showFailure(error), false));
  }
  if (changeSettings(state, { names: "list" })) toast(t("console.list.inUse"));
}

/** The dialog's fields. Its form cannot be sent until the names have been read and shown. @param {State} state */
function listPicker(state) {
  const text = el("textarea", { rows: 4, placeholder: t("console.list.placeholder"), spellcheck: "false" });
  const file = el("input", { type: "file" });
  const problem = el("p", { class: "problem", role: "alert" });
  const found = el("div", { class: "preview", role: "status" });
  /** @type {Blob | undefined} */
  let body;
  let timer = 0;

  /** @param {Blob | undefined} source */
  const reset = (source) => {
    clearTimeout(timer);
    body = source;
    text.setCustomValidity(t("console.list.unchecked"));
    fill(problem);
    fill(found, source && el("p", { class: "soft" }, t("console.list.reading")));
  };
  const preview = async () => {
    const asked = body;
    if (!asked) return;
    const answer = await hostRequest(state, "/roster/preview", { method: "POST", body: asked }).then((response) => response.json()).catch((error) => error);
    if (asked !== body) return;
    fill(found, ...(answer.names ? namesFound(answer.names) : []));
    if (answer.names) text.setCustomValidity("");
    else fill(problem, answer.message);
  };
  text.addEventListener("input", () => {
    file.value = "";
    reset(text.value.trim() ? new Blob([text.value]) : undefined);
    timer = setTimeout(preview, TYPING_PAUSE_MS);
  });
  file.addEventListener("change", () => {
    text.value = "";
    reset(file.files?.[0]);
    preview();
  });
  // A browser reports no change when a mended file is chosen again under the same name.
  file.addEventListener("click", () => (file.value = ""));
  reset(undefined);
  const content = [field(t("console.list.paste"), text), field(t("console.list.file"), file, t("console.list.fileHelp")), problem, found];
  return { content, previewed: () => body };
}

/** @param {string[]} names */
function namesFound(names) {
  const items = names.map((name) => el("li", {}, el("bdi", {}, name)));
  return [el("h3", {}, t("console.list.found", { count: names.length })), el("ol", { tabindex: 0, "aria-label": t("console.list.foundLabel") }, ...items)];
}

/** @param {State} state */
export async function forgetList(state) {
  const words = t("console.list.forget.text");
  if (!(await ask({ title: t("console.list.forget.title"), action: t("console.list.forget.action"), danger: true }, el("p", { class: "soft" }, words)))) return;
  // With no list to pick from, nobody could join.
  if (state.room.info?.settings.names === "list" && !changeSettings(state, { names: "free" })) return;
  await hostRequest(state, "/roster", { method: "DELETE" }).catch(showFailure);
}
