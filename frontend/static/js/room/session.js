// The line to the room, and the seat that it holds.

import { RoomState } from "../net/room-state.js";
import { rememberOwnName } from "../own-name.js";
import { page } from "../page.js";
import { noteRoom, rememberSeat } from "../storage.js";
import { toast } from "../ui/messages.js";
import { t } from "../words.js";
import { refusalText } from "./refusals.js";
import { hasPupils, isPupil } from "./state.js";

/** @import { Connection, Loop, Seat, State } from "./state.js" */

const REFUSED_HELLO = ["bad_card", "not_signed_in", "bad_name", "name_taken", "locked", "room_full"];
/** The page mends these by itself, or shows them in its own way. */
const QUIET = ["out_of_sync", "not_racing", "rate_limited"];
const KNOCK_AGAIN_MS = 2000;

/** @param {State} state */
export function isConnected({ connection }) {
  return connection?.status === "open";
}

/** @param {State} state @param {ClientMessage} message */
export function send(state, message) {
  return isConnected(state) && Boolean(state.connection?.send(message));
}

/** Sends what the racer asked for, or says why it cannot. Returns whether it left. @param {State} state @param {ClientMessage} message */
export function command(state, message) {
  const sent = send(state, message);
  if (!sent) toast(t("room.notConnected"));
  return sent;
}

/** @param {State} state */
export function watchConnection(state) {
  state.lostAt = isConnected(state) ? 0 : state.lostAt || performance.now();
}

/** @param {State} state @param {Seat} seat @param {Connection} connection */
export function takeSeat(state, seat, connection) {
  state.seat = seat;
  state.connection = connection;
  state.leaving = false;
  state.lastName = seat.token ? seat.name : "";
  // Nothing of the last racer at this page is left for the next.
  Object.assign(state, { room: new RoomState(), run: null, dealtFor: "", hint: null, record: { round: 0 }, tries: [], picks: [] });
  state.door = { kind: "waiting" };
  rememberSeat(page.code, seat);
}

/** @param {State} state @param {ServerEvents["welcome"]} welcome */
export function settleIn(state, { you, token, room: { settings, lesson, round } }) {
  const { seat, botToRace, roundToBegin } = state;
  Object.assign(state, { door: null, botToRace: "", roundToBegin: 0 });
  if (seat) rememberSeat(page.code, Object.assign(seat, { id: you, token: token ?? seat.token, pupil: hasPupils(settings), lesson, seenAt: Date.now() }));
  noteRoom(page.code, { kind: settings.kind, title: settings.title, racedAt: Date.now() });
  if (state.leaving) send(state, { type: "leave" });
  if (roundToBegin > 0 && roundToBegin === round && state.room.me?.state === "waiting") send(state, { type: "begin", round });
  if (!botToRace) return;
  send(state, { type: "addBot", level: botToRace });
  send(state, { type: "start", round: 1 });
}

/** @param {State} state @param {ServerEvents["error"]} error @param {Loop} loop */
export function hearRefusal(state, error, loop) {
  const seated = isConnected(state);
  if (!seated && REFUSED_HELLO.includes(error.code)) return state.connection?.end(error);
  if (!seated) loop.later(KNOCK_AGAIN_MS, { type: "knock" });
  if (!seated || !QUIET.includes(error.code)) toast(refusalText(error, isPupil(state)));
}

/** @param {State} state */
export function knockAgain(state) {
  if (!isConnected(state)) state.connection?.reconnect();
}

/** Coming back to a seat is no choice of its name. @param {State} state */
export function rememberName(state) {
  const { room, seat } = state;
  const name = room.me?.name;
  if (!name || !seat || name === state.lastName) return;
  state.lastName = name;
  rememberSeat(page.code, Object.assign(seat, { name }));
  if (!seat.guest && !seat.pupil && room.info?.settings.names === "free") rememberOwnName(name);
}
