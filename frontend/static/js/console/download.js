import { page } from "../page.js";
import { el } from "../ui/dom.js";
import { language } from "../words.js";
import { hostRequest, showFailure } from "./session.js";

const KEEP_FILE_MS = 60_000;

/**
 * Saves the results of all lessons. A plain link cannot, because the host's token travels in a header.
 * @param {import("./state.js").State} state @param {"xlsx" | "csv" | "json"} format
 */
export async function download(state, format) {
  const file = await hostRequest(state, `/results?format=${format}&lang=${language}`).then((response) => response.blob()).catch(showFailure);
  if (file) saveFile(file, `sliderace-${page.code}.${format}`);
}

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
