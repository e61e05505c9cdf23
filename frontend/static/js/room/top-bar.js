// Whose page this is, and of which room.

import { page } from "../page.js";
import { avatar } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { t } from "../words.js";

const UNTITLED = document.title;

/** @param {import("./state.js").State} state */
export function drawTopBar({ room: { info, me }, door, seat }) {
  const title = (door?.kind === "claim" ? door.snapshot : info)?.settings.title ?? "";
  const pupil = !door && (seat?.pupil || page.person) && me;
  setText(byId("room-title"), title);
  byId("whose").hidden = !pupil;
  byId("not-you").hidden = page.person;
  document.body.classList.toggle("named", Boolean(pupil || title));
  refill(byId("own-name"), pupil && [pupil.id, pupil.name], () => (pupil ? [avatar(pupil), el("bdi", { class: "name" }, pupil.name)] : []));
  // A racer who is watching a replay in another tab sees the next round begin in this tab's title.
  const resting = title ? t("room.titled", { title }) : UNTITLED;
  const tabTitle = !door && me?.state === "racing" ? t("room.titleRacing", { title: resting }) : resting;
  if (tabTitle !== document.title) document.title = tabTitle;
}
