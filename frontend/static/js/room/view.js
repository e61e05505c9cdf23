// The room's page on the screen: which of its parts show, and what its buttons do.

import { board } from "../board/stage.js";
import { challengeFriend } from "../challenge.js";
import { page } from "../page.js";
import { byId, onClicks, setText } from "../ui/dom.js";
import { liftBans } from "../ui/expelling.js";
import { invite } from "../ui/invite.js";
import { drawDialogs, toast } from "../ui/messages.js";
import { roundInLesson, roundIsOn } from "../ui/rounds.js";
import { takeTeamNames } from "../ui/teams.js";
import { t } from "../words.js";
import { addBot, endRound, giveUp, leave, notYou, pickRival, pickToRemove, rename } from "./dialogs.js";
import { DoorView } from "./door.js";
import { FeelView } from "./feel.js";
import { GhostsView } from "./ghosts.js";
import { LearnDialog } from "./learning.js";
import { changeTeams, chooseFormat, hostWithoutRacing, restartMatch } from "./match-dialogs.js";
import { MatchView } from "./match.js";
import { drawNextRound, drawWaiting, startRound } from "./next-round.js";
import { drawOpenRound, listenToOpenRound } from "./open-round.js";
import { OwnBoardView } from "./own-board.js";
import { showProgress } from "./progress.js";
import { drawResults, drawStandings, listedStandings } from "./results.js";
import { RivalsView } from "./rivals.js";
import { drawRoundClock } from "./round-clock.js";
import { SeatsView } from "./seats.js";
import { command } from "./session.js";
import { changeSettings } from "./settings.js";
import { isOutsideRun, isPractising, isPupil, solvedTooLate } from "./state.js";
import { drawTopBar } from "./top-bar.js";

/** @import { Action, Loop, State } from "./state.js" */

export class RoomView {
  #door = new DoorView();
  #learn = new LearnDialog();
  #ownBoard;
  #feel;
  #rivals = new RivalsView();
  #ghosts = new GhostsView();
  #match = new MatchView();
  #seats = new SeatsView();
  #revision = 0;

