// What an open round is called, and until when it is open.

import { formatDate, t } from "../words.js";
import { clockRuns } from "./rounds.js";

/** @param {Pick<RoomInfo, "settings" | "race">} info */
export function openRoundName({ settings, race }) {
  if (settings.kind === "classroom") return t("open.homework");
  return t(race?.challenger ? "open.challenge" : "open.round");
}

/** "Friday 2 January at 20:00 GMT", in this device's time zone. @param {number | string} at */
export function formatDeadline(at) {
  return formatDate(at, { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
}

/** Whether time alone changes what a spectator sees. An open round may lie idle for weeks. @param {import("../net/room-state.js").RoomState} room */
export function needsTicks({ info, racing }) {
  return info?.open ? racing > 0 : clockRuns(info);
}

/** Whether a racer's run in an open round is over, however it went. @param {Racer} racer */
export function hasRun({ state }) {
  return state !== "waiting" && state !== "racing";
}

/** Whether the racer counts among those who have done an open round, as no bot does. @param {Racer} racer */
export function tookPart(racer) {
  return hasRun(racer) && !racer.bot;
}
