// The wall on the screen: the scene that fits the room's phase.

import { byId, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { say } from "../words.js";
import { FeelView } from "./feel.js";
import { drawClocks, drawHeader, setUpScreen } from "./header.js";
import { LobbyScene } from "./lobby.js";
import { RaceScene } from "./race.js";
import { ResultsScene } from "./results.js";
import { Spotlight } from "./spotlight.js";

/** @import { Action, Loop, State } from "./state.js" */

export class WallView {
  #scenes;
  #spotlight;
  #feel;
  #revision = 0;
  /** @type {number | undefined} */
  #namesVersion;

  /** @param {Loop} loop */
  constructor(loop) {
    /** @param {number} racer */
    const enlarge = (racer) => loop.dispatch({ type: "spotlight", racer });
    this.#scenes = { lobby: new LobbyScene(), race: new RaceScene(enlarge), results: new ResultsScene() };
    this.#spotlight = new Spotlight(() => enlarge(0));
    this.#feel = new FeelView(loop.state);
    setUpScreen();
    const resizes = new ResizeObserver(() => loop.dispatch({ type: "resize" }));
    for (const id of ["names", "race", "lanes", "results"]) resizes.observe(byId(id));
  }

  /** @param {State} state @param {Action} action */
  react(state, action) {
    this.#feel.react(state, action);
    if (action.type !== "events") return;
    if (!state.room.info?.open) this.#scenes.race.react(state, action.events);
    this.#spotlight.react(state, action.events);
  }

  /** @param {State} state */
  draw(state) {
    if (!state.ended) drawClocks(state.room);
    if (state.revision === this.#revision) return;
    this.#revision = state.revision;
    this.#feel.draw(state);
    const { info } = state.room;
    // What was last read out may hold a name that has gone.
    if (info?.namesVersion !== this.#namesVersion) announce("");
    this.#namesVersion = info?.namesVersion;
    if (state.ended) {
      showScene("ended");
      setText(byId("closing"), "");
      setText(byId("ended-reason"), say(state.ended));
    } else if (info) {
      const scene = info.open || info.phase === "lobby" ? "lobby" : roundIsOn(info) ? "race" : "results";
      showScene(scene);
      drawHeader(state.room, info);
      this.#scenes[scene].draw(state, info);
    }
    this.#spotlight.draw(state);
  }
}

/** @param {string} name */
function showScene(name) {
  if (document.body.dataset.scene === name) return;
  document.body.dataset.scene = name;
  for (const scene of ["lobby", "race", "results", "ended"]) byId(scene).hidden = scene !== name;
}
