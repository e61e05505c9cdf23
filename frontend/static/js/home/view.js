// The home page on the screen.

import { setUpCodeForm } from "../ui/code-form.js";
import { drawHostedRooms, setUpRooms } from "./rooms.js";
import { SoloView } from "./solo.js";

/** @import { Loop, State } from "./state.js" */

export class HomeView {
  #solo;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#solo = new SoloView(loop);
    setUpRooms(loop);
    setUpCodeForm();
  }

  /** @param {State} state */
  react(state) {
    this.#solo.react(state);
  }

  /** @param {State} state */
  draw(state) {
    this.#solo.draw(state);
    drawHostedRooms(state);
  }
}
