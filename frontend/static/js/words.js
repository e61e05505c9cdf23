// Puts ids into the words of the page's language. docs/words.md has the format.

import { leftToRight, setApart } from "./bidi.js";
import { verbatim } from "./verbatim.js";

/** @typedef {Record<string, string | number | Phrase | undefined>} Args `count` chooses the plural or ordinal form. */
/** @typedef {Record<string, string>} Texts by id */

export const { language, languages } = catalogue;
const ownTexts = catalogue.texts;
const cardinals = new Intl.PluralRules(language);
const ordinals = new Intl.PluralRules(language, { type: "ordinal" });
const conjunction = new Intl.ListFormat(language);
/** Even the narrowest lists of some languages end in "and". */
const COMMA = conjunction.formatToParts(["1", "2", "3"])[1].value;
const ARGUMENT = /(\{\{\w+\}\})/;
/** Arguments with their signs, which read as one number: "+3", "40%", "3 / 5". */
const FIGURE = /[+−]?\{\{\w+\}\}(?:[%+]|(?: \/ |×)\{\{\w+\}\})|[+−]\{\{\w+\}\}/g;

/** The page's language as the reader's country writes it: 0.5 in Mexico, and 0,5 in Spain. */
const REGIONAL = globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** The digits themselves stay those of the tiles, in every language. */
export const DECIMAL_SEPARATOR = new Intl.NumberFormat(REGIONAL, { numberingSystem: "latn" }).format(0.5).slice(1, -1);

/** @param {Texts} texts @param {string} id @param {unknown} count @returns {string | undefined} */
function find(texts, id, count) {
  if (Object.hasOwn(texts, id)) return texts[id];
  const n = Number(count ?? 0);
  return texts[`${id}_${cardinals.select(n)}`] ?? texts[`${id}_other`] ?? texts[`${id}_ordinal_${ordinals.select(n)}`] ?? texts[`${id}_ordinal_other`];
}

/**
 * A text. An id that the catalogue lacks stands for itself.
 * @param {string} id @param {Args} [args] @param {Texts} [texts] another language's, for a text that has no plural forms
 * @returns {string}
 */
export function t(id, args, texts) {
  return tNodes(id, args, texts).join("");
}

/**
 * A text whose arguments may be elements, as children for `el` or `fill`. An argument is never
 * searched for further arguments, so a racer may be called "{{name}}".
 * @param {string} id @param {Record<string, Args[string] | Node>} [args] @param {Texts} [texts] @returns {(string | Node)[]}
 */
export function tNodes(id, args = {}, texts = ownTexts) {
  const parts = (find(texts, id, args.count) ?? id).replace(FIGURE, leftToRight).split(ARGUMENT).map((part, i) => {
    const arg = i % 2 ? args[part.slice(2, -2)] : undefined;
    if (arg === undefined || arg === null) return part;
    if (typeof arg !== "object") return setApart(String(arg));
    return "nodeType" in arg ? arg : setApart(t(arg.id, arg.args, texts));
  });
  return parts.filter((part) => part !== "");
}

/** @param {Phrase} phrase @returns {boolean} */
function isKnown({ id, args = {} }) {
  return find(ownTexts, id, args.count) !== undefined && Object.values(args).every((arg) => typeof arg !== "object" || isKnown(arg));
}

/** What the server said: in the page's language, unless it is newer than the page. @param {{message: string, phrase?: Phrase}} said */
export function say({ message, phrase }) {
  if (!phrase || !isKnown(phrase)) return message;
  // The server's own words come as phrases, so a string is something that a user typed.
  for (const arg of Object.values(phrase.args ?? {})) if (typeof arg === "string") verbatim(arg);
  return t(phrase.id, phrase.args);
}

/** "Ada, Bob, Cy". @param {string[]} items */
export function list(items) {
  return apart(items).join(COMMA);
}

/** "Ada and Bob". @param {string[]} items */
export function listWithAnd(items) {
  return conjunction.format(apart(items));
}

/** Facts that each stand alone, on one line: "3×3 · 3 min". @param {(string | false | undefined)[]} items */
export function facts(...items) {
  return apart(items).join(" · ");
}

/** Whole sentences, as a paragraph. @param {(string | false | undefined)[]} items */
export function sentences(...items) {
  // A full-width stop has its space built in.
  return items.filter(Boolean).map((item, i, all) => (i === all.length - 1 || /[。！？]$/.test(String(item)) ? item : `${item} `)).join("");
}

/** @param {(string | false | undefined)[]} items */
function apart(items) {
  return items.flatMap((item) => (item ? setApart(item) : []));
}

/** With the tiles' digits and one calendar for all. @param {string | number} date @param {Intl.DateTimeFormatOptions} options */
export function formatDate(date, options) {
  return new Date(date).toLocaleDateString(REGIONAL, { ...options, calendar: "gregory", numberingSystem: "latn" });
}

/** A day and a time, with the year if it is not this one. @param {string | number} date */
export function formatMoment(date) {
  const year = new Date(date).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return formatDate(date, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}
