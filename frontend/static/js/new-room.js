// Takes whoever created a room from the home page into it, as its host. What the room's page must know
// goes through the browser's storage or, where that is blocked, in the address.

import { onwardUrl, page, shareUrl, siteUrl } from "./page.js";
import { browserStore, hostToken, noteRoom, rememberHostedRoom, tabStore } from "./storage.js";
import { el } from "./ui/dom.js";
import { askToCopy } from "./ui/messages.js";
import { t } from "./words.js";

/** @typedef {{code: string, kind?: string, organised?: boolean}} Hosted `organised` says that the host of a friends' room does not race in it */

/** The page from which a room is hosted. @param {Hosted} room */
export function hostUrl({ code, kind, organised }) {
  return siteUrl(kind === "classroom" || organised ? `r/${code}/host` : `r/${code}`);
}

/** @param {Hosted} room which this browser hosts @param {string} [botLevel] a bot to race at once */
export function goToNewRoom(room, botLevel) {
  const created = `created.${room.code}`;
  if (room.organised) noteRoom(room.code, { organised: true });
  else if (room.kind === "friends") tabStore.set(created, { botLevel });
  const stored = browserStore.lasts("hosted") && tabStore.lasts(created);
  const carried = new URLSearchParams({ created: hostToken(room.code) ?? "", ...(botLevel && { bot: botLevel }) });
  location.assign(onwardUrl(stored ? hostUrl(room) : `${hostUrl(room)}#${carried}`));
}

/** Takes what `goToNewRoom` put in the address. Call it before anything reads the storage. @param {"friends" | "classroom"} kind */
export function arriveInNewRoom(kind) {
  const carried = new URLSearchParams(location.hash.slice(1));
  const [token, botLevel] = [carried.get("created"), carried.get("bot")];
  if (!token) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  // Anyone can write such a link, so it never displaces a token that the browser has.
  if (!hostToken(page.code)) rememberHostedRoom(page.code, token, kind);
  if (kind === "friends") tabStore.set(`created.${page.code}`, { botLevel });
  // A race against a bot is about to start, and leaves nothing to come back for.
  if (botLevel || browserStore.lasts("hosted")) return;
  const words = { title: t("link.keepTitle"), action: t("link.keepAction"), cancel: t("dialog.later") };
  const link = `${shareUrl(`r/${page.code}/host`)}#${token}`;
  askToCopy({ ...words, link, secret: true }, el("p", { class: "soft" }, t("link.keepText")));
}
