// Who is in the room.

import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { removeRacer } from "./dialogs.js";
import { room } from "./session.js";

/** Kept by racer, so that only a newcomer pops in. @type {Map<number, HTMLElement>} */
const items = new Map();

/** @param {RoomInfo} info */
export function drawSeats({ settings }) {
  setText(byId("seats-title"), plural(room.racerCount, "racer"));
  byId("add-bot").hidden = !room.host;
  const raced = settings.kind === "classroom" && Boolean(room.me?.standing);
  byId("rename").hidden = settings.names !== "free" || raced;
  for (const [id, item] of items) if (!room.racers.has(id) && items.delete(id)) item.remove();
  for (const racer of room.racers.values()) {
    const item = items.get(racer.id) ?? byId("seat-list").appendChild(el("li"));
    const you = racer.id === room.you;
    items.set(racer.id, item);
    item.classList.toggle("away", !racer.connected);
    item.style.order = you ? "-1" : "";
    refill(item, [racer.name, racer.host, racer.connected, you, room.host], () => [
      avatar(racer),
      nameTag(racer, you),
      racer.host && el("span", { class: "badge" }, "host"),
      !racer.connected && el("span", { class: "badge" }, "away"),
      room.host && !you && el("button", { class: "button quiet", "aria-label": `Remove ${racer.name}`, onclick: () => removeRacer(racer) }, "×"),
    ]);
  }
}
