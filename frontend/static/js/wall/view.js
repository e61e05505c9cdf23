// The wall on the screen: the scene that fits the room's phase.

import { byId, setText } from "../ui/dom.js";
import { announce, toast } from "../ui/messages.js";
import { isVoided, roundIsOn } from "../ui/rounds.js";
import { takeTeamNames } from "../ui/teams.js";
import { list, say, t } from "../words.js";
import { FeelView } from "./feel.js";
import { drawClocks, drawHeader, setUpScreen } from "./header.js";
import { LobbyScene } from "./lobby.js";
import { RaceScene } from "./race.js";
import { ResultsScene } from "./results.js";
import { Spotlight } from "./spotlight.js";
import { askForStreamLink } from "./stream-dialog.js";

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
    const { options } = loop.state;
    /** @param {number} racer */
    const enlarge = (racer) => loop.dispatch({ type: "spotlight", racer });
    this.#scenes = { lobby: new LobbyScene(options), race: new RaceScene(enlarge, (racer) => loop.dispatch({ type: "pick", racer })), results: new ResultsScene(loop) };
    this.#spotlight = new Spotlight(() => enlarge(0));
    this.#feel = new FeelView(loop.state);
    setUpScreen(options);
    byId("stream").addEventListener("click", () => askForStreamLink(loop.state));
    if (options.bad.length > 0) toast(t("wall.stream.badOption", { names: list(options.bad) }));
    const resizes = new ResizeObserver(() => loop.dispatch({ type: "resize" }));
    for (const id of ["names", "team-lists", "race", "lanes", "featured", "duels", "draw-bracket", "results", "results-bracket"]) resizes.observe(byId(id));
  }

  /** @param {State} state @param {Action} action */
  react(state, action) {
    takeTeamNames(state.room.info);
    this.#feel.react(state, action);
    if (action.type !== "events") return;
    if (!state.room.info?.open) this.#scenes.race.react(state, action.events);
    this.#spotlight.react(state, action.events);
  }

  /** @param {State} state */
  draw(state) {
    if (!state.ended) drawClocks(state.room);
    if (!state.ended) this.#scenes.race.drawClocks(state.room);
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
      const scene = sceneOf(info);
      showScene(scene);
      drawHeader(state, info, scene === "lobby");
      this.#scenes[scene].draw(state, info);
    }
    this.#spotlight.draw(state);
  }
}

/** New teams are shown as in the lobby, so that everyone can find theirs. @param {RoomInfo} info */
function sceneOf(info) {
  if (info.open || info.phase === "lobby") return "lobby";
  if (roundIsOn(info)) return "race";
  return info.teams && !info.match?.rounds && !isVoided(info) && !info.race?.open ? "lobby" : "results";
}

/** @param {string} name */
function showScene(name) {
  if (document.body.dataset.scene === name) return;
  document.body.dataset.scene = name;
  for (const scene of ["lobby", "race", "results", "ended"]) byId(scene).hidden = scene !== name;
}
