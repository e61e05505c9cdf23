// The room page: decides which of its parts show, and draws them at most once a frame.

import { board } from "../board/stage.js";
import { byId, oncePerFrame } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { invite } from "../ui/invite.js";
import { announce } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { addBot, changeSettings, endRound, giveUp, leave, rename } from "./dialogs.js";
import { drawNextRound, drawWaiting } from "./next-round.js";
import { drawOwnBoard, drawOwnClocks, isPractising, newPractice, prepareBoard } from "./own-board.js";
import { pickRival } from "./picks.js";
import { setUpRacing } from "./racing.js";
import { drawResults, drawStandings } from "./results.js";
import { drawRace, drawTimeLeft } from "./rivals.js";
import { keepSeated } from "./seating.js";
import { drawSeats } from "./seats.js";
import { command, room } from "./session.js";

/** Rivals' boards move in every frame. Their counts and places follow only this often, which leaves a weak device time for the racer's own moves. */
const PROGRESS_MS = 300;
const CLOCK_MS = 50;

const redraw = oncePerFrame(draw);
let progressTimer = 0;

function draw() {
  const { info } = room;
  if (!info) return;
  const on = roundIsOn(info);
  const friends = info.settings.kind === "friends";
  const shown = {
    race: on,
    "end-round": on && room.host,
    results: info.phase === "results",
    standings: !on && info.round > 1 && room.standings().length > 0,
    invite: !on && friends,
    next: !on,
    seats: !on && (friends || info.phase === "lobby"),
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  byId("room").dataset.view = !on ? info.phase : isPractising() ? "watching" : "racing";
  byId("room").toggleAttribute("data-practice", isPractising());
  byId("room").toggleAttribute("data-final", Boolean(info.final));
  drawOwnBoard(info);
  if (shown.race) drawRace(info);
  if (shown.results) drawResults(info, redraw);
  if (shown.standings) drawStandings(info);
  if (shown.next) drawNextRound(info);
  if (shown.seats) drawSeats(info);
  drawClocks();
}

function redrawSoon() {
  progressTimer ||= setTimeout(() => {
    progressTimer = 0;
    redraw();
  }, PROGRESS_MS);
}

function drawClocks() {
  const { info } = room;
  if (!info || byId("room").hidden) return;
  drawOwnClocks(info);
  drawTimeLeft(info);
  drawWaiting(info);
}

const start = () => command({ type: "start", round: (room.info?.round ?? 0) + 1 });
const actions = {
  start,
  leave,
  rename,
  settings: changeSettings,
  "add-bot": addBot,
  "give-up": giveUp,
  "end-round": endRound,
  "pick-rival": () => pickRival().then(redraw),
  "new-scramble": newPractice,
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("invite").append(invite());

room.on("welcome", () => {
  byId("door").hidden = true;
  byId("room").hidden = byId("room-nav").hidden = false;
});
setUpRacing();
room.on("change", prepareBoard);
room.on("change", redrawSoon);
for (const type of /** @type {const} */ (["welcome", "room", "racers", "countdown", "go", "finish", "over"])) room.on(type, redraw);
// A racer who is watching a replay in another tab sees the next round begin in this tab's title.
const restingTitle = document.title;
room.on("change", () => {
  const title = room.me?.state === "racing" ? `▶ The race is on · ${restingTitle}` : restingTitle;
  if (title !== document.title) document.title = title;
});
room.on("finish", ({ racer, ms, place }) => {
  const rival = racer !== room.you && place <= 3 && room.racers.get(racer);
  if (rival) announce(`${isolate(rival.name)} solved it in ${formatTime(ms)}.`);
});
board.addEventListener("move", oncePerFrame(() => room.info && drawOwnBoard(room.info)));
setInterval(() => room.info && (roundIsOn(room.info) || room.info.inMs) && drawClocks(), CLOCK_MS);
keepSeated();
