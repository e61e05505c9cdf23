// The room's page on the screen: which of its parts show, and what its buttons do.

import { byId, onClicks } from "../ui/dom.js";
import { invite } from "../ui/invite.js";
import { roundIsOn } from "../ui/rounds.js";
import { t } from "../words.js";
import { addBot, changeSettings, endRound, giveUp, leave, pickRival, rename } from "./dialogs.js";
import { DoorView } from "./door.js";
import { drawNextRound, drawWaiting } from "./next-round.js";
import { OwnBoardView } from "./own-board.js";
import { drawResults, drawStandings } from "./results.js";
import { drawTimeLeft, RivalsView } from "./rivals.js";
import { SeatsView } from "./seats.js";
import { command } from "./session.js";
import { isPractising } from "./state.js";

/** @import { Action, Loop, State } from "./state.js" */

export class RoomView {
  #door = new DoorView();
  #ownBoard;
  #rivals = new RivalsView();
  #seats = new SeatsView();
  #restingTitle = document.title;
  #revision = 0;

  /** @param {Loop} loop */
  constructor(loop) {
    const { state } = loop;
    this.#ownBoard = new OwnBoardView(loop);
    byId("invite").append(invite());
    onClicks({
      start: () => command(state, { type: "start", round: (state.room.info?.round ?? 0) + 1 }),
      leave: () => leave(state),
      rename: () => rename(state),
      settings: () => changeSettings(state),
      "add-bot": () => addBot(loop),
      "give-up": () => giveUp(state),
      "end-round": () => endRound(state),
      "pick-rival": () => pickRival(loop),
      "new-scramble": () => loop.dispatch({ type: "practise" }),
    });
  }

  /** @param {State} state @param {Action} action */
  react(state, action) {
    // The door goes first: a hidden board cannot take the focus.
    this.#door.draw(state);
    this.#ownBoard.react(state);
    if (action.type !== "events") return;
    this.#rivals.react(state, action.events);
    // A racer who is watching a replay in another tab sees the next round begin in this tab's title.
    const title = state.room.me?.state === "racing" ? t("room.titleRacing", { title: this.#restingTitle }) : this.#restingTitle;
    if (title !== document.title) document.title = title;
  }

  /** @param {State} state */
  draw(state) {
    const { info } = state.room;
    if (!info || state.door) return;
    if (state.revision !== this.#revision) this.#drawParts(state, info);
    this.#revision = state.revision;
    this.#ownBoard.draw(state, info);
    drawTimeLeft(state, info);
    drawWaiting(state, info);
  }

  /** @param {State} state @param {RoomInfo} info */
  #drawParts(state, info) {
    const { room } = state;
    const on = roundIsOn(info);
    const friends = info.settings.kind === "friends";
    const shown = {
      race: on,
      "end-round": on && room.host,
      results: info.phase === "results",
      standings: !on && info.round > 1 && room.standings().length > 0,
      invite: !on && friends,
      next: !on,
      seats: !on && (friends || info.phase === "lobby"),
    };
    for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
    byId("room").dataset.view = !on ? info.phase : isPractising(state) ? "watching" : "racing";
    byId("room").toggleAttribute("data-practice", isPractising(state));
    byId("room").toggleAttribute("data-final", Boolean(info.final));
    if (shown.race) this.#rivals.draw(state, info);
    if (shown.results) drawResults(state, info);
    if (shown.standings) drawStandings(state, info);
    if (shown.next) drawNextRound(state, info);
    if (shown.seats) this.#seats.draw(state, info);
  }
}
