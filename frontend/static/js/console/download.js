import { page } from "../page.js";
import { el } from "../ui/dom.js";
import { hostRequest, showFailure } from "./session.js";

const KEEP_FILE_MS = 60_000;

/**
 * Saves the results. A plain link cannot, because the host's token travels in a header.
 * @param {import("./state.js").State} state @param {"xlsx" | "csv" | "json"} format
 */
export async function download(state, format) {
  const file = await hostRequest(state, `/results?format=${format}`).then((response) => response.blob()).catch(showFailure);
  if (!file) return;
  const href = URL.createObjectURL(file);
  el("a", { href, download: `sliderace-${page.code}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
