// What the server told this page, and the URLs that follow from it.

const data = document.body.dataset;
const root = new URL(data.root || "./", location.href);

export const page = {
  code: data.code ?? "",
  round: Number(data.round),
  suggestedName: data.suggestedName ?? "",
  needsHostKey: "needsHostKey" in data,
};

/** The URL of a path below the site's root, such as "r/7KXP4M/watch". @param {string} path */
export function siteUrl(path) {
  return new URL(path, root).href;
}

/** As siteUrl, but at the address that other devices can reach. @param {string} path */
export function shareUrl(path) {
  return new URL(path, data.shareBase || root).href;
}

/**
 * The path at which a board is played alone.
 * @param {{width: number, height: number, seed?: string}} board @param {string} [style]
 */
export function soloPath({ width, height, seed = "" }, style = "uniform") {
  return `?${new URLSearchParams({ size: `${width}x${height}`, seed, ...(style !== "uniform" && { style }) })}`;
}
