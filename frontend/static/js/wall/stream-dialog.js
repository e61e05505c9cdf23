// The dialog that builds the wall's link for a stream. It never shows the link, which holds the room's code.

import { fetchSnapshot } from "../net/api.js";
import { page, siteUrl } from "../page.js";
import { nameTag } from "../ui/badges.js";
import { el } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { ask, copyLink } from "../ui/messages.js";
import { t } from "../words.js";
import { MOST_CHOSEN, optionsQuery } from "./options.js";

/** @param {import("./state.js").State} state */
export async function askForStreamLink({ room, options }) {
  const followed = [...room.racers.values()];
  const racers = room.racerCount > followed.length ? await fetchSnapshot(page.code).then((all) => all.racers ?? [], () => followed) : followed;
  if (document.querySelector("dialog[open]")) return;
  const boxes = racers.map(({ id }) => el("input", { type: "checkbox", value: id, checked: options.racers.includes(id) }));
  const hideCode = checkbox("code", options.hideCode, t("wall.stream.hideCode"), t("wall.stream.hideCodeHelp"));
  const transparent = checkbox("background", options.transparent, t("wall.stream.transparent"), t("wall.stream.transparentHelp"));
  const open = el("a", {}, t("wall.stream.open"));
  const choices = el(
    "fieldset",
    { hidden: racers.length === 0 },
    el("legend", {}, t("wall.stream.racers")),
    el("p", { class: "soft small" }, t("wall.stream.racersHelp", { most: MOST_CHOSEN })),
    el("div", { class: "stream-racers" }, ...racers.map((racer, i) => el("label", { class: "check" }, boxes[i], nameTag(racer)))),
  );
  const draw = () => {
    const chosen = boxes.filter(({ checked }) => checked).map(({ value }) => Number(value));
    for (const box of boxes) box.disabled = !box.checked && chosen.length >= MOST_CHOSEN;
    open.href = siteUrl(`r/${page.code}/watch${optionsQuery({ hideCode: isTicked(hideCode), transparent: isTicked(transparent), racers: chosen })}`);
  };
  draw();
  await ask(
    { title: t("wall.stream.button"), action: t("link.copy"), onAction: () => void copyLink(open.href) },
    el("p", { class: "soft" }, t("wall.stream.text")),
    el("div", { class: "stack", onchange: draw }, el("div", {}, hideCode, transparent), choices, el("p", {}, open)),
  );
}

/** @param {HTMLElement} label */
function isTicked(label) {
  return label.querySelector(":checked") !== null;
}
