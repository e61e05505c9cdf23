// <play-board>: the board that is played. A move changes it at once, and then fires "move" with the letters as detail.

import { fringe, isSolved, move, slideLetters } from "../puzzle/rules.js";
import { el, measure, refill } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { list, sentences, t } from "../words.js";
import { controlChanges, controls } from "./controls.js";
import { asTaught, followHint, hintSentence, moveSentence } from "./hint.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { cellToSlide, markElements, marksOf } from "./marks.js";

/** @import { Marks } from "./marks.js" */

/** @type {Record<string, string>} */
const MOVED = { U: "board.moved.up", D: "board.moved.down", L: "board.moved.left", R: "board.moved.right" };

export class PlayBoard extends HTMLElement {
  /** Changed in place by moves, and replaced by `load`. @type {number[]} */
  tiles = [];
  #size = { width: 4, height: 4 };
  #classic = false;
  #grid = measure(el("div", { class: "tiles" }));
  /** By tile number, less one. @type {HTMLButtonElement[]} */
  #buttons = [];
  /** What each cell held when it was last drawn. @type {number[]} */
  #drawn = [];
  #overlay = el("div", { class: "marks", "aria-hidden": "true" });
  /** @type {Marks | null} */
  #marks = null;
  /** @type {Hint | null} */
  #hint = null;

