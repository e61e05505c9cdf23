// Seeded scrambles, as docs/puzzle.md defines them.

import { isSolved, solvedTiles, stepsBetween } from "./rules.js";

/** @param {string} seed */
export function isSeed(seed) {
  return seed !== "" && [...seed].length <= 64;
}

/**
 * The solvable, unsolved board of a seed.
 * @param {string} seed @param {import("./rules.js").Size} size @param {string} [style]
 */
export function scramble(seed, size, style = "uniform") {
  const below = generator(`${size.width}x${size.height} ${style} ${seed}`);
  for (;;) {
    const tiles = shuffled(size, style, below);
    if (!isSolved(tiles)) return tiles;
  }
}

/** @param {import("./rules.js").Size} size @param {string} style @param {(n: number) => number} below */
function shuffled(size, style, below) {
  const tiles = solvedTiles(size);
  const last = tiles.length - 1;
  let swaps = 0;
  /** @param {number} a @param {number} b */
  const swap = (a, b) => {
    [tiles[a], tiles[b]] = [tiles[b], tiles[a]];
    if (a !== b) swaps++;
  };
  if (style === "swaps") {
    for (let pair = 0; pair < 7; pair++) {
      const first = below(last + 1);
      const second = below(last);
      swap(first, second >= first ? second + 1 : second);
    }
  } else {
    for (let cell = last; cell > 0; cell--) swap(cell, below(cell + 1));
  }
  const unsolvable = (swaps + stepsBetween(tiles.indexOf(0), last, size.width)) % 2;
  if (unsolvable) swap(tiles.indexOf(last), tiles.indexOf(last - 1));
  return tiles;
}

/** @param {string} key @returns {(n: number) => number} a source of unbiased numbers below n */
function generator(key) {
  const words = new Array(32).fill(0);
  /** @param {number} input */
  const step = (input) => {
    let x = (words[0] + words[31] + input + 0x9e3779b9) >>> 0;
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    x = (x ^ (x >>> 16)) >>> 0;
    words.shift();
    words.push(x);
    return x;
  };
  for (const byte of new TextEncoder().encode(key)) step(byte + 1);
  for (let i = 0; i < 64; i++) step(0);
  return (n) => {
    for (;;) {
      const x = step(0);
      if (x < 2 ** 32 - (2 ** 32 % n)) return x % n;
    }
  };
}

/**
 * The style in which a seed gave these tiles. A round does not record it, and the room's may have changed since.
 * @param {number[]} tiles @param {string} seed @param {import("./rules.js").Size} size
 */
export function styleOf(tiles, seed, size) {
  return String(scramble(seed, size)) === String(tiles) ? "uniform" : "swaps";
}
