// Where boards are hidden: a lane for each racer, which fills as the board nears solved.

import { nameTag, racerColour } from "../ui/badges.js";
import { byId, el, refill } from "../ui/dom.js";
import { solveScore } from "../ui/scores.js";
import { t } from "../words.js";

/** A lane is at least this many times as long as it is high. */
const LENGTH = 4.6;
const HIGHEST_REM = 8;

/** @param {import("../net/room-state.js").RoomState} room @param {Racer[]} entrants @param {Race} race */
export function drawLanes(room, entrants, race) {
  const list = byId("lanes");
  while (list.children.length > entrants.length) list.lastElementChild?.remove();
  fit(list, entrants.length);
  entrants.forEach((racer, i) => {
    const lane = /** @type {HTMLElement} */ (list.children[i] ?? list.appendChild(el("li")));
    const score = racer.state === "solved" ? `✓ ${solveScore(racer, race.winBy)}` : racer.state === "gaveUp" ? t("score.gaveUp") : "";
    refill(lane, [racer.name, score], () => [nameTag(racer), el("b", {}, score)]);
    lane.classList.toggle("solved", racer.state === "solved");
    lane.style.setProperty("--colour", racerColour(racer.id));
    lane.style.setProperty("--progress", room.progress(racer).toFixed(2));
  });
}

/** @param {HTMLElement} list @param {number} count */
function fit(list, count) {
  const { clientWidth, clientHeight } = list;
  let [columns, height] = [1, 0];
  for (let tried = 1; tried <= count; tried++) {
    const fitting = Math.min(clientHeight / Math.ceil(count / tried), clientWidth / tried / LENGTH);
    if (fitting > height) [columns, height] = [tried, fitting];
  }
  list.style.setProperty("--lane-columns", String(columns));
  list.style.setProperty("--lane", `min(${Math.floor(height)}px, ${HIGHEST_REM}rem)`);
}
