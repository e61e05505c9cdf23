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
  /** What `follow` last showed: the racer's own tiles array, and its move count. @type {{tiles?: number[], moves: number}} */
  #followed = { moves: 0 };

  connectedCallback() {
    this.append(this.#canvas);
    resizes.observe(this);
  }

  disconnectedCallback() {
    resizes.unobserve(this);
  }

  /** Shows these tiles at once, or without any, tiles face down. @param {import("../puzzle/rules.js").Size} size @param {number[]} [tiles] */
  show({ width, height }, tiles = new Array(width * height).fill(0)) {
    this.#playback = new Playback(tiles, width);
    this.classList.toggle("face-down", !tiles.includes(1));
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
   * Keeps up with a racer of a RoomState. Call it with each of the racer's `moves` entries, and
   * without one whenever the racer may have been replaced.
   * @param {import("../puzzle/rules.js").Size} size @param {Racer} racer @param {MovesEntry} [entry]
   */
  follow(size, racer, entry) {
    const followed = this.#followed;
    const same = racer.tiles && racer.tiles === followed.tiles;
    if (same && entry?.[1] === followed.moves) {
      followed.moves += entry[2].length;
      this.play(entry[2], entry[3]);
    } else if (!same || followed.moves !== racer.moves) {
      this.#followed = { tiles: racer.tiles, moves: racer.moves };
      this.show(size, racer.tiles);
    }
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
