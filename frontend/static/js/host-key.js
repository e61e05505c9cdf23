// Asking for the key that some servers want from whoever makes a room.

import { ApiError } from "./net/api.js";
import { page } from "./page.js";
import { tabStore } from "./storage.js";
import { el } from "./ui/dom.js";
import { field } from "./ui/fields.js";
import { ask } from "./ui/messages.js";
import { t } from "./words.js";

/**
 * Resolves with null if the key is needed and not given.
 * @template T @param {(hostKey: string) => Promise<T>} create @returns {Promise<T | null>}
 */
export async function withHostKey(create) {
  let [needed, key, problem] = [page.needsHostKey, tabStore.get("hostKey", ""), ""];
  for (;;) {
    if (needed && !key) key = await askForHostKey(problem);
    if (needed && !key) return null;
    try {
      const created = await create(key);
      tabStore.set("hostKey", key || undefined);
      return created;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "bad_host_key") throw error;
      [needed, key, problem] = [true, "", error.message];
    }
  }
}

/** @param {string} problem */
async function askForHostKey(problem) {
  const input = el("input", { name: "key", type: "password", required: true, pattern: "[ -~]+", title: t("hostKey.format"), autocomplete: "current-password" });
  const form = await ask(
    { title: t("hostKey.title"), action: t("hostKey.action") },
    field(t("hostKey.label"), input, t("hostKey.help")),
    el("p", { class: "problem", role: "alert" }, problem),
  );
  return String(form?.get("key") ?? "").trim();
}
