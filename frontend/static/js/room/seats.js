// Who is in the room.

import { page } from "../page.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { teamEmblem } from "../ui/teams.js";
import { t } from "../words.js";
import { removeRacer } from "./dialogs.js";

export class SeatsView {
  #items = new Items(byId("seat-list"));

  /** @param {import("./state.js").State} state @param {RoomInfo} info */
  draw(state, { settings, host, lesson = 1 }) {
    const { room } = state;
    setText(byId("seats-title"), t("round.racers", { count: room.racerCount }));
    byId("add-bot").hidden = !room.host;
    byId("bans").hidden = !host?.banned?.length;
    // The page is not told who raced in earlier lessons, and nearly all have.
    const raced = settings.kind === "classroom" && (lesson > 1 || Boolean(room.me?.standing));
    byId("rename").hidden = settings.names !== "free" || raced || page.person;
    this.#items.keep(room.racers);
    for (const racer of room.racers.values()) {
      const item = this.#items.of(racer.id);
      const you = racer.id === room.you;
      item.classList.toggle("away", !racer.connected);
      item.style.order = you ? "-1" : "";
      refill(item, [racer.name, racer.team, racer.host, racer.connected, racer.ready, you, room.host], () => [
        racer.team ? teamEmblem(racer.team) : avatar(racer),
        nameTag(racer, you),
        racer.host && el("span", { class: "badge" }, t("badge.host")),
        racer.ready && settings.kind === "friends" && el("span", { class: "badge ready" }, t("ready.badge")),
        !racer.connected && el("span", { class: "badge" }, t("badge.away")),
        room.host && !you && el("button", { class: "button quiet", "aria-label": t("room.remove.button", { name: racer.name }), onclick: () => removeRacer(state, racer) }, "×"),
      ]);
    }
  }
}