  /** @param {Loop} loop */
  constructor(loop) {
    const { state } = loop;
    this.#ownBoard = new OwnBoardView(loop);
    this.#feel = new FeelView(state);
    /** For a button that deals a board, which may be out of sight. @param {Action} action */
    const onBoard = (action) => () => {
      loop.dispatch(action);
      board.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    onClicks({
      start: () => startRound(state),
      format: () => chooseFormat(state),
      "change-teams": () => changeTeams(state),
      "restart-match": () => restartMatch(state),
      "only-host": () => hostWithoutRacing(loop),
      leave: () => leave(loop),
      "not-you": () => notYou(loop),
      progress: () => showProgress(state).catch((error) => toast(error.message)),
      rename: () => rename(state),
      settings: () => changeSettings(state),
      "head-starts-on": () => command(state, { type: "settings", settings: { headStarts: true, depth: 0 } }),
      "add-bot": () => addBot(loop),
      "give-up": () => giveUp(loop),
      "end-round": () => endRound(state),
      "pick-rival": () => pickRival(loop),
      "remove-racer": () => pickToRemove(state),
      bans: () => liftBans(state.room.info, (message) => command(state, message)),
      hurry: () => command(state, { type: "hurry", round: state.room.info?.round }),
      "new-scramble": () => loop.dispatch({ type: "practise" }),
      hint: () => loop.dispatch({ type: "askForHint" }),
      learn: () => this.#learn.open(),
      "open-learn": () => this.#learn.open(),
      challenge: () => challengeWithRound(state),
      "practise-now": onBoard({ type: "pastime", pastime: "practice" }),
      "practise-next": onBoard({ type: "pastime", pastime: "practice" }),
      "watch-race": () => loop.dispatch({ type: "pastime", pastime: "watch" }),
      "hide-rivals": () => loop.dispatch({ type: "toggle", choice: "hideRivals" }),
      detail: () => loop.dispatch({ type: "toggle", choice: "detail" }),
    });
    listenToOpenRound(state);
  }

  /** @param {State} state @param {Action} action */
  react(state, action) {
    takeTeamNames(state.room.info);
    // The door goes first: a hidden board cannot take the focus.
    this.#door.draw(state);
    if (state.revision !== this.#revision) drawTopBar(state);
    this.#ownBoard.react(state, action);
    this.#feel.react(state, action);
    if (action.type !== "events") return;
    this.#rivals.react(state, action.events);
  }

  /** @param {State} state */
  draw(state) {
    const { info } = state.room;
    drawDialogs();
    document.body.classList.toggle("in-race", Boolean(info && !state.door && roundIsOn(info) && !isPractising(state) && !isOutsideRun(state)));
    if (!info || state.door) return;
    const focused = document.activeElement;
    const revised = state.revision !== this.#revision;
    if (revised) this.#drawParts(state, info);
    if (revised) this.#feel.draw(state, info);
    this.#revision = state.revision;
    this.#ownBoard.draw(state, info);
    if (roundIsOn(info)) drawRoundClock(state, info);
    this.#ghosts.draw(state, info);
    drawWaiting(state, info);
    if (revised) rescueFocus(focused);
  }

  /** @param {State} state @param {RoomInfo} info */
  #drawParts(state, info) {
    const { room } = state;
    const on = roundIsOn(info);
    const friends = info.settings.kind === "friends";
    const outside = isOutsideRun(state);
    const hosts = on && room.host && !info.open;
    const shown = {
      race: on && !outside,
      open: outside,
      "end-round": hosts,
      "remove-racer": hosts && room.racerCount > 1,
      results: info.phase === "results",
      standings: !on && !info.match?.bracket && (roundInLesson(info) > 1 || Boolean(info.match?.rounds && !info.teams)) && listedStandings(state).length > 0,
      invite: friends && (!on || (outside && room.me?.state === "waiting" && !info.race?.challenger && room.closesInMs() > 0)),
      next: !on,
      "host-tools": !on && room.host,
      "restart-match": Boolean(info.match?.rounds),
      progress: (info.lesson ?? 1) > 1 && isPupil(state),
      seats: !on && (friends || info.phase === "lobby"),
    };
    if (byId("open").hidden === shown.open) scrollTo(0, 0);
    for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
    byId("room").dataset.view = viewName(state, info);
    byId("room").dataset.kind = info.settings.kind;
    setText(byId("end-round"), t(info.phase === "countdown" ? "round.callOff" : "round.end.button"));
    const practice = isPractising(state);
    const traits = {
      "data-practice": practice,
      "data-pastime": state.pastime !== "",
      "data-final": Boolean(info.final) && !solvedTooLate(state) && !state.pastime,
      "data-rush": Boolean(info.race?.rush) && !practice,
      "data-match": Boolean(info.race?.inMatch),
      "data-open": Boolean(info.race?.open),
      "data-hints": on && Boolean(info.settings.hints) && !practice,
    };
    for (const [name, holds] of Object.entries(traits)) byId("room").toggleAttribute(name, holds);
    // A pupil's way out is far from the board.
    const giveUpHome = byId(isPupil(state) ? "race-tools" : "own-tools");
    if (byId("give-up").parentNode !== giveUpHome) giveUpHome.append(byId("give-up"));
    byId("give-up").classList.toggle("quiet", isPupil(state));
    // Its QR code is not fetched for a pupil, or for a newcomer who is still at the door.
    if (shown.invite && !byId("invite").querySelector(".invite")) byId("invite").append(invite());
    this.#match.draw(state, info);
    if (shown.race) this.#rivals.draw(state, info);
    if (shown.open) drawOpenRound(state, info);
    if (shown.results) drawResults(state, info);
    if (shown.standings) drawStandings(state, info);
    if (shown.next) drawNextRound(state, info);
    if (shown.seats) this.#seats.draw(state, info);
  }
}

/** @param {State} state @param {RoomInfo} info */
function viewName(state, info) {
  if (!roundIsOn(info)) return info.phase;
  if (isOutsideRun(state)) return state.run ? "results" : "boardless";
  if (state.pastime === "watch") return "finished";
  return isPractising(state) && !state.run ? "watching" : "racing";
}

/** @param {State} state */
function challengeWithRound({ room, seat }) {
  const round = room.info?.round ?? 0;
  return challengeFriend(`${page.code}.${round}.${room.you}`, { room: page.code, round, token: seat?.token });
}

/** A control that goes while it has the focus would drop it to the top of the page. @param {Element | null} focused before the page was drawn */
function rescueFocus(focused) {
  /** @param {Element} element */
  const shows = (element) => element.getClientRects().length > 0;
  if (!focused || focused === document.body || shows(focused)) return;
  ["results-title", "open-title", "practise-now", "board"].map((id) => byId(id)).find(shows)?.focus({ preventScroll: true });
}
