// Turns clicks, swipes, hovering and keys into the two things that a board understands: a cell, or a direction.

import { OPPOSITE } from "../puzzle/rules.js";
import { controls } from "./controls.js";

const SWIPE_PX = 14;
/** By `event.code`, so W A S D keep their places on every layout. @type {Record<string, string>} */
const KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R", KeyW: "U", KeyS: "D", KeyA: "L", KeyD: "R" };
/** Where those letters lie elsewhere, as on a French keyboard, they work too. @type {Record<string, string>} */
const LETTERS = { w: "U", s: "D", a: "L", d: "R" };

/** @typedef {import("./play-board.js").PlayBoard} PlayBoard */

/**
 * Cells come from the pointer's position, never from the tile under it, so that a tile still on
 * its way cannot catch a click.
 * @param {PlayBoard} board
 */
export function listenToPointer(board) {
  /** A finger that is down, and is not yet a tap or a swipe. @type {Map<number, {x: number, y: number, cell: number}>} */
  const touches = new Map();
  let pointerUpAt = -Infinity;

  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || board.disabled) return;
    const cell = board.cellAt(event.clientX, event.clientY);
    if (event.pointerType === "mouse" || controls.pointer === "hover") board.slideCell(cell);
    else touches.set(event.pointerId, { x: event.clientX, y: event.clientY, cell });
  });
  board.addEventListener("pointermove", (event) => {
    const touch = touches.get(event.pointerId);
    if (touch) {
      const letter = swipeLetter(event.clientX - touch.x, event.clientY - touch.y);
      if (letter && touches.delete(event.pointerId)) board.swipe(touch.cell, letter);
    } else if (controls.pointer === "hover") {
      // A fast pointer crosses several cells between two frames.
      const path = event.getCoalescedEvents?.() ?? [];
      for (const { clientX, clientY } of [...path, event]) board.slideCell(board.cellAt(clientX, clientY));
    }
  });
  board.addEventListener("pointerup", (event) => {
    pointerUpAt = event.timeStamp;
    const touch = touches.get(event.pointerId);
    if (touch && touches.delete(event.pointerId)) board.slideCell(touch.cell);
  });
  board.addEventListener("pointercancel", (event) => touches.delete(event.pointerId));
  // What is left for "click" is a tile pressed by keyboard or screen reader.
  board.addEventListener("click", ({ target, detail, timeStamp }) => {
    if (detail > 0 && timeStamp - pointerUpAt < 700) return;
    if (target instanceof HTMLButtonElement) board.slideCell(board.tiles.indexOf(Number(target.value)), true);
  });
}

/** @param {number} across @param {number} down */
function swipeLetter(across, down) {
  if (Math.hypot(across, down) < SWIPE_PX) return "";
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "R" : "L";
  return down > 0 ? "D" : "U";
}

/** Keys play the board wherever the focus is, unless something else has a use for them. @param {PlayBoard} board */
export function listenToKeys(board) {
  /** The tiles on which the held key went down. Its repeats never carry into another board. @type {number[] | null} */
  let pressedOn = null;
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !board.offsetParent || keysAreTaken(event.target)) return;
    const typed = event.key.toLowerCase();
    const letter = KEYS[event.code] ?? LETTERS[typed];
    if (!letter && (event.code === "KeyB" || typed === "b") && !board.disabled) return board.readAloud();
    if (!letter) return;
    if (!board.disabled || document.activeElement === board) event.preventDefault();
    if (!event.repeat) pressedOn = board.disabled ? null : board.tiles;
    if (pressedOn === board.tiles) board.play(controls.keys === "blank" ? OPPOSITE[letter] : letter, true);
  });
}

/** @param {EventTarget | null} target */
function keysAreTaken(target) {
  return Boolean(document.querySelector("dialog[open]") ?? (target instanceof Element && target.closest("input, select, textarea")));
}
