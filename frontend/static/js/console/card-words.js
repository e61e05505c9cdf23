// Cards are for pupils, so their few texts come in the room's language and not the console's.

import { siteUrl } from "../page.js";
import { language, t } from "../words.js";

/** Its `t` knows no plurals. @typedef {{language: string, direction: string, t: (id: string, args?: Record<string, string>) => string}} CardWords */

/** Falls back on the console's own. @param {string} [tag] @returns {Promise<CardWords>} */
export async function fetchCardWords(tag = language) {
  const theirs = tag && tag !== language && (await fetchCatalogue(tag).catch(() => null));
  if (!theirs) return { language, direction: document.dir, t };
  const { direction = "ltr", texts } = theirs;
  return { language: tag, direction, t: (id, args = {}) => texts[id].replace(/\{\{(\w+)\}\}/g, (_, name) => args[name]) };
}

/** The script is one JSON object, which running it would put in the place of the page's own. @param {string} tag @returns {Promise<typeof catalogue>} */
async function fetchCatalogue(tag) {
  const script = await (await fetch(siteUrl(`static/words/${tag}/console.js`))).text();
  return JSON.parse(script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1));
}
