// Which seat this tab takes, and what follows when the seat is refused or lost.

import { goToNewRoom } from "../new-room.js";
import { ownName } from "../own-name.js";
import { onwardUrl, page, siteUrl } from "../page.js";
import { browserSeat, forgetRoom, forgetSeat, randomText, tabSeat, tabStore } from "../storage.js";
import { isolate } from "../ui/scores.js";
import { t } from "../words.js";
import { askIfIs, askWho, choose, snapshotOrRetry } from "./asking.js";
import { takeLinkedCard } from "./card.js";
import { refusalText } from "./refusals.js";
import { ANOTHER_DAY, isFromAnotherDay, release, sit } from "./sitting.js";
import { hasPupils, isPupil } from "./state.js";
import { isHeldElsewhere } from "./tabs.js";

/** @import { Claim, Loop, Remarks, Seat } from "./state.js" */
/** @typedef {{seat: Seat, claim?: Claim, onAnswered?: () => unknown}} Attempt */

/** @param {Loop} loop */
export async function keepSeated(loop) {
  /** @type {Attempt | null} */
  let attempt = await firstAttempt(loop);
  while (attempt) {
    const reason = await sit(loop, attempt.seat, attempt.claim, attempt.onAnswered);
    await attempt.onAnswered?.();
    attempt = await nextAttempt(loop, attempt, reason);
  }
}

/** @param {Loop} loop @returns {Promise<Attempt>} */
async function firstAttempt(loop) {
  const [card, own, known] = [takeLinkedCard(), tabSeat(page.code), browserSeat(page.code)];
  if (page.person) return { seat: own ?? newSeat() };
  if (card) return withCard(card, own ?? known);
  const last = own ?? known;
  if (last && isFromAnotherDay(last)) return comeBack(loop, last);
  if (own) return { seat: own };
  if (known) return (await isHeldElsewhere(known.key)) ? takeOverOrJoin(loop, t("room.door.alreadyHere"), known) : { seat: known };
  const created = tabStore.get(`created.${page.code}`, /** @type {{botLevel?: string} | null} */ (null));
  if (!created) return atDoor(loop, {}, { name: ownName() });
  tabStore.set(`created.${page.code}`, undefined);
  if (created.botLevel) loop.dispatch({ type: "raceBot", level: created.botLevel });
  return { seat: newSeat({ name: ownName() || page.suggestedName }) };
}

/** A key leads to one seat, so each new attempt has its own. @param {Partial<Seat>} [fields] @returns {Seat} */
function newSeat(fields) {
  return { key: randomText(26), name: "", pupil: false, seenAt: Date.now(), ...fields };
}

/** @param {Loop} loop @param {Remarks} remarks @param {{name?: string, guest?: boolean}} [who] @returns {Promise<Attempt>} */
async function atDoor(loop, remarks, { name, guest } = {}) {
  const { claim, pupil } = await askWho(loop, remarks, name);
  return { seat: newSeat({ name: claim.way === "card" ? "" : claim.text, pupil, guest }), claim };
}

/** The device's last seat is let go, once it is known not to be the card's own. @param {string} card @param {Seat | null} last @returns {Attempt} */
function withCard(card, last) {
  const seat = newSeat({ pupil: true });
  if (last) forgetSeat(page.code, last);
  const onAnswered = () => {
    const other = last?.id !== seat.id && last;
    last = null;
    return other && release(other);
  };
  return { seat, claim: { way: "card", text: card }, onAnswered };
}

/** @param {Loop} loop @param {Seat} seat from another day @returns {Promise<Attempt>} */
async function comeBack(loop, seat) {
  loop.dispatch({ type: "door", door: { kind: "waiting" } });
  const { settings, racers, freeNames, lesson = 1 } = await snapshotOrRetry(loop);
  const pupil = hasPupils(settings);
  const name = racers?.find(({ id }) => id === seat.id)?.name;
  const held = name && lesson === (seat.lesson ?? 1) && !freeNames?.includes(name);
  if (!pupil || (held && (await askIfIs(loop, name, t("room.areYou.lastTime"))))) return { seat: { ...seat, pupil, seenAt: Date.now() } };
  forgetSeat(page.code, seat);
  if (held) await release(seat);
  return atDoor(loop, {});
}

