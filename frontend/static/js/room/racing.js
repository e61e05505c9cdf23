// Keeps this racer's Run in step with the room, the board and the browser's storage.

import { page } from "../page.js";
import { browserStore } from "../storage.js";
import { deal } from "./dealing.js";
import { Run } from "./run.js";
import { isConnected, send } from "./session.js";
import { isPlaying, isPractising, runMs } from "./state.js";

/** @import { Loop, Seat, State } from "./state.js" */

const SAVE_DELAY_MS = 200;
const RATE_PAUSE_MS = 1000;
const CLOCK_SLACK_MS = 1000;

/** @typedef {import("./run.js").SavedRun & {info?: RoomInfo, savedAt: number}} StoredRun `info` is there while the racer is racing. */

/** @param {State} state @param {Loop} loop @param {{snapshot?: boolean, justDealt?: boolean}} [cause] */
export function followRun(state, loop, { snapshot, justDealt } = {}) {
  const { room } = state;
  const { info, me } = room;
  if (!info?.race?.scramble || !me?.tiles || me.state === "waiting") return void (state.run = null);
  const fresh = state.run?.saved.round !== info.round || state.run.saved.runs !== me.runs || state.runOwner !== me.id;
  if (!state.run || fresh) {
    state.run = new Run(info.round, info.race, browserStore.get(storageKey(me.id), null), me);
    state.runOwner = me.id;
    state.startedAt = performance.now() - (justDealt ? 0 : room.elapsedMs());
  }
  const { run } = state;
  const racing = me.state === "racing";
  // Moves that came too late for the round stay on the racer's own board.
  const keeps = run.passed(me.moves, me.tiles) && (run.moves === me.moves || me.state === "unfinished" || Boolean(info.race.rush));
  if (!racing && !keeps) run.adopt(me.moves, me.tiles, me.boards);
  if (racing && (fresh || snapshot)) run.reconcile(me.moves, me.tiles, me.boards);
  if (snapshot && Math.abs(runMs(state) - room.elapsedMs()) > CLOCK_SLACK_MS) state.startedAt = performance.now() - room.elapsedMs();
  const differs = (snapshot || !racing) && !isPractising(state) && String(state.tiles) !== String(run.tiles);
  if (fresh || differs) deal(state, info.race, run.tiles);
  run.acknowledge(me.moves);
  flush(state);
  if (fresh || racing !== state.savedAsRacing) saveSoon(state, loop);
}

/** @param {State} state @param {string} letters @param {Loop} loop */
export function addMoves(state, letters, loop) {
  const { run, room } = state;
  if (!run || isPractising(state)) return;
  const { solved } = run;
  run.add(letters, runMs(state));
  if (run.solved > solved && !run.finished && room.info?.race) deal(state, room.info.race, run.tiles);
  flush(state);
  saveSoon(state, loop);
}

/** @param {State} state @param {number} round @param {Loop} loop */
export function giveUpRun(state, round, loop) {
  if (state.run?.saved.round !== round || !isPlaying(state)) return;
  state.run.giveUp();
  flush(state);
  saveSoon(state, loop);
}

/** @param {State} state @param {string} code of the server's refusal @param {Loop} loop */
export function mendRun(state, code, loop) {
  const { me, info } = state.room;
  if (code === "rate_limited") {
    state.paused = true;
    loop.later(RATE_PAUSE_MS, { type: "resend" });
  } else if (code === "illegal_move" && state.run && me?.tiles && info?.race) {
    state.run.adopt(me.moves, me.tiles, me.boards);
    if (!isPractising(state)) deal(state, info.race, state.run.tiles);
  }
}

/** @param {State} state */
export function resendMoves(state) {
  state.paused = false;
  state.run?.rewind();
  flush(state);
}

/** @param {State} state */
export function flush(state) {
  if (!state.paused && isConnected(state) && state.room.me?.state === "racing") state.run?.takeFrames().forEach((frame) => send(state, frame));
}

/** @param {State} state @param {Loop} loop */
function saveSoon(state, loop) {
  state.unsaved = true;
  loop.later(SAVE_DELAY_MS, { type: "save" });
}

/** @param {State} state */
export function saveRun(state) {
  const { run, room, unsaved } = state;
  state.unsaved = false;
  if (!unsaved || !run || !room.info) return;
  state.savedAsRacing = room.me?.state === "racing";
  const info = state.savedAsRacing ? { ...room.info, host: undefined, closing: undefined, elapsedMs: runMs(state), leftMs: room.leftMs() } : undefined;
  browserStore.set(storageKey(state.runOwner), { ...run.saved, info, savedAt: Date.now() });
}

/**
 * Deals the round that this seat was in from storage alone, if it can still be on. That lets a racer
 * play on when the page loads but the room does not. The first real snapshot replaces it.
 * @param {Loop} loop @param {Seat} seat
 */
export function resumeOffline(loop, { id, name }) {
  const saved = browserStore.get(storageKey(id ?? 0), /** @type {StoredRun | null} */ (null));
  if (!id || loop.state.room.info || !saved?.info) return;
  const { info, base, tiles, solved, runs, savedAt } = saved;
  const age = Math.max(0, Date.now() - savedAt);
  const clocks = { elapsedMs: (info.elapsedMs ?? 0) + age, leftMs: (info.leftMs ?? 0) - age };
  if (clocks.leftMs <= 0) return;
  const racers = [{ id, name, state: /** @type {const} */ ("racing"), moves: base, tiles: [...tiles], boards: solved, runs }];
  loop.dispatch({ type: "events", events: [{ type: "welcome", you: id, room: { ...info, ...clocks, racers } }] });
}

/** @param {number} racer */
function storageKey(racer) {
  return `run.${page.code}.${racer}`;
}
