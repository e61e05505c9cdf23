// Everyone who has a seat, and how each is getting on.

import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { isolate, solveScore } from "../ui/scores.js";
import { openSeat } from "./seat-dialog.js";
import { racerNoun, room } from "./session.js";
import { StuckWatch } from "./stuck.js";

const TALLIED = ["connected", "solved", "stuck", "late", "offline"];
const watch = new StuckWatch();
/** @type {Map<number, HTMLElement>} */
const items = new Map();

// Not left to the drawing, which stops while the wall's tab is in front.
room.on("change", () => {
  if (room.info?.phase !== "racing") return;
  for (const racer of room.racers.values()) watch.note(room.info.round, racer, performance.now());
});

/** @param {Racer} racer @param {RoomInfo} info @returns {{kind: string, text: string}} */
function statusOf(racer, { phase, race }) {
  const racing = phase === "racing" && race;
  if (racer.handOver) return { kind: "late", text: "waits for a device" };
  if (racing && racer.state === "solved") return { kind: "solved", text: `✓ ${solveScore(racer, race.winBy)}` };
  if (!racer.connected) return { kind: "offline", text: "offline" };
  if (!racing) return { kind: "ready", text: "connected" };
  if (racer.state === "waiting") return { kind: "late", text: "late" };
  if (racer.state === "gaveUp") return { kind: "ready", text: "gave up" };
  if (watch.isStuck(racer.id, race, performance.now())) return { kind: "stuck", text: "stuck" };
  return { kind: "racing", text: "racing" };
}

/** @param {RoomInfo} info */
export function drawSeats(info) {
  for (const [id, item] of items) {
    if (room.racers.has(id)) continue;
    item.remove();
    items.delete(id);
  }
  /** @type {Record<string, number>} */
  const counts = { connected: 0 };
  for (const racer of room.racers.values()) {
    const status = statusOf(racer, info);
    if (!racer.handOver) counts[status.kind] = (counts[status.kind] ?? 0) + 1;
    if (racer.connected) counts.connected++;
    drawSeat(racer, status, info.phase === "racing" ? room.progress(racer) : 0);
  }
  const noun = racerNoun();
  setText(byId("seats-title"), room.racerCount ? plural(room.racerCount, noun) : `No ${noun}s yet`);
  setText(byId("seats-note"), room.racerCount ? `Pick a ${noun} to see the board, rename, remove, or move the seat to a new device.` : "Names appear here as they join.");
  refill(byId("tally"), counts, () => TALLIED.map((kind) => counts[kind] > 0 && el("span", { class: "status", "data-kind": kind }, `${counts[kind]} ${kind}`)));
  byId("steps").hidden = room.racerCount > 0 || info.round > 0;
  drawExpected(info);
}

/** @param {Racer} racer @param {{kind: string, text: string}} status @param {number} progress */
function drawSeat(racer, { kind, text }, progress) {
  const { id } = racer;
  let item = items.get(id);
  if (!item) {
    item = byId("seat-list").appendChild(el("li", {}, el("button", { class: "seat", onclick: () => openSeat(id) })));
    items.set(id, item);
  }
  const button = /** @type {HTMLElement} */ (item.firstChild);
  refill(button, [racer.name, kind, text], () => [avatar(racer), nameTag(racer), el("span", { class: "seat-status" }, text)]);
  if (button.dataset.kind !== kind) button.dataset.kind = kind;
  button.style.setProperty("--progress", progress.toFixed(2));
}

/** @param {RoomInfo} info */
function drawExpected({ host, settings }) {
  const seated = new Set([...room.racers.values()].map(({ name }) => name));
  const missing = settings.names === "list" ? (host?.roster ?? []).filter((name) => !seated.has(name)) : [];
  byId("expected").hidden = missing.length === 0;
  setText(byId("expected"), `Not here yet: ${missing.map(isolate).join(", ")}`);
}
