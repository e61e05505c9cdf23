// What a room is called on a shared screen.

import { facts, t } from "../words.js";
import { isolate } from "./scores.js";

/**
 * "Class 4b · Lesson 3", or "" for a room with no title in its first lesson.
 * @param {Pick<RoomInfo, "settings" | "lesson">} info @param {boolean} [evenFirst] whether a classroom's first lesson is numbered too
 */
export function roomName({ settings: { title, kind }, lesson = 1 }, evenFirst = false) {
  return facts(title && isolate(title), (lesson > 1 || (evenFirst && kind === "classroom")) && t("lesson.name", { lesson }));
}
