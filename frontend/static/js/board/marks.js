// What is drawn on a played board to say what to do: tiles that stand out, the cells where they go, and an arrow.

import { STEPS, fringe } from "../puzzle/rules.js";
import { el } from "../ui/dom.js";
import { isStuck } from "./hint.js";

/**
 * @typedef {object} Marks
 * @property {number[]} lit the tiles to work on
 * @property {number[]} placed the tiles that are done. Those that are neither turn grey.
 * @property {{tile: number, cell: number}[]} targets
 * @property {string} [letter] the next move
 */

/** @param {Hint} hint @param {number[]} tiles @returns {Marks} */
export function marksOf(hint, tiles) {
  const { step, tile, cell, partner = 0, moves, placed } = hint;
  const pair = step === "follow" || step === "turn" || isStuck(hint, tiles) ? [tile, partner] : [tile];
  const lit = step === "circle" ? tiles.filter((other) => other && !placed.includes(other)) : pair;
  const goHome = step === "turn" || step === "circle";
  return { lit, placed, targets: goHome ? lit.map((each) => ({ tile: each, cell: each - 1 })) : [{ tile, cell }], letter: moves[0] };
}

/** The cell of the tile that a possible move slides. @param {number[]} tiles @param {number} width @param {string} letter */
export function cellToSlide(tiles, width, letter) {
  const [across, down] = STEPS[letter];
  return tiles.indexOf(0) - across - down * width;
}

/** The elements that lie over the tiles. @param {Marks} marks @param {number[]} tiles @param {number} width */
export function markElements({ targets, letter }, tiles, width) {
  /** @param {HTMLElement} element @param {number} cell */
  const place = (element, cell) => {
    element.style.transform = `translate(${(cell % width) * 100}%, ${Math.floor(cell / width) * 100}%)`;
    return element;
  };
  const elements = targets.map(({ tile, cell }) => {
    const target = el("div", { class: tiles[cell] === tile ? "target reached" : "target" }, el("b", {}, tile));
    target.style.setProperty("--colour", `var(--fringe-${fringe(tile, width)})`);
    return place(target, cell);
  });
  if (letter) elements.push(place(el("div", { class: "arrow", "data-letter": letter }, el("i")), cellToSlide(tiles, width, letter)));
  return elements;
}
