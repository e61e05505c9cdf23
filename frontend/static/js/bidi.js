// Keeps the pieces of a line in their order, where a page or a name runs from right to left. On a
// left-to-right page only a right-to-left name needs it.

const [LTR, RTL, OWN_WAY, END] = ["\u2066", "\u2067", "\u2068", "\u2069"];
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Around a link, a code or a number. */
const NEEDLESS_MARKS = /[\u2066-\u2068](https?:[!-~]+|[\dA-Z.,:]+)\u2069/g;

function isMirrored() {
  return catalogue.direction === "rtl";
}

/** @param {string} text */
export function hasRightToLeft(text) {
  return RIGHT_TO_LEFT_LETTER.test(text);
}

/** A piece that neither reorders its neighbours nor is reordered by them. @param {string} text @param {boolean} [needed] */
export function setApart(text, needed = isMirrored()) {
  // One that is itself made of pieces runs the page's way.
  return needed && text ? (isMirrored() && text.includes(END) ? RTL : OWN_WAY) + text + END : text;
}

/** For "4×3" and "+3", which would otherwise be shown as "3×4" and "3+". @param {string} text */
export function leftToRight(text) {
  return isMirrored() ? LTR + text + END : text;
}

/**
 * A text for a chat or a file. A mark would become part of a link or a code there, and a chat takes
 * the direction from the first letter that is not set apart.
 * @param {string} text
 */
export function forSharing(text) {
  const shared = text.replace(NEEDLESS_MARKS, "$1");
  return isMirrored() && hasRightToLeft(shared) && !shared.startsWith("\u200f") ? `\u200f${shared}` : shared;
}
