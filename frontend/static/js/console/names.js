// Where names come from, and the class list, which is shown before it is used.

import { byId, el, fill, setText } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { plural } from "../ui/format.js";
import { ask, toast } from "../ui/messages.js";
import { changeSettings, hostRequest, room, showFailure } from "./session.js";

const TYPING_PAUSE_MS = 300;
const MODE_WORDS = {
  free: "Everyone types a name. You can rename anyone.",
  generated: "Everyone gets a friendly made-up name, so no real name is stored.",
  list: "Everyone picks their name from the class list. Those who stay away are listed as absent.",
};

export function setUpNames() {
  byId("edit-list").addEventListener("click", editList);
  byId("forget-list").addEventListener("click", forgetList);
  byId("names-modes").addEventListener("change", ({ target }) => {
    const names = /** @type {Settings["names"]} */ (/** @type {HTMLInputElement} */ (target).value);
    const needsList = names === "list" && !room.info?.host?.roster?.length;
    if (needsList) editList();
    if (needsList || !changeSettings({ names })) showMode();
  });
  room.on("welcome", showMode);
  room.on("room", showMode);
}

function showMode() {
  for (const radio of byId("names-modes").querySelectorAll("input")) radio.checked = radio.value === room.info?.settings.names;
}

/** @param {RoomInfo} info */
export function drawNames({ settings, host }) {
  const listed = host?.roster?.length ?? 0;
  setText(byId("names-words"), MODE_WORDS[settings.names]);
  byId("list-kept").hidden = listed === 0;
  setText(byId("list-count"), `The list has ${plural(listed, "name")}.`);
}

async function editList() {
  const { content, previewed } = listPicker();
  for (let stored = false; !stored && room.host; ) {
    if (!(await ask({ title: "Class list", action: "Use these names" }, ...content))) return;
    stored = await hostRequest("/roster", { method: "PUT", body: previewed() }).then(() => true, (error) => (showFailure(error), false));
  }
  if (changeSettings({ names: "list" })) toast("Pupils now pick their names from the list.");
}

/** The dialog's fields. Its form cannot be sent until the names have been read and shown. */
function listPicker() {
  const text = el("textarea", { rows: 4, placeholder: "One name a line", spellcheck: "false" });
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
    text.setCustomValidity("Paste or choose a list, and check its names first.");
    fill(problem);
    fill(found, source && el("p", { class: "soft" }, "Reading…"));
  };
  const preview = async () => {
    const asked = body;
    if (!asked) return;
    const answer = await hostRequest("/roster/preview", { method: "POST", body: asked }).then((response) => response.json()).catch((error) => error);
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
  const content = [field("Paste the names", text), field("Or choose a file", file, "Text, CSV or xlsx, such as a gradebook export. Only the names are kept."), problem, found];
  return { content, previewed: () => body };
}

/** @param {string[]} names */
function namesFound(names) {
  const items = names.map((name) => el("li", {}, el("bdi", {}, name)));
  return [el("h3", {}, `${plural(names.length, "name")} found`), el("ol", { tabindex: 0, "aria-label": "Names found" }, ...items)];
}

async function forgetList() {
  const words = "Those who have joined keep their names. The results will no longer list those who never came.";
  if (!(await ask({ title: "Forget the class list?", action: "Forget it", danger: true }, el("p", { class: "soft" }, words)))) return;
  // With no list to pick from, nobody could join.
  if (room.info?.settings.names === "list" && !changeSettings({ names: "free" })) return;
  await hostRequest("/roster", { method: "DELETE" }).catch(showFailure);
}
