// The English catalogue, and a pseudo-language made from it.

import { readFileSync } from "node:fs";

export const ENGLISH_FILE = new URL("../../../internal/words/languages/en.json", import.meta.url);

/** Greek has English's two plural forms, but a decimal comma, and no ASCII letters in its dates and lists. */
export const PSEUDO = "el-XA";

const LOOK_ALIKES = { lower: "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž", upper: "ÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ" };

/** Replaces every ASCII letter outside {{...}}. */
export function disguise(text) {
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
export const englishTexts = Object.fromEntries(flatten(JSON.parse(readFileSync(ENGLISH_FILE, "utf8")), ""));
