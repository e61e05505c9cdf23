// What the server sends, as the pages show it.

import { t } from "../words.js";

/** Parses JSON, and puts the stand-in for a banned name into the page's language. @param {string} text */
export function parse(text) {
  if (!text.includes('"banned":true')) return JSON.parse(text); // A reviver would slow every frame.
  return JSON.parse(text, (_, value) => (value?.banned === true ? { ...value, name: t("flag.bannedName") } : value));
}

/** @param {Response} response */
export async function parseAnswer(response) {
  return parse(await response.text());
}
