// The game as the Node peers play it. internal/game says the same for Go.

export const DELAY_MS = 50;
export const SMALL_ROOM = 64;
export const FOLLOWED = 10;
export const LETTERS = "UDLR";
export const HEARTBEAT_MS = 20_000;
const SIDE = 5;
const LAST = SIDE * SIDE - 1;

/**
 * The cell of the tile that the letter slides into the blank, or -1.
 * @param {number} blank
 * @param {string} letter
 */
function slide(blank, letter) {
  if (letter === "U" && blank < SIDE * (SIDE - 1)) return blank + SIDE;
  if (letter === "D" && blank >= SIDE) return blank - SIDE;
  if (letter === "L" && blank % SIDE < SIDE - 1) return blank + 1;
  if (letter === "R" && blank % SIDE > 0) return blank - 1;
  return -1;
}

/** One racer's tiles: in reverse at first, with the blank last. */
export class Board {
  tiles = new Uint8Array(LAST + 1).map((_, cell) => LAST - cell);
  blank = LAST;
  moves = 0;
  solved = false;

  /**
   * Makes the racer's move number n, or reports that it is out of turn or impossible.
   * @param {number} n
   * @param {string} letter
   */
  move(n, letter) {
    const tile = slide(this.blank, letter);
    if (tile < 0 || n !== this.moves || this.solved) return false;
    this.tiles[this.blank] = this.tiles[tile];
    this.tiles[tile] = 0;
    this.blank = tile;
    this.moves++;
    let home = 0;
    while (this.tiles[home] === home + 1) home++;
    this.solved = home === LAST;
    return true;
  }
}

/** @param {number} racers */
export const newBoards = (racers) => Array.from({ length: racers }, () => new Board());

/**
 * Each racer's seat and moves, the most moves first.
 * @param {Board[]} boards
 */
export const results = (boards) => boards.map(({ moves }, seat) => [seat, moves]).sort((a, b) => b[1] - a[1]);
