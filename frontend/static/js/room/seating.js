// Which seat this tab takes, what it asks at the door, and what follows when the seat is refused or lost.

import { fetchSnapshot } from "../net/api.js";
import { connectRoom } from "../net/connect-room.js";
import { page, siteUrl } from "../page.js";
import { browserSeat, forgetHostedRoom, forgetSeat, hostedRooms, randomText, tabSeat, tabStore } from "../storage.js";
import { say, t } from "../words.js";
import { resumeOffline } from "./racing.js";
import { isHeldElsewhere } from "./tabs.js";

/** @import { Loop, Seat } from "./state.js" */

const OFFLINE_AFTER_MS = 1500;
const FRESH_NAMES_MS = 3000;

/** @param {Loop} loop */
export async function keepSeated(loop) {
  /** @type {Seat | null} */
  let seat = await firstSeat(loop);
  while (seat) {
    const timer = setTimeout(resumeOffline, OFFLINE_AFTER_MS, loop, seat);
    const reason = await sit(loop, seat);
    clearTimeout(timer);
    loop.dispatch({ type: "unseated" });
    seat = await nextSeat(loop, seat, reason);
  }
}

/**
 * Takes a seat, and holds it through every break in the connection.
 * @param {Loop} loop @param {Seat} seat @returns {Promise<ServerEvents["error"]>} why the seat was refused, or lost for good
 */
function sit(loop, seat) {
  // A teacher who tries the pupils' page gets to see what they see.
  const hosted = hostedRooms().find(({ code, kind }) => code === page.code && kind === "friends");
  const hostToken = seat.guest ? undefined : hosted?.token;
  return new Promise((onEnd) => {
    const connection = connectRoom({
      hello: () => ({ role: "racer", name: seat.name, key: seat.key, token: seat.token, hostToken }),
      onEvents: (events) => loop.dispatch({ type: "events", events }),
      onEnd,
    });
    loop.dispatch({ type: "sit", seat, connection });
  });
}

/** @param {Loop} loop @returns {Promise<Seat>} */
async function firstSeat(loop) {
  const own = tabSeat(page.code);
  if (own) return own;
  const known = browserSeat(page.code);
  if (known) return (await isHeldElsewhere(known.key)) ? takeOverOrJoin(loop, t("room.door.alreadyHere"), known) : known;
  const created = tabStore.get(`created.${page.code}`, /** @type {{botLevel?: string} | null} */ (null));
  const name = loop.state.savedName || page.suggestedName;
  if (!created) return newSeat(await askName(loop, name));
  tabStore.set(`created.${page.code}`, undefined);
  if (created.botLevel) loop.dispatch({ type: "raceBot", level: created.botLevel });
  return newSeat(name);
}

/** @param {string} name @param {boolean} [guest] @returns {Seat} */
function newSeat(name, guest) {
  return { key: randomText(26), name, guest };
}

/** @param {Loop} loop @param {string} title @param {Seat} seat */
async function takeOverOrJoin(loop, title, seat) {
  const words = { title, text: t("room.door.held"), holder: seat.name };
  const choice = await choose(loop, words, t("room.door.playHere"), t("room.door.joinAsOther"));
  return choice === 0 ? seat : newSeat(await askName(loop, page.suggestedName), true);
}

/** @param {Loop} loop @param {Seat} seat @param {ServerEvents["error"]} reason @returns {Promise<Seat | null>} */
async function nextSeat(loop, seat, reason) {
  const text = say(reason);
  const locked = loop.state.room.info?.settings.locked;
  switch (reason.code) {
    case "replaced":
      return takeOverOrJoin(loop, t("room.door.elsewhere"), seat);
    case "left":
      location.assign(siteUrl(""));
      await choose(loop, { title: t("room.door.left"), text: t(locked ? "room.leave.locked" : "room.door.comeBack") }, t("room.door.joinAgain"));
      return seat;
    case "banned":
      // The host can lift a ban.
      await choose(loop, { title: t("room.door.banned"), text }, t("room.door.tryAgain"));
      return seat;
    case "no_room":
      forgetSeat(page.code, seat);
      forgetHostedRoom(page.code);
      await choose(loop, { title: t("page.roomGone"), text });
      return null;
    case "removed":
      forgetSeat(page.code, seat);
      await choose(loop, { title: t("room.door.removed"), text }, t(locked ? "room.door.tryAgain" : "room.door.joinAgain"));
      return newSeat(await askName(loop, page.suggestedName), seat.guest);
    case "bad_name":
    case "name_taken":
    case "locked":
    case "room_full":
      forgetSeat(page.code, seat);
      return newSeat(await askName(loop, seat.name, text), seat.guest);
    default:
      await choose(loop, { title: t("room.door.turnedAway"), text }, t("room.door.tryAgain"));
      return seat;
  }
}

/**
 * Resolves with the index of the button that was pressed.
 * @param {Loop} loop @param {{title: string, text: string, holder?: string}} words @param {string[]} choices @returns {Promise<number>}
 */
function choose(loop, words, ...choices) {
  return new Promise((answer) => loop.dispatch({ type: "door", door: { kind: "choice", ...words, choices, answer } }));
}

/** @param {Loop} loop @param {string} suggestion @param {string} [problem] why the last try failed @returns {Promise<string>} */
async function askName(loop, suggestion, problem = "") {
  const snapshot = await snapshotOrRetry(loop);
  return new Promise((answer) => {
    loop.dispatch({ type: "door", door: { kind: "name", snapshot, suggestion, problem, answer } });
    if (snapshot.settings.names === "list") keepNamesFresh(loop);
  });
}

/** @param {Loop} loop */
async function snapshotOrRetry(loop) {
  for (;;) {
    try {
      return await fetchSnapshot(page.code);
    } catch (error) {
      await choose(loop, { title: t("room.door.didNotOpen"), text: /** @type {Error} */ (error).message }, t("room.door.tryAgain"));
    }
  }
}

/** The teacher may add the list, or hand a seat over, while a pupil waits at the door. @param {Loop} loop */
async function keepNamesFresh(loop) {
  const { door } = loop.state;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, FRESH_NAMES_MS));
    if (loop.state.door !== door) return;
    const snapshot = await fetchSnapshot(page.code).catch(() => null);
    if (snapshot) loop.dispatch({ type: "freeNames", names: snapshot.freeNames ?? [] });
  }
}
