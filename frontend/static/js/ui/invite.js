// The three ways into a room: its code, its link and its QR code.

import { page, shareUrl, siteUrl } from "../page.js";
import { t } from "../words.js";
import { tileWord } from "./badges.js";
import { el } from "./dom.js";
import { copyLink } from "./messages.js";

/** The link that racers on other devices open. */
export function roomLink() {
  return shareUrl(`r/${page.code}`);
}

export function qrImage() {
  const src = siteUrl(`r/${page.code}/qr.svg?${new URLSearchParams({ link: roomLink() })}`);
  return el("img", { class: "invite-qr", src, alt: t("invite.qr"), width: 144, height: 144 });
}

export function invite() {
  const url = roomLink();
  /** @param {string} text @param {() => unknown} onclick */
  const button = (text, onclick) => el("button", { class: "button small", type: "button", onclick }, text);
  // Closing the share sheet rejects, and that is no fault.
  const share = () => navigator.share?.({ title: t("invite.shareTitle"), url }).catch(() => {});
  const words = el(
    "div",
    { class: "stack" },
    tileWord(page.code),
    el("a", { class: "invite-link", dir: "ltr", translate: "no", href: url, target: "_blank" }, url.replace(/^https?:\/\//, "").slice(0, -page.code.length), el("wbr"), page.code),
    el("div", { class: "row wrap" }, button(t("link.copy"), () => copyLink(url)), "share" in navigator && button(t("invite.share"), share)),
  );
  return el("div", { class: "invite" }, words, qrImage());
}
