// A pupil's card, as it is typed or comes in a link. The page holds it only until it has the seat.

import { plainLetters } from "../ui/typed-code.js";

export const CARD_LENGTH = 8;
const IN_LINK = "#card=";

/** Its letters and digits, also from a pasted link. The server knows their look-alikes. @param {string} typed */
export function readCard(typed) {
  return (plainLetters(typed).split(IN_LINK).at(-1) ?? "").replace(/[^\p{L}\p{N}]/gu, "");
}

/** Returns the card in the address, or "", and takes it out of the address and the tab's history. */
export function takeLinkedCard() {
  // A link to the open page only changes the hash. Loading anew leaves nothing of the last pupil on it.
  addEventListener("hashchange", () => location.hash.startsWith(IN_LINK) && location.reload());
  if (!location.hash.startsWith(IN_LINK)) return "";
  const card = readCard(location.hash).slice(0, 2 * CARD_LENGTH);
  history.replaceState(history.state, "", location.pathname + location.search);
  return card;
}
