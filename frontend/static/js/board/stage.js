// The played board with what surrounds it on every page that has one: the goal, and the verdict.

import { solvedTiles } from "../puzzle/rules.js";
import { byId, el, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { sentences } from "../words.js";
import { chooseControls } from "./controls.js";
import { PlayBoard } from "./play-board.js";
import { ViewBoard } from "./view-board.js";

export const board = byId("board", PlayBoard);

byId("controls").addEventListener("click", chooseControls);

/** Without tiles, they lie face down. @param {{width: number, height: number, classic?: boolean}} rules @param {number[]} [tiles] */
export function deal(rules, tiles) {
  board.load(rules, tiles);
  byId("goal", ViewBoard).show(rules, solvedTiles(rules));
  showVerdict(null);
}

/** @param {(letters: string, tiles: number[]) => void} listener gets the player's moves, and the board after them */
export function onMove(listener) {
  board.addEventListener("move", (event) => listener(/** @type {CustomEvent<string>} */ (event).detail, [...board.tiles]));
}

/** @type {Hint | null} */
let lastHint = null;

/**
 * Shows a hint for the board as it is now, or takes it away. The board then follows the hint by itself, and
 * `board.hint` is what is left of it. Showing the same object again does nothing, so a view may do it in every draw.
 * @param {Hint | null} hint
 */
export function showHint(hint) {
  if (hint === lastHint) return;
  lastHint = hint;
  const spoken = board.spokenHint;
  board.hint = hint;
  if (board.hint && board.spokenHint !== spoken) announce(board.spokenHint);
}

/** @typedef {{text: string, run: () => unknown}} Action */
/** @typedef {{title: string, lines: string[], action?: Action, more?: Action[], link?: {text: string, href: string}}} Verdict */

/** Lays a card over the board, or takes it away. @param {Verdict | null} verdict */
export function showVerdict(verdict) {
  refill(byId("verdict"), verdict, () => {
    if (!verdict) return [];
    const { title, lines, action, more = [], link } = verdict;
    announce(sentences(title, ...lines));
    const button = action && el("button", { class: "button primary", onclick: () => act(action.run) }, action.text);
    const others = more.map(({ text, run }) => el("button", { class: "button small", onclick: run }, text));
    const heading = el("strong", {}, title);
    heading.style.setProperty("--letters", String(title.length));
    return [el("div", {}, heading, ...lines.map((line) => el("p", {}, line)), button, ...others, link && el("a", { href: link.href }, link.text))];
  });
}

/** @param {() => void} run */
function act(run) {
  run();
  board.focus({ preventScroll: true });
}

const STRAY_TAP_MS = 700;
let lastTapAt = -Infinity;
board.addEventListener("pointerdown", (event) => {
  if (!board.disabled) lastTapAt = event.timeStamp;
}, { capture: true });

// Buttons can appear under a finger that is still tapping tiles. Such a tap must not press them.
for (const area of document.querySelectorAll(".verdict, .side")) {
  area.addEventListener("click", ignoreStrayTap, { capture: true });
}

/** @param {Event} event */
function ignoreStrayTap(event) {
  if (!board.disabled || !(event instanceof MouseEvent) || event.detail === 0 || event.timeStamp - lastTapAt > STRAY_TAP_MS) return;
  event.stopPropagation();
  event.preventDefault();
}
