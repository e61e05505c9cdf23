// <view-board>: a board that is only watched. It is as wide as CSS makes it.

import { reducedMotion } from "../ui/dom.js";
import { Painter } from "./painter.js";
import { Playback } from "./playback.js";

/** Boards with moves still to show. One frame callback serves them all. @type {Set<ViewBoard>} */
const moving = new Set();

function drawMoving() {
  const now = performance.now();
  for (const board of moving) if (!board.advance(now)) moving.delete(board);
  if (moving.size > 0) requestAnimationFrame(drawMoving);
}

const resizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) /** @type {ViewBoard} */ (target).fitTo(contentRect.width);
});

export class ViewBoard extends HTMLElement {
  #canvas = document.createElement("canvas");
  #size = { width: 0, height: 0 };
  #cssWidth = 0;
  /** @type {Playback | null} */
  #playback = null;
  /** @type {Painter | null} */
  #painter = null;

  connectedCallback() {
    this.append(this.#canvas);
    resizes.observe(this);
  }

  disconnectedCallback() {
    resizes.unobserve(this);
  }

  /** Shows these tiles at once, or without any, tiles face down. @param {import("../puzzle/rules.js").Size} size @param {number[]} [tiles] */
  show(size, tiles = new Array(size.width * size.height).fill(0)) {
    this.#begin(size, new Playback(tiles, size.width));
  }

  /** @param {import("../puzzle/rules.js").Size} size @param {Playback} playback */
  #begin({ width, height }, playback) {
    this.#playback = playback;
    this.classList.toggle("face-down", playback.faceDown);
    if (width === this.#size.width && height === this.#size.height) return this.#painter?.paint(this.#playback);
    this.#size = { width, height };
    this.style.setProperty("--columns", String(width));
    this.style.setProperty("--rows", String(height));
    this.fitTo(this.#cssWidth);
  }

  /** Plays moves on from what is shown. @param {string} letters @param {number[]} [at] */
  play(letters, at) {
    const now = performance.now();
    this.#playback?.add(letters, at, now);
    // A hidden tab draws no frames, and its queue must not grow.
    if (document.hidden) this.advance(now);
    if (moving.size === 0) requestAnimationFrame(drawMoving);
    moving.add(this);
  }

  /**
   * Keeps up with a racer of a RoomState, in a rush from board to board. Call it with each of the
   * racer's `moves` entries, and without one whenever the racer may have been replaced.
   * @param {import("./playback.js").Dealt} race @param {Racer} racer @param {MovesEntry} [entry]
   */
  follow(race, racer, entry) {
    if (entry && this.#playback?.goesOnWith(race, entry)) this.play(entry[2], entry[3]);
    else if (!this.#playback?.leadsTo(race, racer)) this.#begin(race, Playback.of(race, racer));
  }

  /** Draws the board as it is at `now`. Returns whether more is to come. @param {number} now */
  advance(now) {
    if (this.#playback?.advance(now, !reducedMotion.matches)) this.#painter?.paint(this.#playback);
    return this.#playback?.busy ?? false;
  }

  /** @param {number} cssWidth */
  fitTo(cssWidth) {
    this.#cssWidth = cssWidth;
    this.#painter = null;
    const { width, height } = this.#size;
    if (!this.#playback || !cssWidth) return;
    const cell = Math.max(2, Math.round((cssWidth * devicePixelRatio) / width));
    Object.assign(this.#canvas, { width: cell * width, height: cell * height });
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    this.#painter = new Painter(context, { x: 0, y: 0, cell, width, height });
    this.#painter.paint(this.#playback);
  }
}

customElements.define("view-board", ViewBoard);
