// The language that somebody has picked. The server reads it in internal/words/choice.go.

import { siteUrl } from "./page.js";
import { reload, servedLanguage } from "./reload.js";
import { language } from "./words.js";

const YEAR_SECONDS = 365 * 86_400;

/** Whom a pick is for. `unpicked` is the id of the words for having none. @typedef {{cookie: string, path: string, unpicked: string}} Scope */

/** @type {Scope} */
export const DEVICE = { cookie: "sliderace.language", path: new URL(siteUrl("")).pathname, unpicked: "language.browser" };

/** A tag, or "" if there is no pick. @param {Scope} scope */
export function pickedLanguage({ cookie }) {
  const asked = new URLSearchParams(location.search).get("lang") ?? "";
  if (asked.toLowerCase().split(/[-_]/)[0] === language.split("-")[0]) return language;
  try {
    return document.cookie.split("; ").find((each) => each.startsWith(`${cookie}=`))?.slice(cookie.length + 1) ?? "";
  } catch {
    return "";
  }
}

/** Resolves with false if the server is out of reach. @param {Scope} scope @param {string} tag "" takes the pick back */
export async function pickLanguage(scope, tag) {
  if (!(await servedLanguage(location.href))) return false;
  setCookie(scope, tag);
  const served = await servedLanguage(addressWith(""));
  history.replaceState(history.state, "", addressWith(""));
  // A browser may refuse the cookie, or keep it and not send it from a frame.
  if (tag && (served !== tag || pickedLanguage(scope) !== tag)) history.replaceState(history.state, "", addressWith(tag));
  if (!served) return false;
  if ((tag || served) !== language) reload();
  return true;
}

/** Back and Forward bring a page from a cache, in the language that it had then. */
export function catchUpAfterBack() {
  addEventListener("pageshow", async ({ persisted }) => {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (!persisted && arrival?.type !== "back_forward") return;
    if (((await servedLanguage(location.href)) ?? language) !== language) reload();
  });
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
