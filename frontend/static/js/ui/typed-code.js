// Finds a room's code in what someone typed or pasted. The server judges it, and knows its look-alike letters.

const CODE_LENGTH = 6;
const NOT_LETTERS = /[^\p{L}\p{N}]+/gu;
/** The last "/r/" counts, since a site's own path may have one too. */
const LINK = /^.*\/r\/([\p{L}\p{N}-]+)(\/watch|\/replay\/\d+|\/host(?:#\w+)?|#card=\w+)?/isu;

/** ASCII for the full-width letters of a Chinese keyboard, and for the digits of an Arabic or a Persian one. @param {string} typed */
export function plainLetters(typed) {
  return typed.normalize("NFKC").replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** A mail filter's link holds the real one, escaped. @param {string} text */
function unescapeLink(text) {
  return text.replace(/%2F/gi, "/").replace(/%23/g, "#");
}

/** Among words, a code stands out by having a digit, or else no vowel. @param {string[]} words */
function likeliestCode(words) {
  const candidates = words.filter((word) => word.length === CODE_LENGTH).reverse();
  return candidates.find((word) => /\d/.test(word)) ?? candidates.find((word) => !/[aeiou]/i.test(word));
}

/**
 * Null if the text holds nothing like a code. `page` is the rest of a link, such as "/watch", or "".
 * @param {string} typed @returns {{code: string, page: string} | null}
 */
export function readCode(typed) {
  const text = unescapeLink(plainLetters(typed));
  const [, linked, page = ""] = LINK.exec(text) ?? [];
  // A label ends in a colon: "Room code: 7KX P4M".
  const wholes = [linked ?? text, text.slice(text.lastIndexOf(":") + 1)].map((part) => part.replace(NOT_LETTERS, ""));
  const code = wholes.find((whole) => whole.length === CODE_LENGTH) ?? (linked ? undefined : likeliestCode(text.split(NOT_LETTERS)));
  return code ? { code: code.toUpperCase(), page: page.replace(/^[^#]*/, (path) => path.toLowerCase()) } : null;
}

/** A pupil's card has a longer code than its room, of the same letters. @param {string} typed */
export function looksLikeCard(typed) {
  return /^[^aeiou]{8}$/i.test(typed.replace(NOT_LETTERS, ""));
}
