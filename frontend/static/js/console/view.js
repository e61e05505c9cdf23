// The console on the screen: its cards, or why it has closed.

import { page, siteUrl } from "../page.js";
import { byId, closeDialogs, el, onClicks, refill } from "../ui/dom.js";
import { liftBans } from "../ui/expelling.js";
import { invite } from "../ui/invite.js";
import { drawDialogs } from "../ui/messages.js";
import { takeTeamNames } from "../ui/teams.js";
import { t } from "../words.js";
import { drawFormats, setUpFormats } from "./formats.js";
import { setHomework } from "./homework-dialog.js";
import { drawHostLink, setUpHostLink } from "./host-link.js";
import { drawLesson, setUpLesson } from "./lesson.js";
import { MatchView } from "./match.js";
import { drawNames, setUpNames } from "./names.js";
import { NextView } from "./next.js";
import { editPlan } from "./plan-dialog.js";
import { drawPlan } from "./plan.js";
import { drawResults, setUpResults } from "./results.js";
import { drawSwitches, setUpRoomControls } from "./room-controls.js";
import { SeatsView } from "./seats.js";
import { command } from "./session.js";
import { isHosting } from "./state.js";
import { showTerm } from "./term-dialog.js";
import { drawTitle, setUpTitle } from "./title.js";

/** @import { Action, Closed, Loop, State } from "./state.js" */

export class ConsoleView {
  #next;
  #match;
  #seats;
  #revision = 0;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#next = new NextView(loop);
    this.#match = new MatchView(loop.state);
    this.#seats = new SeatsView(loop);
    byId("invite-ways").append(invite());
    onClicks({
      "edit-plan": () => editPlan(loop.state),
      "set-homework": () => setHomework(loop.state),
      "show-term": () => showTerm(loop),
      bans: () => liftBans(loop.state.room.info, (message) => command(loop.state, message)),
    });
    document.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(`a[href$="${page.code}/watch"]`)) loop.dispatch({ type: "wallOpened" });
    });
    setUpFormats(loop.state);
    setUpHostLink(loop);
    setUpLesson(loop);
    setUpTitle(loop);
    setUpNames(loop);
    setUpResults(loop);
    setUpRoomControls(loop);
  }

  /** @param {State} state @param {Action} action */
  react(state, action) {
    takeTeamNames(state.room.info);
    if (action.type === "events") this.#seats.react(state, action.events);
  }

  /** @param {State} state */
  draw(state) {
    if (state.revision === this.#revision) return;
    this.#revision = state.revision;
    drawDialogs();
    const { info } = state.room;
    const hosting = isHosting(state);
    byId("door").hidden = hosting;
    byId("console").hidden = byId("console-nav").hidden = byId("class-bar").hidden = !hosting;
    if (state.closed) drawClosed(state.closed);
    if (!info || !hosting) return;
    byId("console").dataset.phase = info.open ? "open" : info.phase;
    byId("to-race").hidden = info.settings.kind === "classroom";
    this.#next.draw(info);
    this.#match.draw(state, info);
    this.#seats.draw(state, info);
    drawTitle(state, info);
    drawLesson(state, info);
    drawHostLink(state, info);
    drawResults(state);
    drawFormats(info);
    drawPlan(info);
    drawNames(state, info);
    drawSwitches(state, info);
  }
}

/** @param {Closed} closed */
function drawClosed(closed) {
  const { title, text, steps, mayRace } = closed;
  closeDialogs();
  refill(byId("door"), closed, () => [
    el("h1", {}, title),
    el("p", { class: "soft" }, text),
    steps && el("ol", { class: "ways-back" }, ...steps.map((step) => el("li", {}, step))),
    el("a", { class: steps ? "button" : "button primary", href: siteUrl(mayRace ? `r/${page.code}` : "") }, t(mayRace ? "console.closed.joinAsRacer" : "page.goHome")),
  ]);
}
