// Before the race: how to join, and who has.

import { page, shareUrl } from "../page.js";
import { hostToken } from "../storage.js";
import { avatar, nameTag, tileWord } from "../ui/badges.js";
import { byId, el, fill, refill, setText } from "../ui/dom.js";
import { qrImage } from "../ui/invite.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { sentences, t, tNodes } from "../words.js";

const LARGEST_REM = 2.6;
const SMALLEST_PX = 10;

export class LobbyScene {
  #chips = new Items(byId("names"));
  #names = new NameFitter(byId("names"));

  constructor() {
    const { protocol, host, pathname } = new URL(shareUrl(""));
    // Browsers try https first, so a plain http address on port 80 is typed in full.
    const scheme = protocol === "http:" && !host.includes(":") ? "http://" : "";
    const address = el("b", { id: "address" }, scheme + host + pathname.replace(/\/$/, ""));
    fill(byId("go-to"), ...tNodes("wall.lobby.goTo", { address }));
    setText(byId("learn-note"), t("wall.lobby.learn", { button: t("learn.title") }));
    byId("big-code").append(tileWord(page.code));
    byId("qr").append(qrImage());
  }

  /** @param {import("./state.js").State} state @param {RoomInfo} info */
  draw({ room }, info) {
    this.#chips.keep(room.racers);
    for (const racer of room.racers.values()) {
      const chip = this.#chips.of(racer.id);
      refill(chip, racer.name, () => [avatar(racer), nameTag(racer)]);
      chip.classList.toggle("away", !racer.connected);
    }
    this.#names.fit(room.racers.values());
    const { connected, racerCount } = room;
    const { locked, kind, names } = info.settings;
    byId("card-note").hidden = names !== "cards";
    setText(byId("headcount"), connected ? t("wall.lobby.ready", { count: connected }) : t("wall.lobby.waiting"));
    /** @param {number} shown */
    const drawNote = (shown) => {
      const note = sentences(
        connected < racerCount && t("wall.lobby.away", { count: racerCount - connected }),
        shown < racerCount && t("wall.lobby.leftOut", { count: racerCount - shown }),
        locked && t("wall.lobby.locked"),
        connected > 0 && hostToken(page.code) && t(kind === "classroom" ? "wall.lobby.startInConsole" : "wall.lobby.startInRoom"),
      );
      setText(byId("lobby-note"), note);
    };
    // The note takes room from the names, so they are fitted again once it says how many had none.
    drawNote(room.racers.size);
    drawNote(fitNames(byId("names")));
    drawNote(fitNames(byId("names")));
  }
}

/**
 * Finds the largest type in which all names fit. If none does, the newest names are the ones that
 * show. Returns how many do.
 * @param {HTMLElement} list
 */
function fitNames(list) {
  const last = list.lastElementChild;
  if (!(last instanceof HTMLElement)) return 0;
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
  return [...list.querySelectorAll("li")].filter((chip) => chip.offsetTop >= list.scrollTop - 1).length;
}
