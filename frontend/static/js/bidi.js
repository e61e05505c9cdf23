// Keeps the pieces of a line in their order, where a page or a name runs from right to left.

const [LTR, RTL, OWN_WAY, END] = ["\u2066", "\u2067", "\u2068", "\u2069"];
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

export function isMirrored() {
  return catalogue.direction === "rtl";
}

/**
 * A piece that neither reorders its neighbours nor is reordered by them. One that is itself made of
 * pieces runs the page's way. On a left-to-right page, only right-to-left letters need marks.
 * @param {string} text
 */
export function setApart(text) {
  if (text.includes(END)) return isMirrored() ? RTL + text + END : text;
  return text && (isMirrored() || RIGHT_TO_LEFT_LETTER.test(text)) ? OWN_WAY + text + END : text;
}

/** For "4×3" and "+3", which would otherwise be shown as "3×4" and "3+". @param {string} text */
export function leftToRight(text) {
  return isMirrored() ? LTR + text + END : text;
}

/** For a text that leaves the page, where an unseen mark would become part of a link, a code or a seed. @param {string} text */
export function withoutIsolates(text) {
  return text.replace(/[\u2066-\u2069]/g, "");
}

/**
 * A text for a chat or a file. These take their direction from the first letter, so an Arabic text
 * that begins with a Latin title gets a right-to-left mark before it.
 * @param {string} text
 */
export function forSharing(text) {
  const misleads = isMirrored() && RIGHT_TO_LEFT_LETTER.test(text) && !RIGHT_TO_LEFT_LETTER.test(/\p{L}/u.exec(text)?.[0] ?? "");
  return withoutIsolates(misleads ? text.replace(/^\u200f?/, "\u200f") : text);
}
