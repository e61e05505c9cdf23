// The host's console: draws its parts when the room changes, and on a slow beat for clocks and progress.

import { page } from "../page.js";
import { byId, oncePerFrame } from "../ui/dom.js";
import { invite } from "../ui/invite.js";
import { roundIsOn } from "../ui/rounds.js";
import { drawNames, setUpNames } from "./names.js";
import { drawNext, noteWallOpened } from "./next.js";
import { drawPlan, editPlan } from "./plan.js";
import { drawResults, setUpResults } from "./results.js";
import { drawSwitches, setUpRoomControls } from "./room-controls.js";
import { drawSeats } from "./seats.js";
import { connect, room } from "./session.js";

const BEAT_MS = 250;
const redraw = oncePerFrame(draw);

function draw() {
  const { info } = room;
  if (!info || !room.host) return;
  byId("console").dataset.phase = info.phase;
  byId("to-race").hidden = info.settings.kind === "classroom";
  drawNext(info);
  drawSeats(info);
  drawResults(info);
  drawPlan(info);
  drawNames(info);
}

for (const type of /** @type {const} */ (["welcome", "room", "racers", "finish", "over"])) room.on(type, redraw);
for (const type of /** @type {const} */ (["welcome", "room", "error"])) room.on(type, drawSwitches);
setInterval(() => room.info && (roundIsOn(room.info) || room.info.inMs) && redraw(), BEAT_MS);

byId("invite-ways").append(invite());
byId("edit-plan").addEventListener("click", editPlan);
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest(`a[href$="${page.code}/watch"]`)) return;
  noteWallOpened();
  redraw();
});
setUpNames();
setUpResults(redraw);
setUpRoomControls();
connect();
