// The choice of what to play alone: a size, and a level or a rush.

import { byId, el, onClicks, refill, setText } from "../ui/dom.js";
import { sizeFields, sizeFrom } from "../ui/fields.js";
import { formatSize } from "../ui/format.js";
import { depthChoices, fitsSize, kindName } from "../ui/levels.js";
import { ask } from "../ui/messages.js";
import { t } from "../words.js";

/** @import { Loop } from "./state.js" */

/** @param {Loop} loop */
export function setUpLevels(loop) {
  onClicks({
    smaller: () => loop.dispatch({ type: "resize", step: -1 }),
    bigger: () => loop.dispatch({ type: "resize", step: +1 }),
    size: () => chooseSize(loop),
  });
}

/** They are buttons, since radio buttons would take the arrow keys from the board. @param {Loop} loop */
export function drawLevels(loop) {
  const { game } = loop.state;
  const levels = [...depthChoices(game.depth).map((depth) => ({ depth, rush: false })), { depth: 0, rush: true }];
  /** @param {{depth: number, rush: boolean}} level */
  const isChosen = ({ depth, rush }) => !loop.state.game.day && depth === loop.state.game.depth && rush === loop.state.game.rush;
  const area = byId("levels");
  const hadFocus = area.contains(document.activeElement);
  refill(area, [levels, levels.map(isChosen), formatSize(game)], () =>
    levels.map((level) => {
      const onclick = () => isChosen(level) || loop.dispatch({ type: "scramble", change: level });
      return el("button", { "aria-pressed": String(isChosen(level)), disabled: !fitsSize(game, level), onclick }, kindName(level));
    }),
  );
  if (hadFocus && !area.contains(document.activeElement)) area.querySelectorAll("button")[levels.findIndex(isChosen)]?.focus({ preventScroll: true });
  setText(byId("size"), formatSize(game));
}

/** @param {Loop} loop */
async function chooseSize(loop) {
  const form = await ask({ title: t("home.size.title"), action: t("home.size.play") }, el("div", { class: "fields" }, ...sizeFields(loop.state.game)));
  if (form) loop.dispatch({ type: "scramble", change: sizeFrom(form) });
}
