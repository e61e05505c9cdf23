// Holding a seat through every break in the connection, and letting go of one.

import { connectRoom } from "../net/connect-room.js";
import { Connection } from "../net/connection.js";
import { page, siteUrl } from "../page.js";
import { hostedRooms } from "../storage.js";
import { t } from "../words.js";
import { readCard } from "./card.js";
import { resumeOffline } from "./racing.js";

/** @import { Claim, Loop, Seat } from "./state.js" */

const OFFLINE_AFTER_MS = 1500;
const RELEASE_WAIT_MS = 2000;
const DAY_CHECK_MS = 5000;
/** A lesson that runs past midnight is still the same day. */
const NIGHT_MS = 4 * 3_600_000;

/** The page's own reason for ending a connection: it must ask who is at the device. */
export const ANOTHER_DAY = "another_day";

/** Whether another child may have the device by now. The first release's seats say neither whose nor how old they are. @param {Seat} seat */
export function isFromAnotherDay({ pupil = true, seenAt = 0 }) {
  return pupil && !page.person && Math.abs(Date.now() - seenAt) > NIGHT_MS && new Date(seenAt).toDateString() !== new Date().toDateString();
}

/**
 * @param {Loop} loop @param {Seat} seat @param {Claim} [claim] what was said at the door, if the seat is not a remembered one
 * @param {() => void} [onSeated]
 * @returns {Promise<ServerEvents["error"]>} why the seat was refused, or lost for good
 */
export async function sit(loop, seat, claim, onSeated) {
  // A teacher who tries the pupils' page gets to see what they see.
  const hosted = hostedRooms().find(({ code, kind }) => code === page.code && kind === "friends");
  const hostToken = seat.guest ? undefined : hosted?.token;
  const timers = [setTimeout(resumeOffline, OFFLINE_AFTER_MS, loop, seat)];
  const reason = await new Promise((onEnd) => {
    // A tablet may sleep through the week with the page open, or even stay connected.
    const endIfOld = () => isFromAnotherDay(seat) && connection.end({ code: ANOTHER_DAY, message: "" });
    const connection = connectRoom({
      hello() {
        endIfOld();
        return { role: "racer", key: seat.key, token: seat.token, hostToken, ...credentials(seat, claim) };
      },
      onEvents(events) {
        const welcome = events.find((event) => event.type === "welcome");
        const mistake = welcome && findMistake(seat, claim, welcome);
        if (mistake) {
          connection.send({ type: "leave" });
          return connection.end(mistake);
        }
        loop.dispatch({ type: "events", events });
        if (welcome) onSeated?.();
      },
      onEnd,
    });
    timers.push(setInterval(endIfOld, DAY_CHECK_MS));
    loop.dispatch({ type: "sit", seat, connection, begins: claim?.begins });
  });
  timers.forEach(clearTimeout);
  loop.dispatch({ type: "unseated" });
  return reason;
}

/** A name takes a pupil's seat, so one that the device only remembers is never sent. @param {Seat} seat @param {Claim} [claim] */
function credentials({ token, pupil, name }, claim) {
  if (claim && !token) return claim.way === "card" ? { card: readCard(claim.text) } : { name: claim.text };
  return pupil || page.person ? {} : { name };
}

/**
 * A room that generates names makes a new pupil of a token or a name that has lost its seat.
 * @param {Seat} seat @param {Claim | undefined} claim @param {ServerEvents["welcome"]} welcome
 */
function findMistake({ token, pupil, id }, claim, { you, room }) {
  if (!pupil || page.person) return null;
  if (token) return you === id ? null : { code: "left", message: t("refusal.letGo") };
  return claim?.way === "pick" && room.racers?.find((racer) => racer.id === you)?.name !== claim.text ? { code: "name_taken", message: "" } : null;
}

/** Frees a seat for its pupil to pick on another device. If that takes long, it resolves and goes on trying. @param {Seat} seat @returns {Promise<void>} */
export function release({ token }) {
  return new Promise((done) => {
    if (!token) return done();
    setTimeout(done, RELEASE_WAIT_MS);
    const connection = new Connection(siteUrl(`ws/${page.code}`), {
      hello: () => ({ role: "racer", token }),
      onEvents: (events) => events.some(({ type }) => type === "error") && connection.end(),
      onStatus: (status) => (status === "open" ? connection.send({ type: "leave" }) : status === "ended" && done()),
    });
  });
}
