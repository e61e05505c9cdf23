// Before the race: how to join, and who has.

import { page, shareUrl } from "../page.js";
import { hostToken } from "../storage.js";
import { avatar, nameTag, tileWord } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { qrImage } from "../ui/invite.js";

const LARGEST_REM = 2.6;
const SMALLEST_PX = 10;

/** @type {Map<number, HTMLElement>} */
const chips = new Map();

export function setUpLobby() {
  const { protocol, host, pathname } = new URL(shareUrl(""));
  // Browsers try https first, so a plain http address on port 80 is typed in full.
  const scheme = protocol === "http:" && !host.includes(":") ? "http://" : "";
  setText(byId("address"), scheme + host + pathname.replace(/\/$/, ""));
  byId("big-code").append(tileWord(page.code));
  byId("qr").append(qrImage());
}

/** @param {import("../net/room-state.js").RoomState} room @param {RoomInfo} info */
export function drawLobby(room, info) {
  const list = byId("names");
  for (const [id, chip] of chips) {
    if (room.racers.has(id)) continue;
    chip.remove();
    chips.delete(id);
  }
  for (const racer of room.racers.values()) {
    const chip = chips.get(racer.id) ?? list.appendChild(el("li"));
    chips.set(racer.id, chip);
    refill(chip, racer.name, () => [avatar(racer), nameTag(racer)]);
    chip.classList.toggle("away", !racer.connected);
  }
  setText(byId("headcount"), room.racerCount ? `${plural(room.racerCount, "racer")} ready` : "Waiting for racers…");
  const hint = room.racerCount && hostToken(page.code) ? "Start the round from your other tab." : "";
  setText(byId("lobby-note"), info.settings.locked ? "The room is locked." : hint);
  fitNames(list);
}

/** Finds the largest type in which all names fit. If none does, the newest names are the ones that show. @param {HTMLElement} list */
function fitNames(list) {
  const last = list.lastElementChild;
  if (!(last instanceof HTMLElement)) return;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  /** Sizes come in steps, so that most arrivals move nobody. @param {number} step */
  const overflowAt = (step) => {
    list.style.fontSize = `${Math.max(SMALLEST_PX, LARGEST_REM * rem * 0.9 ** step)}px`;
    return last.offsetTop + last.offsetHeight - list.clientHeight;
  };
  let step = Number(list.dataset.step ?? 0);
  while (step > 0 && overflowAt(step - 1) <= 0) step--;
  while (overflowAt(step) > 0 && parseFloat(list.style.fontSize) > SMALLEST_PX) step++;
  list.dataset.step = String(step);
  list.scrollTop = Math.max(0, overflowAt(step));
}
