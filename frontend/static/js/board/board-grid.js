// Up to hundreds of boards that fill an element. One canvas has all their tiles; trays, names and
// stamps are elements, which seldom change. Its looks are in css/board-grid.css.

import { isMirrored } from "../bidi.js";
import { nameTag, placeTile, racerColour } from "../ui/badges.js";
import { cheer } from "../ui/cheer.js";
import { el, reducedMotion, refill, setText } from "../ui/dom.js";
import { NameFitter } from "../ui/name-fitter.js";
import { layOutGrid } from "./grid-layout.js";
import { Painter } from "./painter.js";
import { Playback } from "./playback.js";

/** In canvas pixels. A smaller tile's slide is too short to see, so it is not paid for. */
const SMALLEST_SLIDING_CELL = 22;
/** Any change costs a copy of the whole canvas, so tiles that do not slide are painted some twenty times a second. */
const REST_MS = 40;

/** Letters, past which a score would fill its card. */
const LONG_STAMP = 7;

/** @typedef {{id: number, name: string, bot?: boolean, instead?: string, mark?: {colour: string, build: () => Node}}} Owner `instead` is shown in place of the name, and `mark` before it */
/** @typedef {{solved?: boolean, place?: number, medal?: boolean, text: string} | null} Stamp what is said of a board, mostly once it has stopped */
/** @typedef {{id: number, button: HTMLElement, tray: HTMLElement, label: HTMLElement, stamp: HTMLElement, note: HTMLElement, playback: Playback, painter?: Painter}} Slot */

