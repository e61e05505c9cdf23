// The form that takes a room's code, or its whole link, and opens the room.

import { fetchSnapshot } from "../net/api.js";
import { onwardUrl, siteUrl } from "../page.js";
import { takeTyped } from "../reload.js";
import { t } from "../words.js";
import { byId, setText } from "./dom.js";
import { looksLikeCard, readCode } from "./typed-code.js";

export function setUpCodeForm() {
  const input = byId("code-input", HTMLInputElement);
  const problem = byId("code-problem");
  input.value ||= takeTyped("code-input") ?? "";
  input.addEventListener("input", () => setText(problem, ""));
  byId("code-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = readCode(input.value);
    try {
      if (!typed) throw new Error(t(looksLikeCard(input.value) ? "code.card" : "code.malformed"));
      location.assign(onwardUrl(siteUrl(`r/${(await fetchSnapshot(typed.code)).code}${typed.page}`)));
    } catch (error) {
      setText(problem, /** @type {Error} */ (error).message);
      input.focus();
    }
  });
}
