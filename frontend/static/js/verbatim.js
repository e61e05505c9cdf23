// Knows what users typed, so that ui/dom.js can keep a browser's translator off it inside a sentence.
// Sentences are plain strings, so it is found there by its spelling.

/** Room for the largest room's names. */
const MOST_KEPT = 2000;
/** Of a script with spaces between its words. */
const LETTER = /[\p{Lu}\p{Ll}\p{sc=Arabic}\p{M}]/u;

/** @type {Set<string>} */
const kept = new Set();

/** Notes a name, title, seed, code or address that is about to go into a sentence, and returns it. @param {string} text */
export function verbatim(text) {
  if (kept.size >= MOST_KEPT) kept.clear();
  if (text.length > 1 && /\p{L}/u.test(text)) kept.add(text);
  return text;
}

/** Splits a text so that the pieces at odd places are verbatim. @param {string} text @returns {string[]} */
export function splitVerbatim(text) {
  if (!/\p{L}/u.test(text)) return [text]; // such as a clock, which is written in every frame
  let [at, found] = [text.length, ""];
  for (const each of kept) {
    const index = wordIndex(text, each);
    if (index >= 0 && (index < at || (index === at && each.length > found.length))) [at, found] = [index, each];
  }
  return found ? [text.slice(0, at), found, ...splitVerbatim(text.slice(at + found.length))] : [text];
}

/** @param {string} text @param {string} word */
function wordIndex(text, word) {
  let at = text.indexOf(word);
  while (at >= 0 && LETTER.test(text.charAt(at - 1) + text.charAt(at + word.length))) at = text.indexOf(word, at + 1);
  return at;
}
