// Keeps this racer's Run in step with the room, the board and the browser's storage.

import { board, deal } from "../board/stage.js";
import { page } from "../page.js";
import { browserStore } from "../storage.js";
import { Run } from "./run.js";
import { isConnected, room, send } from "./session.js";

const SAVE_DELAY_MS = 200;
const RATE_PAUSE_MS = 1000;
const CLOCK_SLACK_MS = 1000;

/** @typedef {import("./run.js").SavedRun & {info?: RoomInfo, savedAt: number}} StoredRun `info` is there while the racer is racing. */

/** Null unless this racer is in a round whose board is out. @type {Run | null} */
export let run = null;
let runOwner = 0;
let startedAt = 0;
let savedAsRacing = false;
let saveTimer = 0;
let pauseTimer = 0;

/** This racer's own clock: the time since the board appeared. */
export function runMs() {
  return performance.now() - startedAt;
}

export function setUpRacing() {
  browserStore.expire("run.", 1);
  room.on("welcome", () => follow({ snapshot: true }));
  room.on("go", () => follow({ justDealt: true }));
  room.on("change", () => follow({}));
  room.on("error", ({ code }) => mend(code));
  board.addEventListener("move", (event) => {
    if (!run) return;
    run.add(/** @type {CustomEvent<string>} */ (event).detail, runMs());
    flush();
    saveSoon();
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

/** @param {{snapshot?: boolean, justDealt?: boolean}} cause */
function follow({ snapshot, justDealt }) {
  const { info, me } = room;
  if (!info?.race?.scramble || !me?.tiles || me.state === "waiting") return void (run = null);
  const fresh = run?.saved.round !== info.round || runOwner !== me.id;
  if (!run || fresh) {
    run = new Run(info.round, info.race, browserStore.get(storageKey(me.id), null));
    runOwner = me.id;
    startedAt = performance.now() - (justDealt ? 0 : room.elapsedMs());
  }
  const racing = me.state === "racing";
  if (!racing && (fresh || snapshot || run.moves !== me.moves)) run.adopt(me.moves, me.tiles);
  if (racing && (fresh || snapshot)) run.reconcile(me.moves, me.tiles);
  if (snapshot && Math.abs(runMs() - room.elapsedMs()) > CLOCK_SLACK_MS) startedAt = performance.now() - room.elapsedMs();
  if (fresh || ((snapshot || !racing) && String(board.tiles) !== String(run.tiles))) deal(info.race, run.tiles);
  if (!racing) board.disabled = true;
  run.acknowledge(me.moves);
  flush();
  if (fresh || racing !== savedAsRacing) saveSoon();
}

/**
 * Deals the round that this seat was in from storage alone, if it can still be on. That lets a racer
 * play on when the page loads but the room does not. The first real snapshot replaces it.
 * @param {import("../storage.js").Seat} seat
 */
export function resumeOffline({ id, name }) {
  const saved = browserStore.get(storageKey(id ?? 0), /** @type {StoredRun | null} */ (null));
  if (!id || room.info || !saved?.info) return;
  const { info, base, tiles, savedAt } = saved;
  const age = Math.max(0, Date.now() - savedAt);
  const clocks = { elapsedMs: (info.elapsedMs ?? 0) + age, leftMs: (info.leftMs ?? 0) - age };
  if (clocks.leftMs <= 0) return;
  const racers = [{ id, name, state: /** @type {const} */ ("racing"), moves: base, tiles: [...tiles] }];
  room.apply([{ type: "welcome", you: id, room: { ...info, ...clocks, racers } }]);
}

/** @param {string} code */
function mend(code) {
  const { me, info } = room;
  if (code === "rate_limited") {
    pauseTimer ||= setTimeout(() => {
      pauseTimer = 0;
      run?.rewind();
      flush();
    }, RATE_PAUSE_MS);
  } else if (code === "illegal_move" && run && me?.tiles && info?.race) {
    run.adopt(me.moves, me.tiles);
    deal(info.race, run.tiles);
  }
}

function flush() {
  if (!pauseTimer && isConnected()) run?.takeFrames().forEach(send);
}

function saveSoon() {
  saveTimer ||= setTimeout(save, SAVE_DELAY_MS);
}

function save() {
  if (!saveTimer) return;
  clearTimeout(saveTimer);
  saveTimer = 0;
  if (!run || !room.info) return;
  savedAsRacing = room.me?.state === "racing";
  const info = savedAsRacing ? { ...room.info, host: undefined, elapsedMs: runMs(), leftMs: room.leftMs() } : undefined;
  browserStore.set(storageKey(runOwner), { ...run.saved, info, savedAt: Date.now() });
}

/** @param {number} racer */
function storageKey(racer) {
  return `run.${page.code}.${racer}`;
}
