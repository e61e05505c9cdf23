// The name that this browser last raced under among friends.

import { page } from "./page.js";
import { browserStore } from "./storage.js";
import { language } from "./words.js";

/** It is "" if there is none. A name that was only suggested holds in the language that it was suggested in. */
export function ownName() {
  return browserStore.get("nameSuggestedIn", language) === language ? browserStore.get("name", "") : "";
}

/** @param {string} name */
export function rememberOwnName(name) {
  if (page.person || name === ownName()) return;
  browserStore.set("name", name);
  browserStore.set("nameSuggestedIn", name === page.suggestedName ? language : undefined);
}
