// The wall: shows the scene that fits the room's phase. It never has the host's powers, so a
// projector cannot show a secret.

import { connectRoom } from "../net/connect-room.js";
import { RoomState } from "../net/room-state.js";
import { byId, oncePerFrame, setText } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { drawClocks, drawHeader, setUpScreen } from "./header.js";
import { drawLobby, setUpLobby } from "./lobby.js";
import { RaceScene } from "./race.js";
import { ResultsScene } from "./results.js";
import { Spotlight } from "./spotlight.js";

/** Boards move in every frame. Their order is redrawn only this often, so that it can be read. */
const REORDER_MS = 800;
/** In a crowd the top ten are new each time. */
const CROWD = { racers: 64, reorderMs: 2000 };
const CLOCK_MS = 100;

const room = new RoomState();
const redraw = oncePerFrame(draw);
const connection = connectRoom(room, {
  hello: () => ({ role: "spectator", boards: innerWidth * innerHeight > 500_000 ? 200 : 35 }),
  onEnd({ message }) {
    room.info = null;
    spotlight.close();
    setText(byId("ended-reason"), message);
    showScene("ended");
  },
});
const spotlight = new Spotlight(room, (racers) => connection.send({ type: "follow", racers }));
const race = new RaceScene(room, (id) => spotlight.open(id));
const results = new ResultsScene(room, redraw);

/** @param {string} name */
function showScene(name) {
  if (document.body.dataset.scene === name) return;
  document.body.dataset.scene = name;
  for (const scene of ["lobby", "race", "results", "ended"]) byId(scene).hidden = scene !== name;
}

function draw() {
  const { info } = room;
  if (!info) return;
  showScene(roundIsOn(info) ? "race" : info.phase);
  drawHeader(info);
  drawClocks(room);
  if (info.phase === "lobby") drawLobby(room, info);
  else if (info.phase === "results") results.draw(info);
  else race.draw(info);
  spotlight.draw();
}

function reorder() {
  if (room.info?.phase === "racing") redraw();
  setTimeout(reorder, room.racerCount > CROWD.racers ? CROWD.reorderMs : REORDER_MS);
}

for (const type of /** @type {const} */ (["welcome", "room", "racers", "go", "finish", "over"])) room.on(type, redraw);
room.on("ranking", () => room.info?.phase === "racing" || redraw());
room.on("error", ({ message }) => toast(message));
reorder();
setInterval(() => drawClocks(room), CLOCK_MS);
addEventListener("resize", redraw);
setUpLobby();
setUpScreen();
