// Every change to the room page's state, in the order in which it is made.

import { noteAnswersSeen } from "../answers.js";
import { fetchPar } from "../net/api.js";
import { onlyProgress } from "../net/room-state.js";
import { page } from "../page.js";
import { browserStore } from "../storage.js";
import { toast } from "../ui/messages.js";
import { numbered } from "../ui/rounds.js";
import { t } from "../words.js";
import { dealPractice, prepareBoard } from "./dealing.js";
import { followHeadway } from "./headway.js";
import { askForHint, takeHint } from "./hints.js";
import { choosePastime, followPastime, turnToPastime } from "./pastime.js";
import { addPick, arrangeRivals, resendPicks } from "./picks.js";
import { addMoves, followRun, giveUpRun, mendRun, resendMoves, saveRun } from "./racing.js";
import { command, hearRefusal, knockAgain, rememberName, settleIn, takeSeat, watchConnection } from "./session.js";
import { isPupil } from "./state.js";
import { keepRecord, keepTry } from "./tries.js";

/** @import { Action, Loop, State } from "./state.js" */

/** Rivals' boards move in every frame. Their counts and places follow only this often, which leaves a weak device time for the racer's own moves. */
const PROGRESS_MS = 300;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  apply(state, action, loop);
  watchConnection(state);
  if (action.type !== "tick") followHeadway(state);
  if (action.type === "tick" || action.type === "move" || action.type === "save") return;
  if (action.type === "events" && onlyProgress(action.events)) return loop.later(PROGRESS_MS, { type: "progress" });
  arrangeRivals(state, loop);
  findPar(state, loop);
  noteAnswersSeen(state.room);
  state.revision++;
}

/** @param {State} state @param {Action} action @param {Loop} loop */
function apply(state, action, loop) {
  switch (action.type) {
    case "events":
      for (const event of action.events) hear(state, event, loop);
      followPastime(state, loop);
      followRun(state, loop);
      prepareBoard(state);
      rememberName(state);
      keepRecord(state);
      keepTry(state);
      break;
    case "door":
      state.door = action.door;
      break;
    case "atDoor":
      if (state.door?.kind === "claim") state.door.snapshot = action.snapshot;
      break;
    case "raceBot":
      state.botToRace = action.level;
      break;
    case "chooseBot":
      state.botLevel = action.level;
      break;
    case "sit":
      takeSeat(state, action.seat, action.connection);
      state.roundToBegin = action.begins ?? 0;
      break;
    case "unseated":
      saveRun(state);
      state.seat = null;
      break;
    case "knock":
      knockAgain(state);
      break;
    case "move":
      state.tiles = action.tiles;
      addMoves(state, action.letters, loop);
      break;
    case "giveUp":
      giveUpRun(state, action.round, loop);
      break;
    case "askForHint":
      askForHint(state);
      break;
    case "hint":
      takeHint(state, action.event, loop);
      break;
    case "turn":
      turnToPastime(state);
      break;
    case "pastime":
      choosePastime(state, action.pastime);
      break;
    case "toggle":
      state.choices[action.choice] = !state.choices[action.choice];
      browserStore.set("roomChoices", state.choices);
      turnToPastime(state);
      break;
    case "leave":
      state.leaving = command(state, { type: "leave" });
      state.toConsole = Boolean(action.toConsole);
      break;
    case "resend":
      resendMoves(state);
      break;
    case "save":
      saveRun(state);
      break;
    case "practise":
      dealPractice(state);
      break;
    case "pick":
      addPick(state, action.racer);
      break;
    case "par":
      if (state.par.round === action.round) state.par = { round: action.round, moves: action.moves };
  }
}

/** @param {State} state @param {ServerEvent} event @param {Loop} loop */
function hear(state, event, loop) {
  if (event.type === "welcome" || event.type === "room") explainJump(state, event.room);
  state.room.apply(event);
  switch (event.type) {
    case "welcome":
      resendPicks(state);
      followRun(state, loop, { snapshot: true });
      settleIn(state, event);
      break;
    case "go":
      followRun(state, loop, { justDealt: true });
      break;
    case "hint":
      takeHint(state, event, loop);
      break;
    case "error":
      mendRun(state, event.code, loop);
      hearRefusal(state, event, loop);
  }
}

/** Says why a round leaves the screen without its results. @param {State} state @param {RoomInfo} next */
function explainJump(state, next) {
  const { info, me } = state.room;
  if (!info) return;
  if (info.phase === "countdown" && next.round < info.round) toast(t(isPupil(state) ? "room.calledOffByTeacher" : "room.calledOff"));
  else if (me?.state === "racing" && next.round > info.round) toast(numbered({ round: "room.offline.missedEnd", homework: "room.offline.missedHomeworkEnd" }, info));
}

/** @param {State} state @param {Loop} loop */
function findPar(state, loop) {
  const { room } = state;
  const round = room.info?.phase === "results" && !room.info.race?.rush ? room.info.round : 0;
  if (state.par.round === round) return;
  state.par = { round, coming: round > 0 };
  if (!round) return;
  fetchPar(page.code, round, () => room.info?.round === round).then((par) => loop.dispatch({ type: "par", round, moves: par?.moves }));
}
