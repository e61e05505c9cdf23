// The home page on the screen.

import { setUpCodeForm } from "../ui/code-form.js";
import { drawChallenges } from "./challenges.js";
import { drawDaily, setUpDaily } from "./daily-view.js";
import { drawLevels, setUpLevels } from "./levels.js";
import { drawNotes, setUpNotes } from "./notes.js";
import { drawOwnRooms } from "./own-rooms.js";
import { setUpRooms } from "./rooms.js";
import { SoloView } from "./solo.js";
import { listenToSpace } from "./space.js";

/** @import { Loop, State } from "./state.js" */

export class HomeView {
  #loop;
  #solo;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#loop = loop;
    this.#solo = new SoloView(loop);
    setUpLevels(loop);
    setUpNotes(loop);
    setUpRooms(loop);
    setUpDaily(loop);
    listenToSpace(loop);
    setUpCodeForm();
  }

  /** @param {State} state */
  react(state) {
    this.#solo.react(state);
  }

  /** @param {State} state */
  draw(state) {
    this.#solo.draw(state);
    drawLevels(this.#loop);
    drawNotes(state);
    drawDaily(state);
    drawChallenges(state);
    drawOwnRooms(state);
  }
}
