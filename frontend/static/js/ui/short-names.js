// Shorter forms of a name, none of which could be another racer's.

/** A cut in the middle of a word saves room only if it drops this many letters. */
const SMALLEST_GAP = 3;
/** The word that all bots' names share, in each language. Their level is what tells them apart. */
const BOT = /^(?:bot|robot|روبوت) (?=\D)|[ -]bot(?= |$)|机器人/i;

/** @typedef {{letters: string[], keys: string[], key: string}} Word `keys` are the letters without case and accents, which are easily overlooked. */

export class ShortNames {
  /** @type {Map<string, Word[]>} */
  #names;
  /** @type {Map<string, string[]>} */
  #forms = new Map();

  /** @param {string[]} names all that must be told apart */
  constructor(names) {
    this.#names = new Map(names.map((name) => [name, wordsOf(name)]));
  }

  /** The name itself, and then ever shorter forms: "Ana García López", "Ana García L.", "Ana G. L.". @param {string} name */
  forms(name) {
    const forms = this.#forms.get(name) ?? this.#shorten(name);
    this.#forms.set(name, forms);
    return forms;
  }

  /** @param {string} name */
  #shorten(name) {
    const words = wordsOf(name);
    /** For each word, where it first differs from some other name. */
    const telling = words.map(() => /** @type {number[]} */ ([]));
    for (const [other, otherWords] of this.#names) {
      if (other === name) continue;
      const at = words.findIndex(({ key }, i) => key !== otherWords[i]?.key);
      if (at < 0 && words.length === otherWords.length) return [name];
      if (at < 0) {
        telling[words.length - 1].push(0);
        continue;
      }
      const letter = words[at].keys.findIndex((key, i) => key !== otherWords[at]?.keys[i]);
      telling[at].push(letter < 0 ? words[at].keys.length - 1 : letter);
    }

    const parts = words.map(({ letters }) => letters.join(""));
    const forms = [...new Set([name, parts.join(" ")])];
    /** @param {number} i @param {string} part */
    const put = (i, part) => {
      if (part.length >= parts[i].length) return;
      parts[i] = part;
      forms.push(parts.filter(Boolean).join(" "));
    };
    const later = words.map((_, i) => i).slice(1).reverse();
    for (const i of later) put(i, cut(words[i], Math.max(0, ...telling[i]) + 1));
    for (const i of later) {
      // Without its first G., "José G. G." would pass for the start of "José G. L.".
      const standsIn = words.some(({ keys }, j) => j > i && parts[j] && keys[0] === words[i].keys[0]);
      if (telling[i].length === 0 && !standsIn) put(i, "");
    }
    for (let kept = words[0].letters.length - 2; kept > 0; kept--) put(0, cut(words[0], kept, telling[0]));
    for (const i of later) put(i, cut(words[i], 1, telling[i]));
    return forms;
  }
}

/** Leaves out such as "de la" and "van", and the word for a bot. @param {string} name @returns {Word[]} */
function wordsOf(name) {
  return (name.replace(BOT, "") || name).replace(/ \p{Ll}{1,3}(?= )/gu, "").split(" ").map((word) => {
    const letters = word.match(/.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu) ?? [];
    const keys = letters.map((letter) => letter.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase());
    return { letters, keys, key: keys.join("") };
  });
}

/** A word's first letters, and those at some more places. @param {Word} word @param {number} kept @param {number[]} [places] */
function cut({ letters }, kept, places = []) {
  let [text, end] = [letters.slice(0, kept).join(""), kept];
  for (const place of [...places].sort((a, b) => a - b)) {
    if (place < end) continue;
    text += (place - end < SMALLEST_GAP ? letters.slice(end, place).join("") : "…") + letters[place];
    end = place + 1;
  }
  return letters.length - end > 1 ? `${text}.` : text + letters.slice(end).join("");
}
