// The console's line to its room, as the host.

import { request } from "../net/api.js";
import { connectRoom } from "../net/connect-room.js";
import { RoomState } from "../net/room-state.js";
import { page, siteUrl } from "../page.js";
import { forgetHostedRoom, hostToken, rememberHostedRoom } from "../storage.js";
import { byId, el, fill } from "../ui/dom.js";
import { toast } from "../ui/messages.js";

export const room = new RoomState();
export const token = takeLinkToken() || hostToken(page.code) || "";

/** @type {import("../net/connection.js").Connection | undefined} */
let connection;

/** The private link's token must not stay in the address bar, where a class can read it. */
function takeLinkToken() {
  const linked = location.hash.slice(1);
  if (linked) history.replaceState(null, "", location.pathname);
  return linked;
}

export function connect() {
  addEventListener("hashchange", () => location.hash && location.reload());
  if (!token) return turnAway();
  room.on("welcome", ({ host, room: { settings } }) => {
    if (!host) return turnAway();
    if (hostToken(page.code) !== token) rememberHostedRoom(page.code, token, settings.kind);
    byId("door").hidden = true;
    byId("console").hidden = byId("console-nav").hidden = false;
  });
  room.on("error", ({ message }) => room.host && toast(message));
  connection = connectRoom(room, {
    hello: () => ({ role: "spectator", hostToken: token }),
    lostText: () => "Connection lost. The round goes on without you. Trying again…",
    onEnd: ({ code, message }) => (code === "no_room" ? roomIsGone() : close("The console has closed", message)),
  });
}

function turnAway() {
  const own = hostToken(page.code);
  // A broken link must not lock out a browser that hosts the room.
  if (own && own !== token) return location.reload();
  const words = token
    ? "This host link is not the right one for this room. Copy it again, whole, from the console where the room was made."
    : "Open it in the browser where the room was made, or by the private host link from there.";
  close("This console is for the room's host", words, { path: `r/${page.code}`, text: "Join as a racer" });
}

export function roomIsGone() {
  forgetHostedRoom(page.code);
  close("This room is gone", "Its names, moves and results are no longer on the server.");
}

/** @param {string} title @param {string} words */
function close(title, words, { path, text } = { path: "", text: "Go to the home page" }) {
  connection?.end();
  room.host = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(byId("door"), el("h1", {}, title), el("p", { class: "soft" }, words), el("a", { class: "button primary", href: siteUrl(path) }, text));
  byId("door").hidden = false;
  byId("console").hidden = byId("console-nav").hidden = true;
}

/** Returns whether the message left. @param {{type: string} & Record<string, unknown>} message */
export function command(message) {
  const sent = connection?.status === "open" && connection.send(message);
  if (!sent) toast("There is no connection, so that was not done. Try again in a moment.");
  return sent;
}

/** @param {Partial<Settings>} settings */
export function changeSettings(settings) {
  return command({ type: "settings", settings });
}

/** Calls the API for this room, as its host. @param {string} path @param {{method?: string, body?: BodyInit}} [options] */
export function hostRequest(path, options) {
  return request(`/${page.code}${path}`, { ...options, token });
}

/** @param {Error} error */
export function showFailure({ message }) {
  toast(message);
}

/** What this room's racers are called. */
export function racerNoun() {
  return room.info?.settings.kind === "classroom" ? "pupil" : "racer";
}
