// The room's title, which is edited where it is shown.

import { page } from "../page.js";
import { byId } from "../ui/dom.js";
import { isolate } from "../ui/scores.js";
import { t } from "../words.js";

/** @import { Loop, State } from "./state.js" */

/** @param {Loop} loop */
export function setUpTitle(loop) {
  const input = byId("title-field", HTMLInputElement);
  input.addEventListener("change", () => loop.dispatch({ type: "switch", settings: { title: input.value.trim() } }));
  byId("title-form").addEventListener("submit", (event) => {
    event.preventDefault();
    input.blur();
  });
}

/** @param {State} state @param {RoomInfo} info */
export function drawTitle({ asked }, { settings }) {
  const input = byId("title-field", HTMLInputElement);
  const title = asked.title ?? settings.title ?? "";
  if (document.activeElement !== input) input.value = title;
  input.placeholder = t(settings.kind === "classroom" ? "console.naming.class" : "console.naming.room");
  document.title = title ? t("console.titled", { title: isolate(title), code: page.code }) : t("console.title", { code: page.code });
}

/** What a heading calls the room. @param {State} state */
export function roomName({ room }) {
  const title = room.info?.settings.title;
  return title ? isolate(title) : t("room.heading", { code: page.code });
}
