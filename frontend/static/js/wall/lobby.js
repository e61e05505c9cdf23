// How to join, and who has: before the race, joined; while a round is open, done it.

import { page, shareUrl } from "../page.js";
import { hostToken } from "../storage.js";
import { avatar, nameTag, tileWord } from "../ui/badges.js";
import { byId, el, fill, refill, setText } from "../ui/dom.js";
import { qrImage } from "../ui/invite.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { hasRun, tookPart } from "../ui/open-rounds.js";
import { sentences, t, tNodes } from "../words.js";
import { TeamLists } from "./team-lists.js";

const LARGEST_REM = 2.6;
const SMALLEST_PX = 10;

export class LobbyScene {
  #chips = new Items(byId("names"));
  #teams = new TeamLists(byId("team-lists"));
  #names = [new NameFitter(byId("names")), new NameFitter(byId("team-lists"))];

  /** @param {import("./options.js").Options} options */
  constructor({ hideCode }) {
    byId("way-in").hidden = hideCode;
    byId("starting-soon").hidden = !hideCode;
    if (hideCode) return;
    const { protocol, host, pathname } = new URL(shareUrl(""));
    // Browsers try https first, so a plain http address on port 80 is typed in full.
    const scheme = protocol === "http:" && !host.includes(":") ? "http://" : "";
    const address = el("b", { id: "address", dir: "ltr", translate: "no" }, scheme + host + pathname.replace(/\/$/, ""));
    fill(byId("go-to"), ...tNodes("wall.lobby.goTo", { address }));
    byId("big-code").append(tileWord(page.code));
    byId("qr").append(qrImage());
  }

  /** @param {import("./state.js").State} state @param {RoomInfo} info */
  draw({ room }, info) {
    const { open } = info;
    const listed = [...room.racers.values()].filter((racer) => !open || tookPart(racer));
    const teams = open ? 0 : (info.teams?.length ?? 0);
    const loose = teams > 0 ? [] : listed;
    byId("names").hidden = teams > 0;
    byId("team-lists").hidden = teams === 0;
    byId("lobby").classList.toggle("teamed", teams > 0);
    this.#teams.draw(teams, listed, info.settings.kind === "friends");
    this.#chips.keep(new Set(loose.map(({ id }) => id)));
    for (const racer of loose) {
      const chip = this.#chips.of(racer.id);
      refill(chip, racer.name, () => [avatar(racer), nameTag(racer)]);
      chip.classList.toggle("ready", Boolean(racer.ready) && info.settings.kind === "friends");
      chip.classList.toggle("away", !open && !racer.connected);
    }
    for (const names of this.#names) names.fit(room.racers.values());
    const { connected, racerCount } = room;
    const { locked, kind, names } = info.settings;
    byId("card-note").hidden = names !== "cards";
    byId("learn-note").hidden = Boolean(open) && room.closesInMs() <= 0;
    setText(byId("learn-note"), open ? t("wall.open.how") : t("wall.lobby.learn", { button: t("learn.title") }));
    if (open) return drawDone(room, listed.length);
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
    const sizes = () => String([byId("names").style.fontSize, byId("team-lists").style.fontSize]);
    const before = sizes();
    fitWithNote(room.racers.size, drawNote);
    if (sizes() === before) return;
    // A name that was shortened for a larger type may have room now.
    for (const names of this.#names) names.refit();
    fitWithNote(room.racers.size, drawNote);
  }
}

/** It names no result, and nobody who has not done it. @param {import("../net/room-state.js").RoomState} room @param {number} listed */
function drawDone({ entrants, racing, racers }, listed) {
  const bots = [...racers.values()].filter((racer) => racer.bot && hasRun(racer));
  const count = Math.max(listed, entrants - racing - bots.length);
  setText(byId("headcount"), count > 0 ? t("wall.open.done", { count }) : t("wall.race.whoFirst"));
  fitWithNote(listed, (shown) => {
    setText(byId("lobby-note"), sentences(racing > 0 && t("wall.open.running", { count: racing }), shown < count && t("wall.lobby.leftOut", { count: count - shown })));
  });
}

/** The note takes room from the names, so they are fitted again once it says how many had none. @param {number} listed @param {(shown: number) => void} drawNote */
function fitWithNote(listed, drawNote) {
  drawNote(listed);
  const list = byId(byId("names").hidden ? "team-lists" : "names");
  drawNote(fitNames(list));
  drawNote(fitNames(list));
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
  return [...list.querySelectorAll("li")].filter((chip) => chip.lastElementChild?.matches(".who") && chip.offsetTop >= list.scrollTop - 1).length;
}
