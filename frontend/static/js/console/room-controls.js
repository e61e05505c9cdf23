// The room's switches and its deletion.

import { page } from "../page.js";
import { byId, el, onClicks, setText } from "../ui/dom.js";
import { ask } from "../ui/messages.js";
import { roomLanguageField } from "../ui/room-language.js";
import { t } from "../words.js";
import { hostRequest, showFailure } from "./session.js";

/** @import { Loop, State } from "./state.js" */

/** Each is named for its setting. */
function switches() {
  return [...byId("set-up").querySelectorAll("input")].filter(({ type }) => type === "checkbox");
}

function languageSelect() {
  return /** @type {HTMLSelectElement} */ (byId("room-language").querySelector("select"));
}

/** @param {Loop} loop */
export function setUpRoomControls(loop) {
  for (const box of switches()) box.addEventListener("change", () => loop.dispatch({ type: "switch", settings: { [box.name]: box.checked } }));
  byId("room-language").append(roomLanguageField(t("language.room.classHelp")));
  languageSelect().addEventListener("change", () => loop.dispatch({ type: "switch", settings: { language: languageSelect().value } }));
  onClicks({ "delete-room": () => deleteRoom(loop) });
}

/** @param {State} state @param {RoomInfo} info */
export function drawSwitches({ asked }, { settings }) {
  const shown = { ...settings, ...asked };
  for (const box of switches()) box.checked = Boolean(shown[/** @type {keyof Settings} */ (box.name)]);
  // Setting it, even to the same, would disturb a list that is open.
  if (languageSelect().value !== (shown.language ?? "")) languageSelect().value = shown.language ?? "";
  const help = /** @type {HTMLElement} */ (byId("room-language").querySelector("small"));
  setText(help, t(settings.kind === "classroom" ? "language.room.classHelp" : "language.room.help"));
  byId("share-replays").hidden = settings.kind !== "classroom";
}

/** @param {Loop} loop */
async function deleteRoom(loop) {
  const words = { title: t("console.delete.title", { code: page.code }), action: t("console.delete.action"), danger: true };
  if (!(await ask(words, el("p", { class: "soft" }, t("console.delete.text"))))) return;
  await hostRequest(loop.state, "", { method: "DELETE" }).then(() => loop.dispatch({ type: "deleted" }), showFailure);
}
