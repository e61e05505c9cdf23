// One's own solves of a kind of game, or with `solve` in the address, the replay of one.

import { lastKind } from "../home/kind.js";
import { readLink } from "../home/link.js";
import { Loop } from "../loop.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { historyOf } from "./history.js";
import { HistoryView } from "./view.js";
import { watch } from "./watch.js";

const kind = readLink(new URLSearchParams(location.search), lastKind()).kind ?? lastKind();
const id = new URLSearchParams(location.search).get("solve");

setUpLanguagePicker();
if (id === null) {
  /** @type {import("./view.js").Loop} */
  const loop = new Loop({ history: historyOf(kind) }, (state) => void (state.history = historyOf(kind)), HistoryView);
  for (const type of ["pageshow", "storage"]) addEventListener(type, () => loop.dispatch({ type: "stored" }));
} else watch(id, kind);
