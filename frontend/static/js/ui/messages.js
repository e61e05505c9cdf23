// Ways to tell the reader something, or to ask.

import { t } from "../words.js";
import { byId, el } from "./dom.js";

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

/**
 * Shows a dialog around a form. Resolves with the form's data, or with null if it was cancelled.
 * @param {{title: string, action: string, cancel?: string | null, danger?: boolean}} words
 * @param {import("./dom.js").Child[]} content
 * @returns {Promise<FormData | null>}
 */
export function ask({ title, action, cancel = t("dialog.cancel"), danger }, ...content) {
  const actions = el(
    "div",
    { class: "actions" },
    cancel && el("button", { class: "button quiet", type: "button", onclick: () => void dialog.close() }, cancel),
    el("button", { class: danger ? "button danger" : "button primary", value: "yes" }, action),
  );
  const form = el("form", { method: "dialog", class: "stack" }, el("h2", {}, title), ...content, actions);
  /** @type {HTMLDialogElement} */
  const dialog = document.body.appendChild(el("dialog", { "aria-label": title }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      resolve(dialog.returnValue === "yes" ? new FormData(form) : null);
      dialog.remove();
    });
  });
}

/** Copies a link. Where the browser will not, shows it to be copied by hand. @param {string} link */
export async function copyLink(link) {
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(link).then(() => true, () => false)
    : copyBySelection(link);
  if (copied) return toast(t("link.copied"));
  /** @type {HTMLInputElement} */
  const field = el("input", { value: link, readonly: true, "aria-label": t("link.label"), onfocus: () => void field.select() });
  await ask({ title: t("link.copyByHand"), action: t("dialog.done"), cancel: null }, field);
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
