// Every change to the home page's state, in the order in which it is made.

import { followHint } from "../board/hint.js";
import { onwardUrl, siteUrl } from "../page.js";
import { noteAttempt } from "../practice/solves.js";
import { afterMoves, isSolved, slideLetters } from "../puzzle/rules.js";
import { addAttempt, addRush, clearRecords, RUSH_SECONDS, storedRecords } from "../records.js";
import { randomText } from "../storage.js";
import { toast } from "../ui/messages.js";
import { newAttempt } from "./attempt.js";
import { begunBoards, findBegun, ownBegun, saveBegun, setAsideBegun, takeBegun } from "./begun.js";
import { dayOf, daysBetween } from "./calendar.js";
import { dailyGame, dailyResult, dailyStatus, findDailyPar, keepDailyResult } from "./daily.js";
import { askForHint, takeHint } from "./hints.js";
import { kindOf, lastKind, rememberKind, rowOf, sameKind } from "./kind.js";
import { readLink } from "./link.js";
import { ownRooms } from "./own-rooms.js";
import { readClocks, runOn } from "./stopwatch.js";

/** @import { Begun } from "./begun.js" */
/** @import { Action, Game, Kind, Loop, State } from "./state.js" */

/** A board whose tab went without a word counts as dropped after this long. */
const FORGOTTEN_MS = 86_400_000;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  const { ended } = state;
  runClock(state);
  switch (action.type) {
    case "link":
      beginFromLink(state, action.link);
      break;
    case "scramble":
      newScramble(state, state.game.day && !action.change ? lastKind() : kindOf({ ...state.game, ...action.change }));
      break;
    case "resize":
      resizeBy(state, action.step);
      break;
    case "again":
      if (state.game.day && !state.ended) break;
      begin(state, { ...state.game, day: undefined, counts: state.game.counts && state.attempt.moves === 0 && state.attempt.hints === 0 });
      break;
    case "daily":
      openDaily(state, dayOf(new Date()));
      break;
    case "par":
      state.seekingPar = false;
      break;
    case "move":
      addMoves(state, action.letters, action.tiles);
      break;
    case "askHint":
      askForHint(state, loop);
      break;
    case "hint":
      catchUp(state);
      takeHint(state, action);
      if (state.attempt.running) save(state);
      break;
    case "clear":
      clearRecords(action.everyKind ? undefined : state.game);
      if (state.ended) state.ended.best = false;
      break;
    case "creating":
      state.creating = action.creating;
      break;
    case "hidden":
    case "left":
      // A page that is closed gets both, in either order.
      if (state.sight !== "left") state.sight = action.type;
      if (catchUp(state)) save(state);
      break;
    case "shown":
      state.sight = document.hidden ? "hidden" : "shown";
      state.creating = false;
      state.rooms = ownRooms();
      if (catchUp(state)) save(state);
      break;
    case "stored":
      state.rooms = ownRooms();
      catchUp(state);
  }
  if (action.type !== "frame") readStored(state);
  if (state.ended && state.ended !== ended) findDailyPar(state, loop);
  if (state.attempt.running) loop.nextFrame({ type: "frame" });
}

/** @param {State} state */
function readStored(state) {
  const { game } = state;
  state.records = storedRecords(game);
  state.daily = dailyStatus();
  state.par = game.day ? dailyResult(game.day)?.par : undefined;
}

/** @param {State} state */
function runClock(state) {
  const { attempt, game } = state;
  if (!attempt.running) return;
  attempt.watch = runOn(attempt.watch, readClocks(), state.sight === "shown", game.day ? Infinity : undefined);
  if (attempt.watch.lost && game.counts) loseTime(state);
  if (!game.rush || attempt.watch.ms < RUSH_SECONDS * 1000) return;
  // Another tab may have taken this rush up, and have come further or recorded it.
  const begun = findBegun(game.id);
  if (!begun) return newScramble(state, kindOf(game));
  if (isBehind(state, begun)) return resume(state, begun);
  end(state);
}

/** A board whose time is no longer known can be played on, and counts as unfinished. @param {State} state */
function loseTime(state) {
  const { attempt, game } = state;
  game.counts = false;
  const begun = findBegun(game.id);
  if (!begun) return;
  drop(begun);
  saveBegun({ ...begun, game, watch: attempt.watch });
  state.records = storedRecords(game);
}

/** Takes in what another tab has done with this board. Returns whether it is still being played. @param {State} state */
function catchUp(state) {
  if (!state.attempt.running) return false;
  const begun = findBegun(state.game.id);
  if (!begun) moveOn(state);
  else if (isBehind(state, begun)) resume(state, begun);
  return state.attempt.running;
}

/** From a board that another tab has ended. @param {State} state */
function moveOn(state) {
  const { game } = state;
  if (game.day && dailyResult(game.day)) openDaily(state, game.day);
  else newScramble(state, game.day ? lastKind() : kindOf(game));
}

/** Its clock starts when its tiles are first shown, and runs until it is solved, whatever is played meanwhile. @param {State} state @param {string} day */
function openDaily(state, day) {
  const game = dailyGame(day);
  const [result, begun] = [dailyResult(day), findBegun(game.id)];
  forgetLink();
  begin(state, game, game.id);
  if (result) {
    state.attempt = { ...result, running: false };
    state.ended = { best: false, replay: result.replay, earlier: true };
    return;
  }
  resume(state, begun ?? { ...state.attempt, game, watch: { ms: 0, ...readClocks() }, left: false });
  save(state);
}

/** @param {State} state @param {Begun} begun */
function isBehind({ game, attempt }, begun) {
  return begun.moves !== attempt.moves || begun.hints !== attempt.hints || begun.game.counts !== game.counts;
}

