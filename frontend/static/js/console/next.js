// The card at the top: where the competition stands, and the one thing to do next.

import { forSharing } from "../bidi.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { championFormat } from "../ui/match-formats.js";
import { readyText } from "../ui/ready.js";
import { planStates } from "../ui/rounds.js";
import { t } from "../words.js";
import { nextStep } from "./steps.js";

/** A button that appears under a finger or a double click must not be pressed by it. */
const DOUBLE_CLICK_MS = 500;
const PLAN_TILES = { played: "console.plan.played", on: "console.plan.onNow", coming: "console.plan.toCome" };

export class NextView {
  #lastClick = { text: "", at: -Infinity };
  #loop;

  /** @param {import("./state.js").Loop} loop */
  constructor(loop) {
    this.#loop = loop;
  }

  /** @param {RoomInfo} info */
  draw(info) {
    const { step, title, words, message = "", warning = "", offers } = nextStep(this.#loop, info);
    setText(byId("next-step"), step);
    setText(byId("next-title"), title);
    setText(byId("next-words"), words);
    setText(byId("next-warning"), warning);
    setText(byId("next-message"), forSharing(message));
    setText(byId("who-is-ready"), readyText(this.#loop.state.room, info));
    const area = byId("next-actions");
    const hadFocus = area.contains(document.activeElement);
    refill(area, [offers, info.round, info.lesson], () => offers.map((offer) => offer && this.#control(offer)));
    if (hadFocus && !area.contains(document.activeElement)) area.querySelector("button")?.focus({ preventScroll: true });
    drawPlanTiles(info);
  }

  /** @param {import("./steps.js").Offer} offer */
  #control({ text, run, action, href, primary, disabled }) {
    const looks = { class: primary ? "button big primary" : "button big" };
    if (href) return el("a", { ...looks, href, target: "_blank" }, text);
    /** @param {MouseEvent} event */
    const onclick = ({ detail, timeStamp }) => {
      const stray = detail > 1 && text !== this.#lastClick.text && timeStamp - this.#lastClick.at < DOUBLE_CLICK_MS;
      this.#lastClick = { text, at: timeStamp };
      if (stray) return;
      if (action) this.#loop.dispatch(action);
      run?.();
    };
    return el("button", { ...looks, disabled, onclick }, text);
  }
}

/** @param {RoomInfo} info */
function drawPlanTiles(info) {
  const states = planStates(info);
  byId("plan-tiles").hidden = states.length < 2 || states.length > 10 || Boolean(info.open) || Boolean(championFormat(info.settings));
  refill(byId("plan-tiles"), states, () => states.map((state) => el("li", { "data-state": state }, el("span", { class: "unseen" }, t(PLAN_TILES[state])))));
}
