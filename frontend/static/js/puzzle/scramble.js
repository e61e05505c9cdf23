// Seeded scrambles, as docs/puzzle.md defines them.

import { afterMoves, distance, isSolved, solvedTiles, stepsBetween } from "./rules.js";

/** @typedef {(n: number) => number} Below a source of unbiased numbers below n */

const RUSH_DEPTHS = [2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20];

/** @param {string} seed */
export function isSeed(seed) {
  return seed !== "" && [...seed].length <= 64;
}

/**
 * The solvable, unsolved board of a seed.
 * @param {string} seed @param {import("./rules.js").Size} size @param {string} [style]
 */
export function scramble(seed, size, style = "uniform") {
  return unsolved(size, style, generator(size, style, seed));
}

/** The greatest depth that a size has. Only one that has 20 has a rush. @param {import("./rules.js").Size} size */
export function maxDepth({ width, height }) {
  return width * height === 4 ? 6 : 20;
}

/**
 * The board of a seed whose shortest solution has `depth` moves, from 1 to the size's `maxDepth`.
 * @param {string} seed @param {import("./rules.js").Size} size @param {number} depth
 */
export function scrambleDepth(seed, size, depth) {
  return walker(size, generator(size, "depth", depth, seed))(depth);
}

/** The boards of a seed's rush, in order. @param {string} seed @param {import("./rules.js").Size} size */
export function rushBoards(seed, size) {
  const below = generator(size, "rush", seed);
  const [walk, count] = [walker(size, below), Math.min(Math.max(Math.floor(2000 / (size.width * size.height)), 20), 100)];
  /** @type {number[][]} */
  const boards = [];
  while (boards.length < count) {
    const depth = RUSH_DEPTHS[boards.length];
    const tiles = depth ? walk(depth) : unsolved(size, "uniform", below);
    if (String(tiles) !== String(boards.at(-1))) boards.push(tiles);
  }
  return boards;
}

/** Returns a function that walks away from the solved board to a depth. @param {import("./rules.js").Size} size @param {Below} below */
function walker(size, below) {
  const measure = measureFor(size);
  /** @param {number[]} tiles @param {number} depth @returns {number[] | null} null from a dead end */
  const walk = (tiles, depth) => {
    const far = measure(tiles);
    if (far === depth) return tiles;
    const further = neighbours(tiles, size.width).filter((next) => measure(next) > far);
    while (further.length > 0) {
      const end = walk(further.splice(below(further.length), 1)[0], depth);
      if (end) return end;
    }
    return null;
  };
  return (/** @type {number} */ depth) => {
    const tiles = walk(solvedTiles(size), depth);
    if (!tiles) throw new RangeError(String(depth));
    return tiles;
  };
}

/** @param {import("./rules.js").Size} size @returns {(tiles: number[]) => number} */
function measureFor(size) {
  if (size.width * size.height > 8) return (tiles) => distance(tiles, size.width);
  const shortest = new Map([[String(solvedTiles(size)), 0]]);
  for (const [board, moves] of shortest) {
    for (const next of neighbours(board.split(",").map(Number), size.width).map(String)) if (!shortest.has(next)) shortest.set(next, moves + 1);
  }
  return (tiles) => shortest.get(String(tiles)) ?? 0;
}

/** @param {number[]} tiles @param {number} width */
function neighbours(tiles, width) {
  return [..."UDLR"].map((letter) => afterMoves(tiles, width, letter)).filter((next) => next !== null);
}

/** @param {import("./rules.js").Size} size @param {string} style @param {Below} below */
function unsolved(size, style, below) {
  for (;;) {
    const tiles = shuffled(size, style, below);
    if (!isSolved(tiles)) return tiles;
  }
}

/** @param {import("./rules.js").Size} size @param {string} style @param {Below} below */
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

/** @param {import("./rules.js").Size} size @param {(string | number)[]} parts the rest of its key @returns {Below} */
function generator({ width, height }, ...parts) {
  const key = [`${width}x${height}`, ...parts].join(" ");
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
