// How long a host may keep a round open.

import { t } from "../words.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

export const LONGEST_OPEN_SECONDS = 30 * DAY;
export const OPEN_SPANS = [
  { seconds: HOUR, more: "room.open.hourMore" },
  { seconds: DAY, more: "room.open.dayMore" },
  { seconds: 7 * DAY, more: "room.open.weekMore" },
];

/** "Open for 7 days". @param {number} seconds */
export function openForText(seconds) {
  if (seconds >= DAY) return t("settings.openDays", { count: Math.round(seconds / DAY) });
  return seconds >= HOUR ? t("settings.openHours", { count: Math.round(seconds / HOUR) }) : t("settings.openMinutes", { count: Math.ceil(seconds / 60) });
}
