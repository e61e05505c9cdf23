// The small pictures beside the board: the goal, the colours, or the parts of the trick at hand.

import { cellToSlide } from "../board/marks.js";
import { fringe, solvedTiles } from "../puzzle/rules.js";
import { el } from "../ui/dom.js";
import { t } from "../words.js";
import { isDone } from "./state.js";
import { STEPS } from "./steps.js";

/** @import { Attempt } from "./state.js" */

/** A tile whose number does not matter. */
const ANY = -1;

/** @typedef {{tiles: number[], caption: string, now?: boolean}} Picture a square of tiles */

/** @param {Attempt} attempt @returns {Picture[]} */
export function picturesOf(attempt) {
  const { task, hint, tiles, width } = attempt;
  const { picture, goal, leadsToGame } = STEPS[attempt.step];
  if (picture === "colours") return [{ tiles: solvedTiles(attempt), caption: t("learn.picture.colours") }];
  const done = isDone(attempt);
  if (done && leadsToGame) return trick({ tile: width - 1, partner: width });
  if (picture === "goal" || !task || task.step === "circle" || (done && !goal)) return [{ tiles: solvedTiles(attempt), caption: t("learn.picture.goal") }];
  if (task.step !== "walk") return trick(task).map((part) => ({ ...part, now: !done && part.step === task.step }));
  const slides = hint !== null && tiles[cellToSlide(tiles, width, hint.moves[0])] === task.tile;
  return [
    { tiles: [0, task.tile, ANY, ANY], caption: t("learn.picture.blank"), now: !done && !slides },
    { tiles: [task.tile, 0, ANY, ANY], caption: t("learn.picture.slide"), now: !done && slides },
  ];
}

/** The corner of the board in which two tiles go home together. @param {Pick<Hint, "tile" | "partner">} pair */
function trick({ tile, partner = 0 }) {
  const [low, high] = [Math.min(tile, partner), Math.max(tile, partner)];
  const inRow = high === low + 1;
  return [
    { step: "park", caption: t("learn.picture.park"), tiles: inRow ? [ANY, low, ANY, 0] : [high, ANY, 0, ANY] },
    { step: "follow", caption: t("learn.picture.follow"), tiles: inRow ? [0, low, ANY, high] : [high, low, 0, ANY] },
    { step: "turn", caption: t("learn.picture.turn"), tiles: inRow ? [low, high, ANY, 0] : [low, 0, high, ANY] },
  ];
}

/** A tile in a picture or a sentence. @param {number} tile @param {number} width of its board */
export function smallTile(tile, width) {
  if (tile <= 0) return el("b", { class: tile === ANY ? "small-tile any" : "small-tile blank" });
  const element = el("b", { class: "small-tile" }, tile);
  element.style.setProperty("--colour", `var(--fringe-${fringe(tile, width)})`);
  return element;
}

/** @param {Picture} picture @param {number} width of the played board */
export function pictureElement({ tiles, caption, now }, width) {
  const square = el("div", { class: "square", "aria-hidden": "true" }, ...tiles.map((tile) => smallTile(tile, width)));
  square.style.setProperty("--side", String(Math.sqrt(tiles.length)));
  return el("figure", { "aria-current": now && "step" }, square, el("figcaption", {}, caption));
}
