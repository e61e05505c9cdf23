// Tells a language from English, even where both have the same alphabet.

import { englishTexts, textsOf } from "./catalogue.js";

const ARGUMENT = /\{\{\w+\}\}/g;

/** The words in Latin letters, in lower case. */
function latinWords(text) {
  return text.replaceAll("\u00ad", "").toLowerCase().match(/\p{Script=Latin}+/gu) ?? [];
}

/** What Intl writes into the pages: months, weekdays, times and the "and" of a list. */
function platformTexts(locale) {
  const days = Array.from({ length: 366 }, (_, i) => Date.UTC(2028, 0, 1 + i, i % 24));
  const formats = ["long", "short"].map((width) => new Intl.DateTimeFormat(locale, { weekday: width, year: "numeric", month: width, day: "numeric", hour: "numeric" }));
  return [...formats.flatMap((format) => days.map(format.format)), new Intl.ListFormat(locale).format(["1", "2"])];
}

/**
 * Returns `isForeign(text)`: whether a text is one that only the English catalogue has, has a word in
 * Latin letters that the language's own never uses, or has an argument that was not filled in. A
 * sentence that the catalogue merely copies from English lends it no words.
 */
export function foreignTo(language, locale) {
  const own = Object.entries(textsOf(language)).flatMap(([id, text]) => {
    const bare = text.replace(ARGUMENT, " ");
    return text === englishTexts[id] && latinWords(bare).filter((word) => word.length > 2).length > 1 ? [] : bare;
  });
  const known = new Set([...own, ...platformTexts(locale)].flatMap(latinWords));
  const everything = own.join("\n");
  const onlyEnglish = new Set(Object.values(englishTexts).filter((text) => latinWords(text).length > 0 && !everything.includes(text)));
  return (text) => text.includes("{{") || onlyEnglish.has(text.trim()) || latinWords(text).some((word) => !known.has(word));
}
