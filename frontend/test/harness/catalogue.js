// The catalogues, and a pseudo-language made from the English one.

import { readdirSync, readFileSync } from "node:fs";

export const catalogueFile = (language) => new URL(`../../../internal/words/languages/${language}.json`, import.meta.url);

export const ENGLISH_FILE = catalogueFile("en");

/** The tag of each catalogue. */
export const LANGUAGES = readdirSync(new URL(".", ENGLISH_FILE)).map((name) => name.replace(/\.json$/, ""));

/** Greek has English's two plural forms, but a decimal comma, and no ASCII letters in its dates and lists. */
export const PSEUDO = "el-XA";

const LOOK_ALIKES = { lower: "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž", upper: "ÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ" };

/** Replaces every ASCII letter outside {{...}}. */
function disguise(text) {
  return text.replace(/\{\{\w+\}\}|[A-Za-z]/g, (found) => {
    if (found.length > 1) return found;
    return LOOK_ALIKES[found < "a" ? "upper" : "lower"][parseInt(found, 36) - 10];
  });
}

export function pseudoCatalogue() {
  return JSON.parse(readFileSync(ENGLISH_FILE, "utf8"), (_, value) => (typeof value === "string" ? disguise(value) : value));
}

function flatten(tree, prefix) {
  return Object.entries(tree).flatMap(([key, value]) => (typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`)));
}

/** By id, with any plural suffix. */
export function textsOf(language) {
  return Object.fromEntries(flatten(language === PSEUDO ? pseudoCatalogue() : JSON.parse(readFileSync(catalogueFile(language), "utf8")), ""));
}

export const englishTexts = textsOf("en");

/** What may stand around a text: spaces, a tick, and on a right-to-left page isolates. */
const MARGIN = "[\\s✓\u2066-\u2069]*";

/** Returns `words(id)`, which matches the whole of an id's text in a language, in any plural form and with any arguments. Other sentences may follow a sentence. */
export function wordsIn(language) {
  const catalogues = [textsOf(language), englishTexts].map(Object.entries);
  // A browser's name for a button has plain spaces, and no soft hyphens. A figure's sign may have an isolate beside it.
  const literal = (part) => part.replace(/[$()*.?[\\\]^{|}]/g, "\\$&").replace(/[+−%]/g, "\u2066?[$&]\u2069?").replace(/\s/g, "\\s").replaceAll("\u00ad", "\u00ad?");
  return (id) => {
    const forms = catalogues.map((texts) => texts.filter(([key]) => key.split("_")[0] === id)).find((found) => found.length > 0);
    if (!forms) throw new Error(`There is no text ${id}.`);
    const patterns = forms.map(([, text]) => text.split(/\{\{\w+\}\}/).map(literal).join(".*") + (/[.。]$/.test(text) ? ".*" : ""));
    return new RegExp(`^${MARGIN}(${patterns.join("|")})${MARGIN}$`);
  };
}
