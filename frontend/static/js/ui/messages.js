// Ways to tell the reader something, or to ask.

import { forSharing, withoutIsolates } from "../bidi.js";
import { t } from "../words.js";
import { byId, el } from "./dom.js";

/** Less than this, out of sight, is only padding. */
const ROW_PX = 16;

/** The open dialogs, for what in them follows the state. @type {Map<HTMLDialogElement, Pick<DialogWords, "holds" | "draw">>} */
const openDialogs = new Map();

/** A short note that goes by itself. @param {string} text */
export function toast(text) {
  const toasts = byId("toasts");
  if (toasts.lastChild?.textContent === text) return;
  if (toasts.children.length > 2) toasts.firstChild?.remove();
  const note = toasts.appendChild(el("p", { class: "toast" }, text));
  setTimeout(() => note.remove(), 2500 + text.length * 40);
}

/** Says something to screen readers alone. @param {string} text */
export function announce(text) {
  byId("announcer").replaceChildren(el("p", {}, text));
}

/** @typedef {{title: string, action: string, cancel?: string | null, danger?: boolean, wide?: boolean, holds?: () => boolean, draw?: () => void}} DialogWords `holds` is whether the question still makes sense, and `draw` keeps its content up to date */

/**
 * Shows a dialog around a form. Resolves with the form's data, or with null if it was cancelled.
 * @param {DialogWords & {onAction?: () => unknown}} words `onAction` runs inside the click on the main button
 * @param {import("./dom.js").Child[]} content
 * @returns {Promise<FormData | null>}
 */
export function ask({ title, action, cancel = t("dialog.cancel"), danger, wide, holds, draw, onAction }, ...content) {
  const actions = el(
    "div",
    { class: "actions" },
    cancel && el("button", { class: "button quiet", type: "button", onclick: () => void dialog.close() }, cancel),
    el("button", { class: danger ? "button danger" : "button primary", value: "yes" }, action),
  );
  const form = el("form", { method: "dialog", class: "stack", onsubmit: onAction }, el("h2", {}, title), ...content, actions);
  /** @type {HTMLDialogElement} */
  const dialog = document.body.appendChild(el("dialog", { class: wide && "wide", "aria-label": title }, form));
  dialog.showModal();
  actions.prepend(moreBelow(dialog, form));
  openDialogs.set(dialog, { holds, draw });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      openDialogs.delete(dialog);
      resolve(dialog.returnValue === "yes" ? new FormData(form) : null);
      dialog.remove();
    });
  });
}

/** Draws the open dialogs, and cancels those whose questions no longer hold. A view calls it before it draws. */
export function drawDialogs() {
  for (const [dialog, { holds, draw }] of openDialogs) {
    if (holds?.() === false) dialog.close();
    else draw?.();
  }
}

/** For a button that closes its dialog, and then acts. @param {() => unknown} run */
export function afterClosing(run) {
  return (/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) => {
    currentTarget.closest("dialog")?.close();
    run();
  };
}

/** A phone draws no scroll bar, and a dialog's buttons stay in sight, so a long one looks complete. @param {HTMLElement} dialog @param {HTMLElement} form */
function moreBelow(dialog, form) {
  const onclick = () => dialog.scrollBy(0, dialog.clientHeight / 2);
  const sign = el("button", { class: "button quiet more-below", type: "button", tabindex: -1, hidden: true, onclick }, t("dialog.more"));
  const draw = () => void (sign.hidden = dialog.scrollHeight - dialog.scrollTop - dialog.clientHeight < ROW_PX);
  dialog.addEventListener("scroll", draw);
  const observer = new ResizeObserver(() => requestAnimationFrame(draw));
  for (const element of [dialog, form]) observer.observe(element);
  return sign;
}

/**
 * Copies a link that is no secret. Where the browser will not, shows it to be copied by hand.
 * Call it inside a click, before any `await`: WebKit copies at no other time.
 * @param {string} link @param {string} [done] what to say when it is copied
 */
export async function copyLink(link, done) {
  await reportCopy(await copy(link), link, false, done);
}

/**
 * As `ask`, for a dialog whose main button copies a link. Resolves with whether that was pressed.
 * A `secret` link comes on screen only if it could not be copied, and the reader then asks to see it.
 * @param {DialogWords & {link: string, secret?: boolean, done?: string}} words @param {import("./dom.js").Child[]} content
 */
export async function askToCopy({ link, secret = false, done, ...words }, ...content) {
  let copying = Promise.resolve(false);
  if (!(await ask({ ...words, onAction: () => (copying = copy(link)) }, ...content))) return false;
  copying.then((copied) => reportCopy(copied, link, secret, done));
  return true;
}

/** What a dialog is about to copy, with a way to the share sheet where there is one. @param {string} shown @param {{text: string, url: string}} shared */
export function sharePreview(shown, shared) {
  // Closing the share sheet rejects, and that is no fault.
  const onclick = () => navigator.share?.({ ...shared, text: forSharing(shared.text) }).catch(() => {});
  return el("p", { class: "share-preview" }, el("span", { class: "grow", dir: "auto", translate: "no" }, forSharing(shown)), "share" in navigator && el("button", { class: "button small", type: "button", onclick }, t("invite.share")));
}

/** @param {boolean} copied @param {string} link @param {boolean} secret @param {string} [done] */
async function reportCopy(copied, link, secret, done = t("link.copied")) {
  if (copied) return toast(done);
  const warning = { title: t("link.notCopied"), action: t("link.show"), danger: true };
  if (secret && !(await ask(warning, el("p", { class: "soft" }, t("link.showWarning"))))) return;
  /** @type {HTMLInputElement} */
  const field = el("input", { value: forSharing(link), readonly: true, "aria-label": t("link.label"), onfocus: () => void field.select() });
  await ask({ title: t(link.includes(" ") ? "link.copyTextByHand" : "link.copyByHand"), action: t("dialog.done"), cancel: null }, field);
}

/** Resolves with whether it worked. A page in a frame has a clipboard that refuses. @param {string} shown */
async function copy(shown) {
  const text = forSharing(shown);
  return navigator.clipboard?.writeText(text).then(() => true, () => copyBySelection(text)) ?? copyBySelection(text);
}

/** Plain http has no navigator.clipboard, and Safari copies only while something is selected. @param {string} text */
function copyBySelection(text) {
  let copied = false;
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    copied = event.clipboardData !== null;
  };
  const selected = (document.querySelector("dialog[open]") ?? document.body).appendChild(el("span", { class: "unseen" }, text));
  getSelection()?.selectAllChildren(selected);
  document.addEventListener("copy", supply);
  document.execCommand("copy");
  document.removeEventListener("copy", supply);
  selected.remove();
  return copied;
}

// A double click on a seed or a name also selects the unseen mark after it.
addEventListener("copy", (event) => {
  const selected = String(getSelection());
  if (selected === withoutIsolates(selected)) return;
  event.clipboardData?.setData("text/plain", withoutIsolates(selected));
  event.preventDefault();
});
