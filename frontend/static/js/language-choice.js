// The language that somebody has picked. The server reads it in internal/words/choice.go.

import { siteUrl } from "./page.js";
import { reload, servedLanguage } from "./reload.js";
import { language, languages } from "./words.js";

const YEAR_SECONDS = 365 * 86_400;

/** Whom a pick is for. `unpicked` is the id of the words for having none. @typedef {{cookie: string, path: string, unpicked: string}} Scope */

/** @type {Scope} */
export const DEVICE = { cookie: "sliderace.language", path: new URL(siteUrl("")).pathname, unpicked: "language.browser" };

/** A tag, or "" if there is no pick. @param {Scope} scope */
export function pickedLanguage(scope) {
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  return asked.toLowerCase().split(/[-_]/)[0] === language.split("-")[0] ? language : readCookie(scope);
}

/**
 * Loads the page again if its language changes. If the server is out of reach, nothing changes.
 * @param {Scope} scope @param {string} tag "" takes the pick back
 * @returns {Promise<"reloading" | "same" | "unreachable">}
 */
export async function pickLanguage(scope, tag) {
  const before = readCookie(scope);
  setCookie(scope, tag);
  const served = await servedLanguage(addressWith(""));
  if (!served) {
    setCookie(scope, before);
    return "unreachable";
  }
  // A browser may refuse the cookie, or keep it and not send it from a frame.
  const kept = served === tag && readCookie(scope) === tag;
  history.replaceState(history.state, "", addressWith(kept ? "" : tag));
  if ((tag || served) === language) return "same";
  reload();
  return "reloading";
}

/** Safari keeps a script's cookie for a week at most, so each visit sets it again. @param {Scope} scope */
export function renewPick(scope) {
  const tag = readCookie(scope);
  if (tag) setCookie(scope, tag);
}

/** Back and Forward bring a page from a cache, in the language that it had then. */
export function catchUpAfterBack() {
  addEventListener("pageshow", async ({ persisted }) => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (!persisted && arrival?.type !== "back_forward") return;
    if (((await servedLanguage(location.href)) ?? language) !== language) reload();
  });
}

/** A language that this server lacks is no pick. @param {Scope} scope */
function readCookie({ cookie }) {
  try {
    const cookies = document.cookie.split("; ");
    return cookies.map((each) => languages.find(([tag]) => each === `${cookie}=${tag}`)?.[0]).find(Boolean) ?? "";
  } catch {
    return "";
  }
}

/** @param {Scope} scope @param {string} tag */
function setCookie({ cookie, path }, tag) {
  const attributes = [`path=${path}`, `max-age=${tag ? YEAR_SECONDS : 0}`, "samesite=lax", ...(location.protocol === "https:" ? ["secure"] : [])];
  try {
    document.cookie = [`${cookie}=${tag}`, ...attributes].join("; ");
  } catch {
    // The address keeps the pick instead.
  }
}

/** @param {string} tag */
function addressWith(tag) {
  const url = new URL(location.href);
  if (tag) url.searchParams.set("lang", tag);
  else if (url.searchParams.has("lang")) url.searchParams.delete("lang");
  return url.href;
}
