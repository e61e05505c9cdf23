// What the server told this page, and the URLs that follow from it.

import { verbatim } from "./verbatim.js";

const data = document.body.dataset;
const root = new URL(data.root || "./", location.href);

export const page = {
  code: verbatim(data.code ?? ""),
  round: Number(data.round),
  suggestedName: data.suggestedName ?? "",
  /** Whether a portal tells the server who is at this page. */
  person: "person" in document.documentElement.dataset,
  needsHostKey: "needsHostKey" in data,
};

/** The URL of a path below the site's root, such as "r/7KXP4M/watch". @param {string} path */
export function siteUrl(path) {
  return new URL(path, root).href;
}

/**
 * A link to follow from this page. A language in this page's address goes along, as there may be no cookie
 * to keep it; but not to a wall, which is in its room's, nor out of the site.
 * @param {string} href
 */
export function onwardUrl(href) {
  const [url, tag] = [new URL(href), new URLSearchParams(location.search).get("lang")];
  if (tag && href.startsWith(root.href) && !url.pathname.endsWith("/watch") && !url.searchParams.has("lang")) url.searchParams.set("lang", tag);
  return url.href;
}

/** As siteUrl, but at the address that other devices can reach. @param {string} path */
export function shareUrl(path) {
  return new URL(path, data.shareBase || root).href;
}

/**
 * The path at which a board, or a rush, is played alone. Only a full scramble has a style.
 * @param {{width: number, height: number, seed?: string, depth?: number, rush?: boolean}} board @param {string} [style]
 */
export function soloPath({ width, height, seed = "", depth, rush }, style = "uniform") {
  const path = new URLSearchParams({ size: `${width}x${height}`, seed });
  if (rush) path.set("rush", "1");
  else if (depth) path.set("depth", String(depth));
  else if (style !== "uniform") path.set("style", style);
  return `?${path}`;
}
