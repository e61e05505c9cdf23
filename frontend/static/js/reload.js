// Loading the page again, as its change of language needs, with nothing lost.

import { browserStore, tabStore } from "./storage.js";

const ANSWER_MS = 5000;
/** By name or id. A card's code is a secret, so what is kept leaves the storage as soon as the page is back. */
const KEPT_FIELDS = ["name", "card", "code-input"];

/** @type {Set<HTMLInputElement>} */
const typedIn = new Set();
/** @type {Record<string, string | undefined>} */
const typedBefore = tabStore.get("typed", {});
tabStore.set("typed", undefined);
const untaken = { ...typedBefore };
document.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && KEPT_FIELDS.includes(target.name || target.id) && typedIn.add(target));

/** @type {(() => void)[]} */
const savers = [];

/** For what a page saves as it is hidden, which is too late where storage is blocked. @param {() => void} save */
export function beforeReload(save) {
  savers.push(save);
}

/** The language in which a page would come now, or null if it would not come. @param {string} url */
export async function servedLanguage(url) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), ANSWER_MS);
  const response = await fetch(url, { method: "HEAD", cache: "no-store", signal: giveUp.signal }).catch(() => null);
  return response && response.status < 500 ? response.headers.get("Content-Language") : null;
}

/** Call it only once `servedLanguage` has an answer, or the reader may be left on an error page. */
export function reload() {
  for (const save of savers) save();
  const fields = [...document.querySelectorAll("input")].filter((input) => typedIn.has(input) || input.value === typedBefore[input.name || input.id]);
  if (fields.length > 0) tabStore.set("typed", Object.fromEntries(fields.map(({ name, id, value }) => [name || id, value])));
  for (const store of [browserStore, tabStore]) store.carryOverReload();
  location.reload();
}

/** What was typed in a field before `reload`. It is given only once. @param {string} field */
export function takeTyped(field) {
  const text = untaken[field];
  delete untaken[field];
  return text;
}
