// What a hint says, and what is left of it after some moves. The hints themselves come from the server.

import { afterMoves } from "../puzzle/rules.js";
import { t } from "../words.js";

/** @type {Record<string, string>} */
const SLIDE = { U: "hint.slide.up", D: "hint.slide.down", L: "hint.slide.left", R: "hint.slide.right" };

/** Whether the tile to park is in its place already, with its partner shut in behind it. @param {Hint} hint @param {number[]} tiles */
export function isStuck({ step, tile, cell }, tiles) {
  return step === "park" && tiles[cell] === tile;
}

/**
 * The server calls all of a pair's last few moves a turn. This names the part of the trick that the board is at.
 * @param {Hint} hint @param {number[]} tiles @param {number} width @returns {Hint}
 */
export function asTaught(hint, tiles, width) {
  const { step, tile, cell, partner = 0, moves } = hint;
  if (step !== "turn") return hint;
  const beside = cell + (tile > partner ? width : 1);
  if (tiles[cell] === partner) return tiles[beside] === tile ? hint : { ...hint, step: "follow", cell: beside };
  const parks = afterMoves(tiles, width, moves[0])?.[cell] === partner;
  return parks ? { ...hint, step: "park", tile: partner, partner: tile } : hint;
}

/** A hint in one short sentence. @param {Hint} hint @param {number[]} [tiles] the board that it was given for */
export function hintSentence(hint, tiles = []) {
  const { step, tile, partner = 0 } = hint;
  if (isStuck(hint, tiles)) return t("hint.stuck", { partner });
  if (step === "park") return t("hint.park", { tile, partner });
  // In a row the tile follows the number before it. In a column it follows a higher one.
  if (step === "follow") return t(tile > partner ? "hint.followUnder" : "hint.followBeside", { tile, partner });
  if (step === "turn") return t("hint.turn", { first: Math.min(tile, partner), second: Math.max(tile, partner) });
  return step === "circle" ? t("hint.circle") : t("hint.walk", { tile });
}

/** One move in words, for those who cannot see its arrow. @param {number} tile @param {string} letter */
export function moveSentence(tile, letter) {
  return t(SLIDE[letter], { tile });
}

/**
 * The hint with the moves that are still to make, or null if the letters strayed from it or made them all.
 * @param {Hint | null} hint @param {string} letters @returns {Hint | null}
 */
export function followHint(hint, letters) {
  return hint && hint.moves.length > letters.length && hint.moves.startsWith(letters) ? { ...hint, moves: hint.moves.slice(letters.length) } : null;
}