/** @param {Loop} loop @param {string} title @param {Seat} seat @returns {Promise<Attempt>} */
async function takeOverOrJoin(loop, title, seat) {
  const words = { title, text: t("room.door.held"), holder: seat.name };
  const choice = await choose(loop, words, t("room.door.playHere"), ...(page.person ? [] : [t("room.door.joinAsOther")]));
  return choice === 0 ? { seat } : atDoor(loop, {}, { guest: true });
}

/** @param {Loop} loop @param {Attempt} attempt @param {ServerEvents["error"]} reason @returns {Promise<Attempt | null>} */
async function nextAttempt(loop, { seat, claim }, reason) {
  const { leaving, toConsole, room } = loop.state;
  const text = refusalText(reason, room.info ? isPupil(loop.state) : Boolean(seat.pupil));
  const locked = room.info?.settings.locked;
  const again = { seat, claim: seat.token ? undefined : claim };
  /** @param {Remarks} remarks */
  const startOver = (remarks) => {
    forgetSeat(page.code, seat);
    return page.person ? { seat: newSeat() } : atDoor(loop, remarks, { guest: seat.guest });
  };
  const picksSeat = seat.pupil && !page.person;
  switch (reason.code) {
    case ANOTHER_DAY:
      return comeBack(loop, seat);
    case "replaced":
      if (picksSeat && !(await isHeldElsewhere(seat.key))) return startOver({ notice: t("room.door.moved") });
      return takeOverOrJoin(loop, t("room.door.elsewhere"), seat);
    case "left":
      if (leaving && toConsole) {
        goToNewRoom({ code: page.code, organised: true });
        return null;
      }
      if (picksSeat) return startOver({ notice: leaving ? t("room.door.letGo") : text });
      if (leaving && !page.person) location.assign(onwardUrl(siteUrl("")));
      await choose(loop, leaving ? { title: t("room.door.left"), text: t(locked ? "room.leave.locked" : "room.door.comeBack") } : { title: t("room.door.seatGone"), text }, t("room.door.joinAgain"));
      return leaving && !page.person ? again : startOver({});
    case "banned":
      // The host can lift a ban.
      await choose(loop, { title: t("room.door.banned"), text }, t("room.door.tryAgain"));
      return again;
    case "no_room":
      forgetSeat(page.code, seat);
      forgetRoom(page.code);
      await choose(loop, { title: t("page.roomGone"), text });
      return null;
    case "removed":
      forgetSeat(page.code, seat);
      await choose(loop, { title: t("room.door.removed"), text }, t(locked ? "room.door.tryAgain" : "room.door.joinAgain"));
      return startOver({});
    case "not_signed_in":
      await choose(loop, { title: t("room.door.signIn"), text: t("room.door.signInHelp") }, t("room.door.tryAgain"));
      return again;
    case "bad_card":
    case "bad_name":
    case "name_taken":
    case "locked":
    case "room_full":
      if (page.person) break;
      if (again.claim) return startOver({ refused: claim, problem: (picksSeat && reason.code === "name_taken" && takenText(again.claim)) || text });
      return startOver(picksSeat ? { notice: t("refusal.letGo") } : { refused: { way: "new", text: seat.name }, problem: text });
  }
  await choose(loop, { title: t("room.door.turnedAway"), text }, t("room.door.tryAgain"));
  return again;
}

/** A pupil whose name is in use must not be told to take another. @param {Claim} claim */
function takenText({ way, text }) {
  return t(way === "pick" ? "room.name.justPicked" : "room.name.inUse", { name: isolate(text) });
}
