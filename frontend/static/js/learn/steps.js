// The steps of Learn, and the boards on which each is tried.

/**
 * @typedef {object} Exercise
 * @property {string} board as the API writes it
 * @property {string} cheer the id of what is said once it is done
 * @property {string} [opening] the id of what is said at first, in place of the hint
 * @property {boolean} [guided] whether arrows show without being asked for
 */

/**
 * @typedef {object} Step
 * @property {string} name under which the browser remembers it
 * @property {string} title an id
 * @property {number[]} [goal] the tiles to bring home, if not all
 * @property {"goal" | "colours"} [picture] what is pictured beside the board, if not the hint
 * @property {boolean} [leadsToGame]
 * @property {Exercise[]} exercises
 */

/** @type {Step[]} */
export const STEPS = [
  {
    name: "slide",
    title: "learn.slide.title",
    goal: [1],
    picture: "goal",
    exercises: [
      { board: "0 1 5/4 3 2/7 8 6", opening: "learn.slide.tap", cheer: "learn.slide.bright", guided: true },
      { board: "0 2 5/1 7 3/4 8 6", opening: "learn.slide.again", cheer: "learn.slide.done", guided: true },
    ],
  },
  {
    name: "walk",
    title: "learn.walk.title",
    goal: [1],
    exercises: [
      { board: "4 0 1/7 3 5/2 8 6", cheer: "learn.nowYou", guided: true },
      { board: "5 8 2/3 1 7/4 6 0", cheer: "learn.walk.done" },
    ],
  },
  {
    name: "row",
    title: "learn.row.title",
    goal: [1, 2, 3],
    exercises: [
      { board: "1 5 8/4 0 2/7 3 6", opening: "learn.row.trick", cheer: "learn.nowYou", guided: true },
      { board: "2 0 6/1 3 5/4 7 8", cheer: "learn.row.done" },
    ],
  },
  {
    name: "column",
    title: "learn.column.title",
    goal: [1, 2, 3, 4, 7],
    exercises: [
      { board: "1 2 3/5 0 8/6 7 4", opening: "learn.column.trick", cheer: "learn.nowYou", guided: true },
      { board: "1 2 3/5 7 8/6 0 4", cheer: "learn.column.done" },
    ],
  },
  { name: "circle", title: "learn.circle.title", exercises: [{ board: "1 2 3/4 0 8/7 6 5", cheer: "learn.circle.done" }] },
  { name: "whole", title: "learn.whole.title", leadsToGame: true, exercises: [{ board: "5 1 0/2 6 4/7 3 8", cheer: "learn.whole.done" }] },
  {
    name: "colours",
    title: "learn.colours.title",
    picture: "colours",
    exercises: [{ board: "1 2 3 4/0 5 6 7/9 10 11 8/13 14 15 12", opening: "learn.colours.pale", cheer: "learn.colours.done" }],
  },
  {
    name: "bigger",
    title: "learn.bigger.title",
    leadsToGame: true,
    exercises: [{ board: "6 10 9 3/1 7 2 4/5 15 12 0/13 14 11 8", opening: "learn.bigger.same", cheer: "learn.bigger.done" }],
  },
];

/** The size and first tiles of an exercise. @param {Exercise} exercise */
export function startOf({ board }) {
  const rows = board.split("/").map((row) => row.split(" ").map(Number));
  return { width: rows[0].length, height: rows.length, tiles: rows.flat() };
}

/** The tiles that a step has yet to bring home, in order. @param {Step} step @param {number[]} tiles */
export function tilesLeft({ goal }, tiles) {
  return (goal ?? tiles.slice(1).map((_, i) => i + 1)).filter((tile) => tiles[tile - 1] !== tile);
}
