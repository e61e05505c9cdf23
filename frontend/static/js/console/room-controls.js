// The room's switches, its private link, and its deletion.

import { page, shareUrl } from "../page.js";
import { byId, el } from "../ui/dom.js";
import { ask, copyLink } from "../ui/messages.js";
import { changeSettings, hostRequest, room, roomIsGone, showFailure, token } from "./session.js";

/** Each is named for its setting. */
const switches = [...byId("set-up").querySelectorAll("input")].filter(({ type }) => type === "checkbox");

export function setUpRoomControls() {
  for (const box of switches) box.addEventListener("change", () => changeSettings({ [box.name]: box.checked }) || drawSwitches());
  byId("host-link").addEventListener("click", offerHostLink);
  byId("delete-room").addEventListener("click", deleteRoom);
}

export function drawSwitches() {
  const settings = room.info?.settings;
  if (!settings) return;
  for (const box of switches) box.checked = Boolean(settings[/** @type {keyof Settings} */ (box.name)]);
  byId("share-replays").hidden = settings.kind !== "classroom";
}

/** The link is copied, never shown, in case this screen is on the projector. */
async function offerHostLink() {
  const words = "It opens this console on another device, and is your way back if this browser forgets the room. Whoever has it is the host, so send it only to yourself.";
  const wanted = await ask({ title: "Your private host link", action: "Copy the link" }, el("p", { class: "soft" }, words));
  if (wanted) await copyLink(`${shareUrl(`r/${page.code}/host`)}#${token}`);
}

async function deleteRoom() {
  const words = "All its names, moves, results and replays go at once, for good. Download the results first if you want them.";
  if (!(await ask({ title: `Delete room ${page.code}?`, action: "Delete for good", danger: true }, el("p", { class: "soft" }, words)))) return;
  await hostRequest("", { method: "DELETE" }).then(roomIsGone, showFailure);
}
