// The round's time left, with whatever puts it, or this racer's result, at risk.

import { isSolved } from "../puzzle/rules.js";
import { byId, setText } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { finishClockText } from "../ui/rounds.js";
import { closingText } from "../ui/waiting.js";
import { sentences, t } from "../words.js";
import { isCountingDown, isOffline, isPlaying, missesStart } from "./state.js";
import { delayText } from "./verdict.js";

/** @import { State } from "./state.js" */

const SOON_MS = 15_000;

/** @param {State} state @param {RoomInfo} info */
export function drawRoundClock(state, info) {
  const { room } = state;
  const racing = info.phase === "racing";
  const ms = racing ? room.leftMs() : (info.race?.limitSeconds ?? 0) * 1000;
  setText(byId("time-left"), missesStart(state) ? "" : t("round.timeLeft", { time: formatClock(ms) }));
  byId("time-left").classList.toggle("soon", racing && (ms < SOON_MS || Boolean(info.closing)));
  const risk = riskText(state, info);
  setText(byId("race-alert"), risk || sentences(info.closing ? closingText(room, info.closing) : finishClockText(info), delayText(state)));
  byId("race-alert").classList.toggle("urgent", Boolean(risk));
  const done = room.me?.state === "solved" || room.me?.state === "gaveUp";
  byId("hurry-offer").hidden = !(racing && done && info.hostAway && !info.closing);
}

/** What this racer stands to lose now, or "". @param {State} state @param {RoomInfo} info */
function riskText(state, info) {
  const { room, run } = state;
  if (room.me?.state !== "racing" || run?.saved.gaveUp) return "";
  if (!isOffline(state)) return info.closing && isPlaying(state) ? t("room.moveNow") : "";
  if (isCountingDown(state)) return t("room.offline.countdown");
  if (room.leftMs() === 0) return t("room.offline.timeUp");
  const mayClose = info.settings.kind === "friends" && room.racerCount > 1;
  return sentences(t(isSolved(state.tiles) ? "room.offline.solved" : "room.offline.racing"), mayClose && t("room.offline.mayClose"));
}