export class BoardGrid {
  #element;
  #onPick;
  #names;
  #uncovered;
  #notes = false;
  #canvas = el("canvas", { "aria-hidden": "true" });
  #size = { width: 2, height: 2 };
  #area = { width: 0, height: 0 };
  #smooth = true;
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Map<number, Slot>} */
  #byId = new Map();
  /** @type {Set<Slot>} */
  #moving = new Set();
  #drawing = false;

  /**
   * @param {HTMLElement} element @param {(id: number) => void} onPick called when a board is clicked
   * @param {{uncovered?: boolean}} [looks] whether stamps go below the names, and not over the boards
   */
  constructor(element, onPick, { uncovered = false } = {}) {
    this.#names = new NameFitter(element);
    this.#uncovered = uncovered;
    element.classList.add(uncovered ? "uncovered" : "covered");
    this.#element = element;
    this.#onPick = onPick;
    element.append(this.#canvas);
    new ResizeObserver(([{ contentRect }]) => {
      this.#area = contentRect;
      this.#layOut();
    }).observe(element);
  }

  /**
   * Gives each owner a board. One who has a board keeps its place, and a newcomer takes a freed one.
   * @param {import("../puzzle/rules.js").Size} size @param {Owner[]} owners
   * @param {{notes?: boolean}} [looks] whether to leave a line below each name for a note
   */
  arrange({ width, height }, owners, { notes = false } = {}) {
    const reshaped = width !== this.#size.width || height !== this.#size.height;
    this.#size = { width, height };
    const wanted = new Set(owners.map(({ id }) => id));
    const freed = this.#slots.filter((slot) => reshaped || !wanted.has(slot.id));
    for (const slot of freed) this.#byId.delete(slot.id);
    const count = this.#slots.length;
    for (const owner of owners) {
      const slot = this.#byId.get(owner.id) ?? this.#assign(freed.shift() ?? this.#addSlot(), owner.id);
      slot.tray.style.outlineColor = owner.mark?.colour ?? "";
      refill(slot.label, [owner.name, owner.bot, owner.instead, owner.mark?.colour], () => [owner.mark?.build(), owner.instead ? el("span", { class: "unnamed" }, owner.instead) : nameTag(owner)]);
    }
    for (const slot of freed) slot.button.remove();
    this.#slots = this.#slots.filter((slot) => !freed.includes(slot));
    const relined = notes !== this.#notes;
    this.#notes = notes;
    if (reshaped || relined || count !== this.#slots.length) this.#layOut();
    this.#names.fit(owners);
  }

  /**
   * Shows these tiles at once, or without any, tiles face down.
   * @param {number} id @param {number[]} [tiles] @param {number[][]} [coming] in a rush, the boards after this one
   */
  show(id, tiles = new Array(this.#size.width * this.#size.height).fill(0), coming = []) {
    const slot = this.#byId.get(id);
    if (slot) begin(slot, new Playback(tiles, this.#size.width, coming));
  }

  /** Keeps up with a racer of a RoomState, as a ViewBoard does. @param {Race} race @param {Racer} racer @param {MovesEntry} [entry] */
  follow(race, racer, entry) {
    const slot = this.#byId.get(racer.id);
    // A hidden tab gets the next round's moves before `arrange` gets its size.
    if (!slot || race.width !== this.#size.width || race.height !== this.#size.height) return;
    if (entry && slot.playback.goesOnWith(race, entry)) this.play(racer.id, entry[2], entry[3]);
    else if (!slot.playback.leadsTo(race, racer)) begin(slot, Playback.of(race, racer));
  }

  /** Plays moves on from what is shown. @param {number} id @param {string} letters @param {number[]} [at] */
  play(id, letters, at) {
    const slot = this.#byId.get(id);
    if (!slot) return;
    slot.playback.add(letters, at, performance.now());
    this.#moving.add(slot);
    // A hidden tab draws no frames, and its queues must not grow.
    if (document.hidden) this.#advance();
    if (!this.#drawing) this.#drawSoon();
  }

  /** @param {number} id @param {Stamp} stamp @param {{away?: boolean, picked?: boolean, note?: string}} [looks] */
  mark(id, stamp, { away = false, picked = false, note = "" } = {}) {
    const slot = this.#byId.get(id);
    if (!slot) return;
    refill(slot.stamp, stamp, () => (stamp ? [emblem(stamp), el("span", { class: stamp.text.length > LONG_STAMP && "long" }, stamp.text)] : []));
    slot.button.classList.toggle("solved", Boolean(stamp?.solved));
    setText(slot.note, note);
    slot.button.classList.toggle("away", away);
    slot.button.classList.toggle("picked", picked);
  }

  /** Marks a board for a moment as just solved. @param {number} id */
  cheer(id) {
    const slot = this.#byId.get(id);
    if (slot) cheer(slot.button);
  }

  #drawSoon() {
    this.#drawing = this.#moving.size > 0;
    if (!this.#drawing) return;
    const draw = () => {
      this.#advance();
      this.#drawSoon();
    };
    if (this.#smooth) requestAnimationFrame(draw);
    else setTimeout(() => requestAnimationFrame(draw), REST_MS);
  }

  #advance() {
    const [now, smooth] = [performance.now(), this.#smooth && !reducedMotion.matches];
    for (const slot of this.#moving) {
      if (slot.playback.advance(now, smooth)) slot.painter?.paint(slot.playback);
      if (!slot.playback.busy) this.#moving.delete(slot);
    }
  }

  #addSlot() {
    const [tray, label, note, stamp] = ["tray", "slot-label", "slot-note", "stamp"].map((name) => el("span", { class: name }));
    const button = el("button", { class: "slot", type: "button", onclick: () => this.#onPick(slot.id) }, tray, label, note, stamp);
    /** @type {Slot} */
    const slot = { id: 0, button, tray, label, stamp, note, playback: new Playback([], 1) };
    this.#slots.push(slot);
    this.#element.append(button);
    return slot;
  }

  /** @param {Slot} slot @param {number} id */
  #assign(slot, id) {
    this.#byId.set(id, Object.assign(slot, { id }));
    slot.button.style.setProperty("--colour", racerColour(id));
    this.show(id);
    return slot;
  }

  #layOut() {
    const { width, height } = this.#size;
    const scale = devicePixelRatio;
    const area = { width: Math.floor(this.#area.width * scale), height: Math.floor(this.#area.height * scale) };
    for (const slot of this.#slots) slot.painter = undefined;
    if (!area.width || !area.height) return;
    Object.assign(this.#canvas, area);
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    const lines = 1 + Number(this.#notes) + Number(this.#uncovered);
    const layout = layOutGrid(this.#slots.length, this.#size, this.#area, lines);
    const rim = Math.max(1, Math.round(layout.side * scale * 0.03));
    const cell = Math.max(1, Math.floor((layout.side * scale - 2 * rim) / Math.max(width, height)));
    this.#smooth = cell >= SMALLEST_SLIDING_CELL;

    // Trays are placed in whole canvas pixels, so that the tiles sit exactly in them.
    const slotWidth = Math.floor(layout.width * scale);
    const inset = Math.floor((slotWidth - cell * width) / 2);
    const measures = { "area-width": area.width, "area-height": area.height, "slot-width": slotWidth, inset, cell, rim, label: layout.label * scale };
    for (const [name, pixels] of Object.entries(measures)) this.#element.style.setProperty(`--${name}`, `${pixels / scale}px`);
    this.#element.style.setProperty("--lines", String(lines));
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#element.classList.toggle("tiny", layout.side < 60);
    this.#slots.forEach((slot, i) => {
      const left = isMirrored() ? this.#area.width - layout.width - layout.slots[i].x : layout.slots[i].x;
      const [x, y] = [Math.floor(left * scale), Math.floor(layout.slots[i].y * scale)];
      Object.assign(slot.button.style, { left: `${x / scale}px`, top: `${y / scale}px` });
      slot.painter = new Painter(context, { x: x + inset, y: y + rim, cell, width, height });
      slot.painter.paint(slot.playback);
    });
    this.#names.refit();
  }
}

/** A solve without a place gets a tick. @param {NonNullable<Stamp>} stamp */
function emblem({ solved, place, medal }) {
  return place ? placeTile(place, medal) : solved && el("span", { class: "place", "aria-hidden": "true" }, "✓");
}

/** @param {Slot} slot @param {Playback} playback */
function begin(slot, playback) {
  slot.playback = playback;
  slot.tray.classList.toggle("face-down", playback.faceDown);
  slot.painter?.paint(playback);
}
