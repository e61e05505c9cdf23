// Every change to the home page's state, in the order in which it is made.

import { siteUrl } from "../page.js";
import { isSolved, parseSize } from "../puzzle/rules.js";
import { isSeed } from "../puzzle/scramble.js";
import { browserStore, hostedRooms, randomText } from "../storage.js";
import { formatSize } from "../ui/format.js";
import { toast } from "../ui/messages.js";
import { t } from "../words.js";
import { withAttempt } from "./records.js";
import { soloSize } from "./state.js";

/** @import { Action, Game, Loop, Size, State } from "./state.js" */

/** @param {State} state @param {Action} action @param {Loop} loop */
export function update(state, action, loop) {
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
    case "creating":
      state.creating = action.creating;
      break;
    case "shown":
      state.creating = false;
      state.hosted = hostedRooms();
  }
  if (state.attempt.running) loop.nextFrame({ type: "frame" });
}

/** @param {State} state @param {URLSearchParams} link */
function beginFromLink(state, link) {
  const remembered = parseSize(browserStore.get("size", "")) ?? soloSize(state);
  const size = link.has("size") ? parseSize(link.get("size") ?? "") : link.has("seed") ? soloSize(state) : remembered;
  const [seed, style] = [link.get("seed"), link.get("style") ?? "uniform"];
  if (!size) toast(t("home.link.badSize"));
  else if (seed !== null && !isSeed(seed)) toast(t("home.link.badSeed"));
  else if (style !== "uniform" && style !== "swaps") toast(t("home.link.badStyle"));
  else if (seed !== null) return begin(state, { ...size, seed, style, counts: false });
  newScramble(state, size ?? remembered);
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
  if (location.search) history.replaceState(null, "", siteUrl(""));
  begin(state, { ...size, seed: randomText(12), style: "uniform", counts: true });
}

/** @param {State} state @param {Game} game */
function begin(state, game) {
  if (state.attempt.running) record(state, null);
  state.game = game;
  state.attempt = { moves: 0, startedAt: 0, ms: 0, running: false };
  state.solved = null;
  state.records = storedRecords(game);
}

/** The clock starts with the first move. @param {State} state @param {string} letters @param {number[]} tiles */
function addMoves(state, letters, tiles) {
  const { attempt, game } = state;
  if (attempt.moves === 0) attempt.startedAt = performance.now();
  attempt.moves += letters.length;
  attempt.ms = Math.floor(performance.now() - attempt.startedAt);
  attempt.running = !isSolved(tiles);
  if (attempt.running) return;
  state.solved = { best: game.counts && attempt.ms < (storedRecords(game).bestMs ?? 0) };
  record(state, attempt);
}

/** Another tab may have added to them. @param {Size} size @returns {State["records"]} */
function storedRecords(size) {
  return browserStore.get(`records.${formatSize(size)}`, { recent: [] });
}

/** @param {State} state @param {{ms: number, moves: number} | null} solve */
function record(state, solve) {
  if (!state.game.counts) return;
  state.records = withAttempt(storedRecords(state.game), solve);
  browserStore.set(`records.${formatSize(state.game)}`, state.records);
}
