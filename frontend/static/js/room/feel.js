// Sound, reactions and Ready, on the racer's page.

import { board } from "../board/stage.js";
import { RoomCues, soundMoves } from "../sound/cues.js";
import { Speaker } from "../sound/speaker.js";
import { byId, onClicks, setText } from "../ui/dom.js";
import { Reactions } from "../ui/reactions.js";
import { asksWhoIsReady, isAskedIfReady, isRematch, readyText } from "../ui/ready.js";
import { t } from "../words.js";
import { command } from "./session.js";
import { isCountingDown, isPlaying } from "./state.js";

/** @import { Action, State } from "./state.js" */

export class FeelView {
  #speaker = new Speaker(false);
  #cues = new RoomCues(this.#speaker);
  #reactions;

  /** @param {State} state */
  constructor(state) {
    soundMoves(board, this.#speaker);
    this.#reactions = new Reactions((message) => command(state, message));
    onClicks({ ready: () => command(state, { type: "ready", ready: !state.room.me?.ready }) });
  }

  /** @param {State} state @param {Action} action */
  react(state, action) {
    const { room, door } = state;
    // Known at the door already, so that the tap that joins lets the page sound.
    const settings = (door?.kind === "claim" ? door.snapshot : room.info)?.settings;
    if (settings) this.#speaker.setDefault(settings.kind === "friends");
    const events = action.type === "events" ? action.events : [];
    const inRound = !door && (isCountingDown(state) || isPlaying(state));
    this.#cues.follow(room, events, { inRound });
    this.#reactions.show(!door && !inRound && Boolean(settings?.reactions) && !room.info?.open);
    this.#reactions.hear(room, events);
  }

  /** @param {State} state @param {RoomInfo} info */
  draw({ room }, info) {
    const asks = asksWhoIsReady(info);
    const ready = Boolean(room.me?.ready);
    const button = byId("ready");
    button.hidden = !asks || room.host || !isAskedIfReady(room, room.you);
    button.classList.toggle("primary", !ready && !info.hostAway);
    button.setAttribute("aria-pressed", String(ready));
    setText(button, t(isRematch(info) ? "ready.rematchButton" : "ready.button"));
    const text = readyText(room, info);
    setText(byId("who-is-ready"), text);
    // The lobby keeps its place, so that nothing moves when the first friend comes.
    byId("who-is-ready").hidden = !text && !(asks && info.phase === "lobby");
  }
}
