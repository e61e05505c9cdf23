// Learn, over the room's page. It is in a frame, so that the room keeps its socket and the racer its seat.

import { siteUrl } from "../page.js";
import { el } from "../ui/dom.js";
import { language, t } from "../words.js";

/** While it is open it has one entry in the history, so that Back closes it. The frame never leaves its page, and adds none. */
export class LearnDialog {
  /** Whether the page itself is going back from that entry, which takes a moment. */
  #goingBack = false;

  constructor() {
    addEventListener("popstate", () => {
      if (!this.#goingBack) return closeLearn();
      this.#goingBack = false;
      if (document.getElementById("learning")) enterHistory();
    });
  }

  open() {
    if (document.getElementById("learning")) return;
    const frame = el("iframe", { src: siteUrl(`learn?in=room&lang=${language}`), title: t("learn.title") });
    const back = el("button", { class: "button small", onclick: closeLearn }, t("page.backToRoom"));
    const dialog = el("dialog", { id: "learning", class: "learning", "aria-label": t("learn.title") }, back, frame);
    /** @param {MessageEvent} event */
    const onMessage = ({ source, data }) => source === frame.contentWindow && data === "leave" && closeLearn();
    addEventListener("message", onMessage);
    dialog.addEventListener("close", () => {
      removeEventListener("message", onMessage);
      dialog.remove();
      this.#leaveHistory();
    });
    frame.addEventListener("load", () => frame.contentDocument?.getElementById("board")?.focus());
    document.body.appendChild(dialog).showModal();
    enterHistory();
  }

  #leaveHistory() {
    if (this.#goingBack || !history.state?.learning) return;
    this.#goingBack = true;
    history.back();
  }
}

function enterHistory() {
  if (history.state?.learning) return;
  // Going back must not scroll a countdown's board out of sight.
  history.scrollRestoration = "manual";
  history.pushState({ ...history.state, learning: true }, "");
}

/** Gives the focus back to what had it. It does nothing if Learn is not open. */
export function closeLearn() {
  const dialog = document.getElementById("learning");
  if (!(dialog instanceof HTMLDialogElement)) return;
  dialog.close();
  dialog.remove();
}
