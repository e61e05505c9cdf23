// Where names come from.

import { byId, onClicks, setText } from "../ui/dom.js";
import { t } from "../words.js";
import { showCards } from "./cards-dialog.js";
import { editList, forgetList } from "./list-dialog.js";
import { isForClass } from "./listed.js";

/** @import { Loop, State } from "./state.js" */

const MODE_HELP = {
  free: "console.names.freeHelp",
  generated: "console.names.generatedHelp",
  list: "console.names.listHelp",
  cards: "console.names.cardsHelp",
};

/** @param {Loop} loop */
export function setUpNames(loop) {
  const { state } = loop;
  onClicks({ "show-cards": () => showCards(state), "edit-list": () => editList(state), "forget-list": () => forgetList(state) });
  byId("names-modes").addEventListener("change", ({ target }) => {
    const names = /** @type {Settings["names"]} */ (/** @type {HTMLInputElement} */ (target).value);
    if (names !== "list" || state.room.info?.host?.roster?.length) return loop.dispatch({ type: "switch", settings: { names } });
    // The choice counts only once there is a list.
    drawMode(state);
    editList(state);
  });
}

/** @param {State} state */
function drawMode({ room, asked }) {
  for (const radio of byId("names-modes").querySelectorAll("input")) radio.checked = radio.value === (asked.names ?? room.info?.settings.names);
}

/** @param {State} state @param {RoomInfo} info */
export function drawNames(state, info) {
  const { settings, host } = info;
  const count = host?.roster?.length ?? 0;
  drawMode(state);
  setText(byId("names-words"), t(MODE_HELP[settings.names]));
  byId("list-kept").hidden = byId("show-cards").hidden = count === 0;
  byId("edit-list").hidden = byId("list-mode").hidden = !isForClass(info);
  byId("cards-mode").hidden = count === 0 && settings.names !== "cards";
  setText(byId("list-count"), t("console.list.count", { count }));
}
