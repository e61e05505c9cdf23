// Cards are for pupils, so their few texts come in the room's language and not the console's.

import { siteUrl } from "../page.js";
import { language, t } from "../words.js";

/** Its `t` knows no plurals. @typedef {{language: string, t: (id: string, args?: Record<string, string>) => string}} CardWords */

/** Falls back on the console's own. @param {string} [tag] @returns {Promise<CardWords>} */
export async function fetchCardWords(tag = language) {
  const texts = tag !== language && (await fetchTexts(tag).catch(() => null));
  if (!texts) return { language, t };
  return { language: tag, t: (id, args = {}) => texts[id].replace(/\{\{(\w+)\}\}/g, (_, name) => args[name]) };
}

/** The script is one JSON object, which running it would put in the place of the page's own. @param {string} tag @returns {Promise<Record<string, string>>} */
async function fetchTexts(tag) {
  const script = await (await fetch(siteUrl(`static/words/${tag}/console.js`))).text();
  return JSON.parse(script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1)).texts;
}
