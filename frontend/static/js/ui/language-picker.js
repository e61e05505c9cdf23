// The globe, and its dialog. A select would take a race's arrow keys, and load the page again at each.

import { catchUpAfterBack, DEVICE, pickedLanguage, pickLanguage, renewPick } from "../language-choice.js";
import { onwardUrl } from "../page.js";
import { languages, t } from "../words.js";
import { el, onClicks } from "./dom.js";
import { ask, toast } from "./messages.js";

/** @import { Scope } from "../language-choice.js" */

let picking = false;

/** @param {Scope} [scope] */
export function setUpLanguagePicker(scope = DEVICE) {
  onClicks({ language: () => offerLanguages(scope) });
  renewPick(scope);
  catchUpAfterBack();
  for (const type of ["click", "auxclick"]) document.addEventListener(type, takeLanguageAlong);
}

/** @param {Scope} scope */
function offerLanguages(scope) {
  const picked = pickedLanguage(scope);
  /** The dialog stays until the page goes, so that no move is made after the last was saved. @param {string} tag */
  const pick = async (tag) => {
    if (picking) return;
    picking = true;
    choices.setAttribute("aria-busy", "true");
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.lang === tag));
    const outcome = await pickLanguage(scope, tag);
    picking = false;
    if (outcome !== "reloading") choices.closest("dialog")?.close();
    if (outcome === "unreachable") toast(t("language.unreachable"));
  };
  /** @type {HTMLButtonElement[]} */
  const buttons = [["", t(scope.unpicked)], ...languages].map(([tag, name]) =>
    el("button", { class: "button", type: "button", lang: tag || undefined, autofocus: tag === picked, "aria-pressed": String(tag === picked), onclick: () => pick(tag) }, name),
  );
  const choices = el("div", { class: "languages" }, ...buttons);
  ask({ title: t("language.label"), action: t("dialog.close"), cancel: null }, choices);
  // To someone who cannot read it, a bright Close would look like the way on.
  choices.parentElement?.querySelector(".primary")?.classList.replace("primary", "quiet");
}

/** Only for as long as the link is being followed, so that one which is copied has no language. @param {Event} event */
function takeLanguageAlong({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (!link || !link.href) return;
  const [plain, onward] = [link.href, onwardUrl(link.href)];
  if (onward === plain) return;
  link.href = onward;
  setTimeout(() => link.href === onward && (link.href = plain));
}
