// The private link: the only way back to a room that this browser has forgotten.

import { forSharing } from "../bidi.js";
import { page, shareUrl } from "../page.js";
import { byId, el, onClicks, setText } from "../ui/dom.js";
import { afterClosing, ask, askToCopy } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { formatDate, sentences, t } from "../words.js";
import { saveFile } from "./download.js";
import { isForClass } from "./listed.js";
import { roomName } from "./title.js";

/** @import { Loop, State } from "./state.js" */

/** An expiry that is nearer than this is given with its time. */
const SOON_MS = 48 * 3_600_000;

/** @param {State} state */
function hostLink({ token }) {
  return `${shareUrl(`r/${page.code}/host`)}#${token}`;
}

/** @param {Loop} loop */
export function setUpHostLink(loop) {
  onClicks({
    "host-link": () => offerHostLink(loop),
    "keep-link-copy": () => offerHostLink(loop),
    "keep-link-save": () => saveHostLink(loop),
    "keep-link-done": () => loop.dispatch({ type: "linkKept" }),
  });
}

/** @param {State} state @param {RoomInfo} info */
export function drawHostLink({ linkKept, linkReplaced, report }, info) {
  const worthKeeping = info.settings.kind === "classroom" && (info.round > 0 || Boolean(info.host?.roster?.length));
  byId("keep-link").hidden = linkKept || (roundIsOn(info) && !info.open) || !(worthKeeping || linkReplaced);
  setText(byId("keep-link-title"), t(linkReplaced ? "console.hostLink.keepNew" : "link.keepTitle"));
  if (!report) return;
  const soon = Date.parse(report.expiresAt) - Date.now() < SOON_MS;
  const date = formatDate(report.expiresAt, { day: "numeric", month: "long", ...(soon ? { hour: "numeric", minute: "2-digit" } : { year: "numeric" }) });
  setText(byId("expiry"), t("console.expiry", { date }));
}

/** The link is copied, never shown, in case this screen is on the projector. @param {Loop} loop */
async function offerHostLink(loop) {
  /** @param {string} text @param {(loop: Loop) => unknown} run */
  const button = (text, run) => el("button", { class: "button small", type: "button", onclick: afterClosing(() => run(loop)) }, text);
  await askToCopy(
    { title: t("console.hostLink.title"), action: t("link.keepAction"), link: hostLink(loop.state), secret: true },
    el("p", { class: "soft" }, t("console.hostLink.text")),
    el("div", { class: "row wrap" }, button(t("console.hostLink.save"), saveHostLink), button(t("console.hostLink.replace.button"), askToReplace)),
  );
}

/** @param {Loop} loop */
function saveHostLink(loop) {
  const lines = [t("console.hostLink.of", { room: roomName(loop.state) }), hostLink(loop.state), t("console.hostLink.onPaper"), ""];
  saveFile(new Blob([lines.map(forSharing).join("\r\n\r\n")], { type: "text/plain" }), `sliderace-${page.code}-host-link.txt`);
  loop.dispatch({ type: "linkKept" });
}

/** @param {Loop} loop */
async function askToReplace(loop) {
  const words = { title: t("console.hostLink.replace.title"), action: t("console.hostLink.replace.action"), danger: true };
  if (await ask(words, el("p", { class: "soft" }, sentences(t("console.hostLink.replace.text"), isForClass(loop.state.room.info) && t("console.hostLink.replace.cards"))))) loop.dispatch({ type: "replaceLink" });
}

/** A page for the host alone. @param {State} state */
export function hostLinkPage(state) {
  return el(
    "section",
    { class: "host-page" },
    el("h1", {}, t("console.hostLink.notForPupils")),
    el("h2", {}, t("console.hostLink.of", { room: roomName(state) })),
    el("p", { class: "typed", dir: "ltr", translate: "no" }, ...hostLink(state).split(/(?=#)/).map((part) => el("span", {}, part))),
    el("p", {}, t("console.hostLink.onPaper")),
  );
}
