// The console's line to its room, as the host.

import { request } from "../net/api.js";
import { connectRoom } from "../net/connect-room.js";
import { page } from "../page.js";
import { browserStore, forgetRoom, hostToken, noteRoom, rememberHostedRoom } from "../storage.js";
import { toast } from "../ui/messages.js";
import { t } from "../words.js";

/** @import { Closed, Loop, State } from "./state.js" */

/** The private link's token must not stay in the address bar, where a class can read it. */
export function findToken() {
  // A chat or a mail may leave a full stop or a bracket after it.
  const linked = /\w+/.exec(location.hash)?.[0];
  if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
  return { token: linked || hostToken(page.code) || "", linked: Boolean(linked) };
}

/** @param {Loop} loop */
export function connect(loop) {
  const { token } = loop.state;
  if (!token) return loop.dispatch({ type: "notHost" });
  const connection = connectRoom({
    hello: () => ({ role: "spectator", hostToken: token }),
    lostText: () => t(loop.state.room.info?.phase === "racing" ? "connection.lostHosting" : "connection.lost"),
    onEvents: (events) => loop.dispatch({ type: "events", events }),
    onEnd: (reason) => loop.dispatch({ type: "ended", reason }),
  });
  loop.dispatch({ type: "connect", connection });
}

/** @param {State} state @param {Settings} settings */
export function rememberHosting({ token }, { kind }) {
  if (hostToken(page.code) !== token) rememberHostedRoom(page.code, token, kind);
}

/** For the home page's list. @param {Settings} settings */
export function noteTitle({ kind, title }) {
  noteRoom(page.code, { kind, title });
}

/** @param {State} state @param {boolean} kept */
export function noteLinkKept(state, kept) {
  state.linkKept = kept;
  browserStore.set(`linkKept.${page.code}`, kept || undefined);
}

/** The server ends every connection of the old token, so this one goes first. @param {State} state @param {Loop} loop */
export function replaceToken(state, loop) {
  state.connection?.end();
  hostRequest(state, "/host-token", { method: "POST" })
    .then((response) => response.json())
    .catch(showFailure)
    .then((answer) => loop.dispatch({ type: "newToken", token: answer?.hostToken }));
}

/** @param {State} state @param {string | undefined} token none if the old one stays @param {Loop} loop */
export function takeToken(state, token, loop) {
  if (token && state.room.info) {
    state.token = token;
    state.linkReplaced = true;
    rememberHosting(state, state.room.info.settings);
    noteLinkKept(state, false);
  }
  connect(loop);
}

/** A new token brings several storage events, and one reload must not cut into another. @param {State} state */
function reloadOnce(state) {
  if (!state.reloading) location.reload();
  state.reloading = true;
}

/** Whether this browser has another token for the room than this tab. @param {State} state */
export function hasOtherToken({ token }) {
  return (hostToken(page.code) ?? token) !== token;
}

/** @param {State} state @param {boolean} [replaced] whether the token was good until now */
export function turnAway(state, replaced) {
  // A broken link must not lock out a browser that hosts the room.
  if (hasOtherToken(state)) return reloadOnce(state);
  if (replaced) return close(state, { title: t("console.closed.replaced"), text: t("console.closed.replacedText") });
  const text = t(state.token ? "console.closed.wrongLink" : "console.closed.noLink");
  const steps = [t("console.closed.findLink"), t("console.closed.otherDevice"), t("console.closed.lostForGood")];
  close(state, { title: t("console.closed.hostOnly"), text, steps, mayRace: true });
}

/** @param {State} state */
export function roomIsGone(state) {
  forgetRoom(page.code);
  noteLinkKept(state, false);
  close(state, { title: t("page.roomGone"), text: t("console.closed.gone") });
}

/** @param {State} state @param {Closed} why */
export function close(state, why) {
  state.connection?.end();
  state.closed = why;
}

/** Returns whether the message left. @param {State} state @param {ClientMessage} message */
export function command({ connection }, message) {
  const sent = connection?.status === "open" && connection.send(message);
  if (!sent) toast(t("console.notConnected"));
  return sent;
}

/** @param {State} state @param {Partial<Settings>} settings */
export function changeSettings(state, settings) {
  return command(state, { type: "settings", settings });
}

/** Calls the API for this room, as its host. @param {State} state @param {string} path @param {{method?: string, body?: BodyInit}} [options] */
export function hostRequest({ token }, path, options) {
  return request(`/${page.code}${path}`, { ...options, token });
}

/** @param {Error} error */
export function showFailure({ message }) {
  toast(message);
}
