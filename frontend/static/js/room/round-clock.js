// The round's time left, with whatever puts it, or this racer's result, at risk.

import { byId, setText } from "../ui/dom.js";
import { formatClock, formatLimit } from "../ui/format.js";
import { finishClockText } from "../ui/rounds.js";
import { closingText, isAwaited } from "../ui/waiting.js";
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
  const afterFinish = info.open ? "" : finishClockText(info);
  const soon = racing && (ms < SOON_MS || Boolean(info.closing || afterFinish));
  for (const id of ["time-left", "time-bar"]) byId(id).classList.toggle("soon", soon);
  // The bar over the board runs down for as long as a rush lasts, or the clock after a first finish.
  const wholeSeconds = info.race?.rush ? info.race.limitSeconds : afterFinish ? info.settings.finishSeconds : 0;
  byId("time-bar").hidden = !wholeSeconds || !isPlaying(state);
  if (wholeSeconds) byId("time-bar").style.setProperty("--progress", Math.min(1, ms / 1000 / wholeSeconds).toFixed(2));
  setText(byId("finish-rule"), finishRule(state, info));
  const risk = riskText(state, info);
  const shortened = afterFinish && room.me?.state === "solved" ? t("room.othersClock") : afterFinish;
  setText(byId("race-alert"), risk || sentences(info.closing ? closingText(room, info.closing) : shortened, delayText(state)));
  byId("race-alert").classList.toggle("urgent", Boolean(risk));
  const done = room.me?.state === "solved" || room.me?.state === "gaveUp";
  byId("hurry-offer").hidden = !(racing && done && !info.open && info.hostAway && !info.closing);
}

/** Warns of the clock that the first person to finish will start. A bot starts none, and waits for nobody. @param {State} state @param {RoomInfo} info */
function finishRule({ room }, { race, settings: { finishSeconds = 0 } }) {
  const people = room.order().filter(({ racer }) => !racer.bot && isAwaited(room, racer.id));
  const ahead = people.length > 1 && people.every(({ racer }) => racer.state !== "solved");
  return ahead && race && !race.rush && !race.open && finishSeconds > 0 && finishSeconds < race.limitSeconds ? t("round.finishRule", { time: formatLimit(finishSeconds) }) : "";
}

/** What this racer stands to lose now, or "". @param {State} state @param {RoomInfo} info */
function riskText(state, info) {
  const { room, run } = state;
  if (room.me?.state !== "racing" || run?.saved.gaveUp) return "";
  if (!isOffline(state)) return info.closing && isPlaying(state) && isAwaited(room, room.you) ? t("room.moveNow") : "";
  if (isCountingDown(state)) return t("room.offline.countdown");
  if (room.leftMs() === 0) return t("room.offline.timeUp");
  if (info.open) return t(run?.finished ? "room.offline.solvedRun" : "room.offline.run");
  const mayClose = info.settings.kind === "friends" && room.racerCount > 1 && !info.race?.rush;
  return sentences(t(run?.finished ? "room.offline.solved" : "room.offline.racing"), mayClose && t("room.offline.mayClose"));
}
