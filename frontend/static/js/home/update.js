// Every change to the home page's state, in the order in which it is made.

import { siteUrl } from "../page.js";
import { afterMoves, isSolved, parseSize, slideLetters } from "../puzzle/rules.js";
import { isSeed, scramble } from "../puzzle/scramble.js";
import { browserStore, hostedRooms, randomText } from "../storage.js";
import { formatSize } from "../ui/format.js";
import { toast } from "../ui/messages.js";
import { t } from "../words.js";
import { begunBoards, findBegun, ownBegun, saveBegun, takeBegun } from "./begun.js";
import { addAttempt, clearRecords, storedRecords } from "../records.js";
import { soloSize } from "./state.js";
import { readClocks, runOn } from "./stopwatch.js";

/** @import { Begun } from "./begun.js" */
/** @import { Action, Game, Loop, Size, State } from "./state.js" */

/** A board whose tab went without a word counts as dropped after this long. */
const FORGOTTEN_MS = 86_400_000;

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
  runClock(state);
  switch (action.type) {
    case "link":
      beginFromLink(state, action.link);
      break;
    case "scramble":
      newScramble(state, action.size);
      break;
    case "resize":
      resizeBy(state, action.step);
      break;
    case "again":
      begin(state, { ...state.game, counts: state.game.counts && state.attempt.moves === 0 });
      break;
    case "move":
      addMoves(state, action.letters, action.tiles);
      break;
    case "clear":
      clearRecords(action.everySize ? undefined : state.game);
      if (state.solved) state.solved.best = false;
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
      state.hosted = hostedRooms();
      if (catchUp(state)) save(state);
      break;
    case "stored":
      catchUp(state);
  }
  if (action.type !== "frame") state.records = storedRecords(state.game);
  if (state.attempt.running) loop.nextFrame({ type: "frame" });
}

/** A board whose time is no longer known can be played on, and counts as unfinished. @param {State} state */
function runClock(state) {
  const { attempt, game } = state;
  if (!attempt.running) return;
  attempt.watch = runOn(attempt.watch, readClocks(), state.sight === "shown");
  if (!attempt.watch.lost || !game.counts) return;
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
  if (!begun) newScramble(state, soloSize(state));
  else if (begun.moves !== state.attempt.moves || begun.game.counts !== state.game.counts) resume(state, begun);
  return state.attempt.running;
}

/** @param {State} state @param {URLSearchParams} link */
function beginFromLink(state, link) {
  const remembered = parseSize(browserStore.get("size", "")) ?? soloSize(state);
  const size = link.has("size") ? parseSize(link.get("size") ?? "") : link.has("seed") ? soloSize(state) : remembered;
  const [seed, style] = [link.get("seed"), link.get("style") ?? "uniform"];
  if (!size) toast(t("home.link.badSize"));
  else if (seed !== null && !isSeed(seed)) toast(t("home.link.badSeed"));
  else if (style !== "uniform" && style !== "swaps") toast(t("home.link.badStyle"));
  else if (seed !== null) {
    const found = resumeAny(state, (game) => game.linked && game.seed === seed && game.style === style && sameSize(game, size));
    return found || begin(state, { ...size, seed, style, counts: false, linked: true });
  } else if (resumeAny(state, (game) => !game.linked && (!link.has("size") || sameSize(game, size)))) return forgetLink();
  newScramble(state, size ?? remembered);
}

/** Goes on with this tab's own board, or else with one that a closed tab has just left. @param {State} state @param {(game: Game) => boolean} fits */
function resumeAny(state, fits) {
  const orphans = begunBoards().filter(({ left, watch }) => left && !runOn(watch, readClocks(), false).lost);
  const begun = [ownBegun(), ...orphans].find((begun) => begun && fits(begun.game));
  if (!begun) return false;
  resume(state, begun);
  save(state);
  return true;
}

/** @param {State} state @param {Begun} begun */
function resume(state, { game, tiles, moves, watch }) {
  state.game = game;
  state.attempt = { tiles, moves, watch, running: true };
  runClock(state);
}

/** @param {State} state @param {number} step */
function resizeBy(state, step) {
  const { game } = state;
  const [width, height] = [game.width, game.height].map((side) => Math.min(10, Math.max(2, side + step)));
  if (width !== game.width || height !== game.height) newScramble(state, { width, height });
}

/** @param {State} state @param {Size} size */
function newScramble(state, size) {
  browserStore.set("size", formatSize(size));
  forgetLink();
  let seed = randomText(12);
  while (solvedInOneSlide(scramble(seed, size), size.width)) seed = randomText(12);
  begin(state, { ...size, seed, style: "uniform", counts: true, linked: false });
}

/** The clock starts with the first slide, so such a board would take no time. @param {number[]} tiles @param {number} width */
function solvedInOneSlide(tiles, width) {
  return isSolved(afterMoves(tiles, width, slideLetters(tiles, width, tiles.length - 1)) ?? tiles);
}

function forgetLink() {
  if (location.search) history.replaceState(null, "", siteUrl(""));
}

/** @param {State} state @param {Omit<Game, "id">} game */
function begin(state, game) {
  for (const begun of begunBoards().reverse()) {
    const passedOver = begun.left && game.counts && sameSize(begun.game, game);
    if (begun.game.id === state.game.id || passedOver || Date.now() - begun.watch.date > FORGOTTEN_MS) drop(begun);
  }
  state.game = { ...game, id: randomText(12) };
  state.attempt = { tiles: scramble(game.seed, game, game.style), moves: 0, watch: { ms: 0, date: 0 }, running: false };
  state.solved = null;
}

/** @param {Begun} begun */
function drop({ game }) {
  if (takeBegun(game.id) && game.counts) addAttempt(game, null);
}

/** The clock starts with the first move. @param {State} state @param {string} letters @param {number[]} tiles */
function addMoves(state, letters, tiles) {
  const { attempt, game } = state;
  // Another tab may have ended this board a moment ago, and recorded it.
  if (attempt.running && !findBegun(game.id)) return newScramble(state, soloSize(state));
  if (!attempt.running) attempt.watch = { ms: 0, ...readClocks() };
  attempt.tiles = tiles;
  attempt.moves += letters.length;
  attempt.running = !isSolved(tiles);
  if (attempt.running) return save(state);
  takeBegun(game.id);
  const { bestMs } = storedRecords(game);
  if (game.counts) addAttempt(game, { ms: Math.floor(attempt.watch.ms), moves: attempt.moves });
  state.solved = { best: bestMs !== undefined && storedRecords(game).bestMs !== bestMs };
}

/** @param {State} state */
function save({ game, attempt: { tiles, moves, watch }, sight }) {
  saveBegun({ game, tiles, moves, watch, left: sight === "left" });
}

/** @param {Size} a @param {Size} b */
function sameSize(a, b) {
  return a.width === b.width && a.height === b.height;
}
