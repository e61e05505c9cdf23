// The globe, and its dialog. A select would take a race's arrow keys, and load the page again at each.

import { catchUpAfterBack, DEVICE, pickedLanguage, pickLanguage } from "../language-choice.js";
import { onwardUrl } from "../page.js";
import { languages, t } from "../words.js";
import { el, onClicks } from "./dom.js";
import { ask, toast } from "./messages.js";

/** @import { Scope } from "../language-choice.js" */

/** @param {Scope} [scope] */
export function setUpLanguagePicker(scope = DEVICE) {
  onClicks({ language: () => offerLanguages(scope) });
  catchUpAfterBack();
  for (const type of ["click", "auxclick"]) document.addEventListener(type, takeLanguageAlong);
}

/** @param {Scope} scope */
function offerLanguages(scope) {
  const picked = pickedLanguage(scope);
  /** @param {string} tag */
  const pick = async (tag) => {
    choices.closest("dialog")?.close();
    if (!(await pickLanguage(scope, tag))) toast(t("language.unreachable"));
  };
  const buttons = [["", t(scope.unpicked)], ...languages].map(([tag, name]) =>
    el("button", { class: "button", type: "button", lang: tag || undefined, autofocus: tag === picked, "aria-pressed": String(tag === picked), onclick: () => pick(tag) }, name),
  );
  const choices = el("div", { class: "languages" }, ...buttons);
  ask({ title: t("language.label"), action: t("dialog.close"), cancel: null }, choices);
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
