// Cards are for pupils, so their few texts come in the room's language and not the console's.

import { siteUrl } from "../page.js";
import { language } from "../words.js";

/** Falls back on the console's own. @param {string} [tag] @returns {Promise<Catalogue>} */
export async function fetchCardWords(tag) {
  if (!tag || tag === language) return catalogue;
  try {
    // The script is one JSON object, which running it would put in the place of the page's own.
    const script = await (await fetch(siteUrl(`static/words/${tag}/console.js`))).text();
    return JSON.parse(script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1));
  } catch {
    return catalogue;
  }
}