/** @param {State} state @param {URLSearchParams} link */
function beginFromLink(state, link) {
  const { kind, seed, style, problem } = readLink(link, lastKind());
  if (problem) toast(problem);
  else if (kind && seed !== null) {
    const found = resumeAny(state, (game) => game.linked && game.seed === seed && game.style === style && sameKind(game, kind));
    return found || begin(state, { ...kind, seed, style, counts: false, linked: true });
  } else if (resumeAny(state, (game) => !game.linked && (!kind || (!game.day && sameKind(game, kind))))) return forgetLink();
  newScramble(state, kind ?? lastKind());
}

/** Goes on with this tab's own board, or else with one that a closed tab has just left. @param {State} state @param {(game: Game) => boolean} fits */
function resumeAny(state, fits) {
  const orphans = begunBoards().filter(({ left, watch }) => left && !runOn(watch, readClocks(), false).lost);
  const begun = [ownBegun(), ...orphans].find((begun) => begun && !isOutdated(begun) && fits(begun.game));
  if (!begun) return false;
  resume(state, begun);
  if (state.attempt.running) save(state);
  return true;
}

/** @param {State} state @param {Begun} begun */
function resume(state, { game, tiles, moves, letters, at, watch, boards, solvedMs, hints, hintedAt }) {
  state.game = game;
  state.row = rowOf(game);
  state.attempt = { tiles, moves, letters, at, watch, boards, solvedMs, hints, hintedAt, running: true };
  state.hint = null;
  runClock(state);
}

/** @param {State} state @param {number} step */
function resizeBy(state, step) {
  const { game } = state;
  const [width, height] = [game.width, game.height].map((side) => Math.min(10, Math.max(2, side + step)));
  if (width !== game.width || height !== game.height) newScramble(state, kindOf({ ...game, width, height }));
}

/** @param {State} state @param {Kind} kind */
function newScramble(state, kind) {
  rememberKind(kind);
  forgetLink();
  const game = { ...kind, seed: randomText(12), style: "uniform", counts: true, linked: false };
  // Every board of depth 1 is such a board, and a rush goes on after its first.
  while (kind.depth !== 1 && !kind.rush && solvedInOneSlide(rowOf(game)[0], kind.width)) game.seed = randomText(12);
  begin(state, game);
}

/** The clock starts with the first slide, so such a board would take no time. @param {number[]} tiles @param {number} width */
function solvedInOneSlide(tiles, width) {
  return isSolved(afterMoves(tiles, width, slideLetters(tiles, width, tiles.length - 1)) ?? tiles);
}

function forgetLink() {
  const plain = onwardUrl(siteUrl(""));
  if (location.search !== new URL(plain).search) history.replaceState(history.state, "", plain);
}

/** @param {State} state @param {Omit<Game, "id">} game */
function begin(state, game, id = randomText(12)) {
  if (state.game.day) setAsideBegun();
  for (const begun of begunBoards().reverse()) {
    const passedOver = begun.left && game.counts && sameKind(begun.game, game);
    const forgotten = Date.now() - begun.watch.date > FORGOTTEN_MS;
    if (begun.game.day ? isOutdated(begun) : begun.game.id === state.game.id || passedOver || forgotten) drop(begun);
  }
  state.game = { ...game, id };
  state.row = rowOf(game);
  state.attempt = newAttempt(state.row[0]);
  state.hint = state.ended = null;
}

/** A daily puzzle can be finished until the next day is over. @param {Begun} begun */
function isOutdated({ game: { day } }) {
  return day !== undefined && daysBetween(day, dayOf(new Date())) > 1;
}

/** A rush's records have no average, and a board with a hint counts in none. @param {Begun} begun */
function drop(begun) {
  const { game, hints } = begun;
  if (!takeBegun(game.id)) return;
  noteAttempt(game, begun, true);
  if (game.counts && !game.rush && hints === 0) addAttempt(game, null);
}

/** The clock starts with the first move. @param {State} state @param {string} letters @param {number[]} tiles */
function addMoves(state, letters, tiles) {
  const { attempt, game } = state;
  // A rush may have run out since the last frame, and another tab may have ended this board a moment ago.
  if (state.ended || String(afterMoves(attempt.tiles, game.width, letters)) !== String(tiles)) return;
  if (attempt.running && !findBegun(game.id)) return moveOn(state);
  if (!attempt.running) attempt.watch = { ms: 0, ...readClocks() };
  attempt.running = true;
  attempt.moves += letters.length;
  attempt.letters += letters;
  attempt.at.push(...Array.from(letters, () => Math.floor(attempt.watch.ms)));
  state.hint = followHint(state.hint, letters);
  if (isSolved(tiles)) {
    attempt.boards++;
    attempt.solvedMs = Math.floor(attempt.watch.ms);
    state.hint = null;
  }
  attempt.tiles = (isSolved(tiles) && state.row[attempt.boards]) || tiles;
  if (isSolved(attempt.tiles)) end(state);
  else save(state);
}

/** @param {State} state */
function end(state) {
  const { game, attempt } = state;
  const { boards, solvedMs: ms, moves } = attempt;
  const counts = game.counts && attempt.hints === 0;
  state.ended = { best: counts && (game.rush ? addRush(game, { boards, ms }) : addAttempt(game, { ms, moves })), replay: noteAttempt(game, attempt) };
  if (game.day) keepDailyResult(game.day, attempt, state.ended.replay);
  takeBegun(game.id);
  state.records = storedRecords(game);
  state.hint = null;
  attempt.running = false;
}

/** @param {State} state */
function save({ game, attempt: { tiles, moves, letters, at, watch, boards, solvedMs, hints, hintedAt }, sight }) {
  saveBegun({ game, tiles, moves, letters, at, watch, boards, solvedMs, hints, hintedAt, left: sight === "left" });
}
