// A pupil's card, as it is printed.

import { page, siteUrl } from "../page.js";
import { el } from "../ui/dom.js";
import { t } from "../words.js";

/** Longer names get smaller letters. */
const LONG_NAME = 18;
/** The server shares its work out among rooms, so a whole class's QR codes at once could be refused. */
const AT_ONCE = 3;

/** @param {Card} card @param {string} [title] the room's */
export function cardFace({ name, card, url }, title) {
  const address = url.replace(/^https:\/\//, "").replace(/#.*/, "");
  return el(
    "div",
    { class: "pupil-card" },
    el("p", { class: "pupil-card-room" }, el("bdi", {}, title), el("span", {}, t("console.naming.untitled", { code: page.code }))),
    el("p", { class: name.length > LONG_NAME ? "pupil-card-name long" : "pupil-card-name" }, el("bdi", {}, name)),
    el("img", { alt: t("console.cards.qr"), "data-link": url }),
    el("p", { class: "pupil-card-code" }, el("small", {}, t("console.cards.yourCode")), el("b", { class: "typed" }, card)),
    el("p", { class: "pupil-card-address" }, t("console.cards.goTo", { address })),
  );
}

/**
 * Fetches the cards' QR codes, and resolves with whether all have come.
 * @param {HTMLElement[]} faces from `cardFace`. It gives up on those that have left the page.
 */
export async function loadCodes(faces) {
  const waiting = faces.flatMap((face) => [...face.querySelectorAll("img")]);
  let whole = true;
  const work = async () => {
    for (let image = waiting.shift(); image?.isConnected; image = waiting.shift()) {
      if (!(await load(image)) && !(await load(image))) whole = false;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return whole;
}

/** @param {HTMLImageElement} image @returns {Promise<boolean>} */
function load(image) {
  return new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = siteUrl(`r/${page.code}/qr.svg?${new URLSearchParams({ link: image.dataset.link ?? "" })}`);
  });
}
