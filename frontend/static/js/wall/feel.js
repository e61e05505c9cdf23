// Sound, reactions and who is ready, on the wall.

import { RoomCues } from "../sound/cues.js";
import { Speaker } from "../sound/speaker.js";
import { byId, setText } from "../ui/dom.js";
import { Reactions } from "../ui/reactions.js";
import { readyText } from "../ui/ready.js";

/** @import { Action, State } from "./state.js" */

export class FeelView {
  #speaker = new Speaker(true);
  #cues = new RoomCues(this.#speaker);
  #reactions;

  /** @param {State} state */
  constructor(state) {
    this.#reactions = new Reactions((message) => state.connection?.send(message));
  }

  /** @param {State} state @param {Action} action */
  react({ room, ended, holding }, action) {
    const { info } = room;
    this.#reactions.show(!ended && Boolean(info?.settings.reactions));
    if (!info) return;
    const events = action.type === "events" ? action.events : [];
    const live = !ended && !info.open;
    this.#reactions.hear(room, events);
    this.#cues.follow(room, events, { inRound: live, holding });
    if (live && events.some(({ type }) => type === "finish")) this.#speaker.play("solve");
    else if (live && events.some(({ type }) => type === "solved")) this.#speaker.play("point");
  }

  /** @param {State} state */
  draw({ room, ended }) {
    setText(byId("who-is-ready"), room.info && !ended ? readyText(room, room.info) : "");
  }
}
