// Which seat this tab takes, and what follows when it is refused or lost.

import { page, siteUrl } from "../page.js";
import { browserSeat, forgetHostedRoom, forgetSeat, randomText, tabSeat, tabStore } from "../storage.js";
import { el } from "../ui/dom.js";
import { askName, choose, showDoor } from "./door.js";
import { resumeOffline } from "./racing.js";
import { room, savedName, send, sit } from "./session.js";
import { holdSeat, isHeldElsewhere } from "./tabs.js";

/** @typedef {import("../storage.js").Seat} Seat */

const OFFLINE_AFTER_MS = 1500;

export async function keepSeated() {
  /** @type {Seat | null} */
  let seat = await firstSeat();
  while (seat) {
    holdSeat(seat.key);
    showDoor("Taking your seat…");
    const timer = setTimeout(resumeOffline, OFFLINE_AFTER_MS, seat);
    const reason = await sit(seat);
    clearTimeout(timer);
    holdSeat("");
    seat = await nextSeat(seat, reason);
  }
}

/** @returns {Promise<Seat>} */
async function firstSeat() {
  const own = tabSeat(page.code);
  if (own) return own;
  const known = browserSeat(page.code);
  if (known) return (await isHeldElsewhere(known.key)) ? takeOverOrJoin("You are already in this room", known) : known;
  const created = tabStore.get(`created.${page.code}`, /** @type {{botLevel?: string} | null} */ (null));
  const name = savedName || page.suggestedName;
  if (!created) return newSeat(await askName(name, ""));
  tabStore.set(`created.${page.code}`, undefined);
  if (created.botLevel) raceBot(created.botLevel);
  return newSeat(name);
}

/** @param {string} level */
function raceBot(level) {
  const stop = room.on("welcome", () => {
    stop();
    send({ type: "addBot", level });
    send({ type: "start", round: 1 });
  });
}

/** @param {string} name @param {boolean} [guest] @returns {Seat} */
function newSeat(name, guest) {
  return { key: randomText(26), name, guest };
}

/** @param {string} title @param {Seat} seat */
async function takeOverOrJoin(title, seat) {
  const text = el("span", {}, "Another tab or device has your seat", seat.name && el("span", {}, " as ", el("bdi", { class: "name" }, seat.name)), ".");
  const choice = await choose(title, text, "Play here instead", "Join as someone else");
  return choice === 0 ? seat : newSeat(await askName(page.suggestedName, ""), true);
}

/** @param {Seat} seat @param {ServerEvents["error"]} reason @returns {Promise<Seat | null>} */
async function nextSeat(seat, { code, message }) {
  switch (code) {
    case "replaced":
      return takeOverOrJoin("You are playing somewhere else", seat);
    case "left":
      location.assign(siteUrl(""));
      await choose("You have left the room", "You can come back at any time.", "Join again");
      return seat;
    case "banned":
      await choose("You cannot join this room", message);
      return null;
    case "no_room":
      forgetSeat(page.code, seat);
      forgetHostedRoom(page.code);
      await choose("This room is gone", message);
      return null;
    case "removed":
      forgetSeat(page.code, seat);
      await choose("You were removed", message, "Join again");
      return newSeat(await askName(page.suggestedName, ""), seat.guest);
    case "bad_name":
    case "name_taken":
    case "locked":
    case "room_full":
      forgetSeat(page.code, seat);
      return newSeat(await askName(seat.name, message), seat.guest);
    default:
      await choose("The server turned you away", message, "Try again");
      return seat;
  }
}
