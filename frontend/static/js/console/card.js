// A pupil's card, as it is printed.

import { page } from "../page.js";
import { el } from "../ui/dom.js";
import { verbatim } from "../verbatim.js";
import { t } from "../words.js";

/** Longer names get smaller letters. */
const LONG_NAME = 18;

/** @param {Card} card @param {Catalogue} words @param {string} [title] the room's */
export function cardFace({ name, card, url, qr }, { language, direction, texts }, title) {
  const address = url.replace(/^https:\/\//, "").replace(/#.*/, "");
  return el(
    "div",
    { class: "pupil-card", lang: language, dir: direction },
    el("p", { class: "pupil-card-room" }, el("bdi", {}, title), el("span", {}, t("room.heading", { code: page.code }, texts))),
    el("p", { class: name.length > LONG_NAME ? "pupil-card-name long" : "pupil-card-name" }, el("bdi", {}, name)),
    el("img", { alt: t("console.cards.qr", {}, texts), src: qr }),
    el("p", { class: "pupil-card-code" }, el("small", {}, t("console.cards.yourCode", {}, texts)), el("b", { class: "typed" }, el("bdi", { dir: "ltr" }, card))),
    el("p", { class: "pupil-card-address" }, t("console.cards.goTo", { address: verbatim(address) }, texts)),
  );
}
