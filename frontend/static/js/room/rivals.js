// The round as it runs: its title, the time left, and a card for each rival.

import { ViewBoard } from "../board/view-board.js";
import { nameTag, placeTile, racerColour } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { formatClock, formatTime, plural } from "../ui/format.js";
import { roundName } from "../ui/rounds.js";
import { picks } from "./picks.js";
import { command, room } from "./session.js";

/** Up to this many cards keep their places. More are sorted, so that the leaders are in view. */
const STEADY_CARDS = 6;
/** More live boards than this would slow the racer's own on a weak device. The wall shows them all. */
const MOST_CARDS = 8;
const ARRANGE_EVERY_MS = 1500;

/** @type {Map<number, ReturnType<typeof makeCard>>} */
const cards = new Map();
let arrangedAt = -Infinity;
let rearrangeTimer = 0;

room.on("moves", ({ moves }) => {
  for (const entry of moves) {
    const racer = room.racers.get(entry[0]);
    if (racer && room.info?.race) cards.get(racer.id)?.board.follow(room.info.race, racer, entry);
  }
});

/** @param {RoomInfo} info */
export function drawRace(info) {
  setText(byId("race-title"), roundName(info));
  setText(byId("race-count"), room.finished ? `${room.finished} solved so far` : "");
  setText(byId("race-note"), note(info));
  drawRivals(info);
  const late = room.host ? [...room.racers.values()].filter((racer) => racer.state === "waiting" && racer.connected && !racer.bot) : [];
  refill(byId("latecomers"), late.map(({ id, name }) => [id, name]), () =>
    late.map((racer) =>
      el("button", { class: "button small", onclick: () => command({ type: "admit", racer: racer.id }) }, "Let in", nameTag(racer)),
    ),
  );
}

/** @param {RoomInfo} info */
export function drawTimeLeft(info) {
  const ms = info.phase === "racing" ? room.leftMs() : (info.race?.limitSeconds ?? 0) * 1000;
  setText(byId("time-left"), `${formatClock(ms)} left`);
  byId("time-left").classList.toggle("soon", info.phase === "racing" && ms < 15_000);
}

/** @param {RoomInfo} info */
function note(info) {
  if (room.me?.state === "waiting") return "This round began before you came. Watch it now: you race in the next one.";
  if (room.racerCount === 1) return "Just you and the clock this time.";
  return info.settings.hideBoards && !room.host ? "The other boards are hidden until the round ends." : "";
}

/** @param {RoomInfo} info */
function drawRivals(info) {
  const order = room.order();
  const rivals = order.filter(({ racer }) => racer.id !== room.you);
  const crowded = rivals.length > STEADY_CARDS;
  byId("rivals").dataset.crowd = crowded ? "many" : rivals.length > 2 ? "some" : rivals.length > 1 ? "two" : "one";
  byId("pick-rival").hidden = rivals.length <= MOST_CARDS && room.racerCount <= room.racers.size;
  if (!crowded) arrange(rivals.map(({ racer }) => racer.id).sort((a, b) => a - b));
  else if (performance.now() - arrangedAt > ARRANGE_EVERY_MS) arrange(worthWatching(order.map(({ racer }) => racer.id)));
  else rearrangeTimer ||= setTimeout(rearrange, ARRANGE_EVERY_MS);
  for (const { racer, place } of rivals) {
    const card = cards.get(racer.id);
    if (card) drawCard(card, racer, place, info);
  }
}

function rearrange() {
  rearrangeTimer = 0;
  if (room.info) drawRivals(room.info);
}

/** The racer's picks, then the leaders and those around it. @param {number[]} ids best first */
function worthWatching(ids) {
  const rivals = ids.filter((id) => id !== room.you);
  const half = MOST_CARDS / 2;
  const near = Math.max(half, Math.min(ids.indexOf(room.you) - half / 2, rivals.length - half));
  return [...new Set([...picks.filter((id) => rivals.includes(id)), ...rivals.slice(0, half), ...rivals.slice(near, near + half)])];
}

/** Shows cards for these racers, in this order. @param {number[]} ids */
function arrange(ids) {
  arrangedAt = performance.now();
  for (const [id, card] of cards) if (!ids.includes(id) && cards.delete(id)) card.item.remove();
  const list = byId("rivals");
  ids.forEach((id, i) => {
    const card = cards.get(id) ?? makeCard(id);
    cards.set(id, card);
    if (list.children[i] !== card.item) list.insertBefore(card.item, list.children[i] ?? null);
  });
}

/** @param {number} id */
function makeCard(id) {
  const parts = { head: el("div", { class: "row" }), board: new ViewBoard(), meter: el("div", { class: "meter" }), status: el("p") };
  parts.meter.style.setProperty("--colour", racerColour(id));
  return { ...parts, item: el("li", { class: "rival" }, ...Object.values(parts)) };
}

/** @param {ReturnType<typeof makeCard>} card @param {Racer} racer @param {number} place @param {RoomInfo} info */
function drawCard({ item, head, board, meter, status }, racer, place, info) {
  const solved = racer.state === "solved";
  const racing = info.phase === "racing";
  refill(head, [racing, place, solved, racer.name], () => [racing && placeTile(place, solved), nameTag(racer)]);
  board.hidden = Boolean(info.settings.hideBoards) && !room.host;
  if (info.race) board.follow(info.race, racer);
  meter.style.setProperty("--progress", room.progress(racer).toFixed(2));
  item.classList.toggle("solved", solved);
  item.classList.toggle("away", !solved && (!racer.connected || racer.state === "gaveUp"));
  setText(status, racing ? statusText(racer) : "Ready");
}

/** @param {Racer} racer */
function statusText({ state, ms = 0, moves, connected }) {
  if (state === "solved") return `✓ ${formatTime(ms)}`;
  if (state === "gaveUp") return "Gave up";
  return connected ? plural(moves, "move") : "Away";
}
