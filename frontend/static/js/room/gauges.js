// The figures over the racer's own board, and the small cheer for each board of a rush.

import { isMirrored } from "../bidi.js";
import { byId, el, fill, reducedMotion, setText } from "../ui/dom.js";
import { formatClock, formatTime, ordinal } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { t } from "../words.js";
import { isDuelRound } from "./knockout.js";
import { isConnected } from "./session.js";
import { hidesRivals, isOutsideRun, isPlaying, isPupil, missesStart, runMs, solvedTooLate } from "./state.js";

/** @import { State } from "./state.js" */

const CHEER_MS = 900;

/** @param {State} state @param {RoomInfo} info */
export function drawGauges(state, info) {
  const { room, run } = state;
  const rush = Boolean(info.race?.rush);
  byId("gauge-boards").hidden = !rush;
  byId("gauge-moves").hidden = rush;
  byId("gauge-time").hidden = rush && (info.phase === "results" || isOutsideRun(state));
  byId("gauge-place").hidden = isPupil(state) || isDuelRound(info) || hidesRivals(state) || Boolean(info.open && room.me?.state === "racing");
  const nobodySolved = info.phase === "results" && !room.results.some(({ solved }) => solved);
  const place = nobodySolved ? 0 : room.placeOf(room.you);
  const boards = room.me?.state === "racing" ? run?.solved : room.me?.boards;
  setText(byId("boards"), boards || "–");
  setText(byId("time-label"), t(rush ? "gauge.timeLeft" : "gauge.time"));
  setText(byId("time"), rush ? timeLeft(state, info) : ownTime(state));
  setText(byId("moves"), run?.moves ?? 0);
  setText(byId("place"), run && place && isConnected(state) && !solvedTooLate(state) ? ordinal(place) : "–");
}

/** It takes no pointer and no focus, so the next board can be played through it. @param {number} boards solved so far */
export function cheer(boards) {
  const note = el("b", {}, `✓ ${t("verdict.solved")}`);
  fill(byId("cheer"), note);
  setTimeout(() => note.remove(), CHEER_MS);
  const start = isMirrored() ? "right" : "left";
  if (!reducedMotion.matches) byId("boards").animate({ transform: ["scale(1.5)", "none"], transformOrigin: [start, start] }, 300);
  announce(t("room.cheer", { count: boards }));
}

/** @param {State} state @param {RoomInfo} info */
function timeLeft(state, { phase, race }) {
  if (missesStart(state)) return "–";
  return formatClock(phase === "racing" ? state.room.leftMs() : (race?.limitSeconds ?? 0) * 1000);
}

/** @param {State} state */
function ownTime(state) {
  const { run, room: { me } } = state;
  if (!run || !me) return missesStart(state) ? "–" : formatTime(0, 1);
  if (me.state === "solved") return formatTime(me.ms ?? 0);
  if (run.finished) return formatTime(run.lastAt);
  return isPlaying(state) ? formatTime(runMs(state), 1) : "–";
}
