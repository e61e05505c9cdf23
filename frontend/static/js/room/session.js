// This page's one room, and its connection to it.

import { connectRoom } from "../net/connect-room.js";
import { RoomState } from "../net/room-state.js";
import { page } from "../page.js";
import { browserStore, hostedRooms, rememberSeat } from "../storage.js";
import { toast } from "../ui/messages.js";

const REFUSED_HELLO = new Set(["bad_name", "name_taken", "locked", "room_full"]);
/** The page mends these by itself, or shows them in its own way. */
const QUIET = new Set(["out_of_sync", "not_racing", "rate_limited"]);

export const room = new RoomState();

/** @type {import("../net/connection.js").Connection | null} */
let connection = null;

export function isConnected() {
  return connection?.status === "open";
}

/** @param {{type: string} & Record<string, unknown>} message */
export function send(message) {
  return isConnected() && Boolean(connection?.send(message));
}

/** Sends what the racer asked for, or says why it cannot. @param {{type: string} & Record<string, unknown>} message */
export function command(message) {
  if (!send(message)) toast("There is no connection just now. Try again in a moment.");
}

/**
 * Takes a seat, and holds it through every break in the connection.
 * @param {import("../storage.js").Seat} seat
 * @returns {Promise<ServerEvents["error"]>} why the seat was refused, or lost for good
 */
export async function sit(seat) {
  // A teacher who tries the pupils' page gets to see what they see.
  const hosted = hostedRooms().find(({ code, kind }) => code === page.code && kind === "friends");
  const hostToken = seat.guest ? undefined : hosted?.token;
  rememberSeat(page.code, seat);
  const stops = [
    room.on("welcome", ({ you, token }) => rememberSeat(page.code, Object.assign(seat, { id: you, token: token ?? seat.token }))),
    room.on("change", () => rememberName(seat)),
    room.on("error", onError),
  ];
  const reason = await new Promise((onEnd) => {
    connection = connectRoom(room, {
      hello: () => ({ role: "racer", name: seat.name, key: seat.key, token: seat.token, hostToken }),
      lostText: () => (room.me?.state === "racing" ? "Connection lost. Keep playing!" : "Connection lost. Trying again…"),
      onEnd,
    });
  });
  stops.forEach((stop) => stop());
  return reason;
}

/** @param {ServerEvents["error"]} error */
function onError(error) {
  if (!isConnected() && REFUSED_HELLO.has(error.code)) return connection?.end(error);
  if (!isConnected()) setTimeout(() => isConnected() || connection?.reconnect(), 2000);
  if (!isConnected() || !QUIET.has(error.code)) toast(error.message);
}

/** @param {import("../storage.js").Seat} seat */
function rememberName(seat) {
  const name = room.me?.name;
  if (!name) return;
  if (name !== seat.name) rememberSeat(page.code, Object.assign(seat, { name }));
  const ownChoice = !seat.guest && room.info?.settings.names === "free";
  if (ownChoice && name !== savedName) browserStore.set("name", (savedName = name));
}

/** The name that this browser last raced under. */
export let savedName = browserStore.get("name", "");