  connectedCallback() {
    if (this.#grid.parentNode) return;
    this.append(this.#grid);
    this.tabIndex = 0;
    this.setAttribute("role", "application");
    this.setAttribute("aria-label", t("board.label"));
    const applyControls = () => this.classList.toggle("hover", controls.pointer === "hover");
    controlChanges.addEventListener("change", applyControls);
    applyControls();
    listenToPointer(this);
    listenToKeys(this);
  }

  get disabled() {
    return this.hasAttribute("disabled");
  }

  set disabled(disabled) {
    if (disabled === this.disabled) return;
    if (disabled) this.#keepFocus();
    this.toggleAttribute("disabled", disabled);
    for (const button of this.#buttons) button.disabled = disabled;
    if (disabled) this.hint = null;
  }

  /** The hint that is shown, with the moves that are left. It goes when they are made or strayed from, and with the board. */
  get hint() {
    return this.#hint && asTaught(this.#hint, this.tiles, this.#size.width);
  }

  set hint(hint) {
    if (!hint && !this.#hint) return;
    this.#hint = this.disabled ? null : hint;
    this.mark(this.hint && marksOf(this.hint, this.tiles));
  }

  /** The hint and its next move in words, for a screen reader, or "". */
  get spokenHint() {
    return this.hint ? sentences(hintSentence(this.hint, this.tiles), this.#spokenMove()) : "";
  }

  /** Marks stay until the next `load`, and their arrow until the next move. @param {Marks | null} marks */
  mark(marks) {
    this.#marks = marks;
    this.#buttons.forEach((button, i) => {
      const lit = marks?.lit.includes(i + 1) ?? false;
      button.classList.toggle("lit", lit);
      button.classList.toggle("grey", marks !== null && !lit && !marks.placed.includes(i + 1));
    });
    refill(this.#overlay, marks && [marks, this.tiles], () => (marks ? markElements(marks, this.tiles, this.#size.width) : []));
    // A grid without children shows tiles face down.
    if (!marks) this.#overlay.remove();
    else if (!this.#overlay.parentNode) this.#grid.append(this.#overlay);
  }

  /**
   * Shows a board, ready to play unless it is solved. Without tiles, they lie face down.
   * @param {{width: number, height: number, classic?: boolean}} rules @param {number[]} [tiles]
   */
  load({ width, height, classic = false }, tiles = []) {
    this.#size = { width, height };
    this.#classic = classic;
    this.tiles = [...tiles];
    this.#drawn = [];
    for (const sized of [this, this.parentElement]) {
      sized?.style.setProperty("--columns", String(width));
      sized?.style.setProperty("--rows", String(height));
    }
    this.#keepFocus();
    this.#buttons = tiles.slice(1).map((_, i) => this.#makeButton(i + 1));
    this.#grid.replaceChildren(...this.#buttons);
    this.#hint = null;
    this.mark(null);
    this.#draw();
  }

  /** The cell at a point of the window, or -1. @param {number} x @param {number} y */
  cellAt(x, y) {
    const { width, height } = this.#size;
    const box = this.#grid.getBoundingClientRect();
    const column = Math.floor(((x - box.left) / box.width) * width);
    const row = Math.floor(((y - box.top) / box.height) * height);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }

  /** Slides every tile from a cell to the blank. @param {number} cell @param {boolean} [aloud] */
  slideCell(cell, aloud) {
    this.play(this.#lettersFor(cell), aloud);
  }

  /** A swipe towards the blank pushes the tile that it began on; any other moves one tile. @param {number} cell @param {string} letter */
  swipe(cell, letter) {
    const letters = this.#lettersFor(cell);
    this.play(letters[0] === letter ? letters : letter);
  }

  /** @param {string} letters @param {boolean} [aloud] whether to tell a screen reader what moved */
  play(letters, aloud = false) {
    if (this.disabled) return;
    const moved = [];
    for (const letter of letters) {
      const blank = this.tiles.indexOf(0);
      if (move(this.tiles, this.#size.width, letter) < 0) break;
      moved.push(this.tiles[blank]);
      if (isSolved(this.tiles)) break;
    }
    if (moved.length === 0) return;
    const made = letters.slice(0, moved.length);
    if (this.#hint) this.hint = followHint(this.#hint, made);
    else if (this.#marks) this.mark({ ...this.#marks, letter: undefined });
    this.#draw();
    if (aloud) announce(sentences(t(MOVED[made[0]], { tiles: list(moved.map(String)), ...this.#position(this.tiles.indexOf(0)) }), this.#spokenMove()));
    this.dispatchEvent(new CustomEvent("move", { detail: made }));
  }

  readAloud() {
    const { width } = this.#size;
    const names = this.tiles.map((tile) => (tile ? String(tile) : t("board.blank")));
    const rows = Array.from({ length: names.length / width }, (_, i) => names.slice(i * width, (i + 1) * width));
    announce(list(rows.map((row, i) => t("board.row", { row: i + 1, tiles: list(row) }))));
  }

  #spokenMove() {
    const letter = this.#marks?.letter;
    return letter && moveSentence(this.tiles[cellToSlide(this.tiles, this.#size.width, letter)], letter);
  }

  /** @param {number} cell */
  #lettersFor(cell) {
    const letters = cell < 0 ? "" : slideLetters(this.tiles, this.#size.width, cell);
    return this.#classic && letters.length > 1 ? "" : letters;
  }

  /** @param {number} tile */
  #makeButton(tile) {
    const { width } = this.#size;
    const button = el("button", { class: "tile", type: "button", value: tile, disabled: this.disabled }, tile);
    button.style.setProperty("--colour", `var(--fringe-${fringe(tile, width)})`);
    button.style.setProperty("--wave", String(((tile - 1) % width) + Math.floor((tile - 1) / width)));
    return button;
  }

  #draw() {
    const { width } = this.#size;
    this.tiles.forEach((tile, cell) => {
      if (!tile) return;
      const button = this.#buttons[tile - 1];
      const movable = this.#lettersFor(cell) !== "";
      button.classList.toggle("movable", movable);
      button.tabIndex = movable ? 0 : -1;
      if (this.#drawn[cell] === tile) return;
      button.style.transform = `translate(${(cell % width) * 100}%, ${Math.floor(cell / width) * 100}%)`;
      button.classList.toggle("home", tile === cell + 1);
      button.setAttribute("aria-label", t(tile === cell + 1 ? "board.tileAtHome" : "board.tile", { tile, ...this.#position(cell) }));
    });
    this.#drawn = [...this.tiles];
    const done = isSolved(this.tiles);
    this.classList.toggle("solved", done);
    this.disabled = done;
  }

  /** @param {number} cell */
  #position(cell) {
    return { row: Math.floor(cell / this.#size.width) + 1, column: (cell % this.#size.width) + 1 };
  }

  // A tile that is disabled or replaced would drop the focus to the top of the page.
  #keepFocus() {
    if (this.#grid.contains(document.activeElement)) this.focus({ preventScroll: true });
  }
}

customElements.define("play-board", PlayBoard);
