// What the next round will be, and who may start it.

import { byId, setText } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { describeRules, nextRules } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { room } from "./session.js";

/** @param {RoomInfo} info */
export function drawNextRound(info) {
  const mayStart = room.host || Boolean(info.hostAway);
  const rules = nextRules(info);
  byId("start").hidden = !mayStart;
  setText(byId("start"), info.round ? "Rematch" : "Start the race");
  byId("settings").hidden = !room.host;
  const parts = [describeRules(rules), rules.classic && "One tile a click"];
  setText(byId("next-rules"), isAllOver(info) ? "" : parts.filter(Boolean).join(" · "));
  drawWaiting(info);
}

/** @param {RoomInfo} info */
export function drawWaiting(info) {
  const text = waitingText(info);
  byId("waiting").hidden = !text;
  setText(byId("waiting"), text);
}

/** @param {RoomInfo} info */
function waitingText(info) {
  if (info.inMs) return `The next round starts in ${formatClock(room.inMs())}.`;
  if (room.host) return "";
  if (info.hostAway) return "The host is away, so anyone may start.";
  if (isAllOver(info)) return "That was the last round. Well played!";
  const host = info.settings.kind === "classroom" ? "your teacher" : "the host";
  if (info.round) return `Waiting for ${host} to start the next round.`;
  return `You're in, ${isolate(room.me?.name ?? "")}! Waiting for ${host} to start.`;
}

/** @param {RoomInfo} info */
function isAllOver(info) {
  return Boolean(info.final) && !room.host && !info.hostAway;
}
