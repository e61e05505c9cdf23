// The server speaks of "the host" to everyone. A pupil knows them as the teacher.

import { say, t } from "../words.js";

/** @type {Record<string, string | undefined>} */
const FOR_PUPILS = {
  "refusal.locked": "room.forPupils.locked",
  "refusal.removed": "room.forPupils.removed",
  "refusal.removedFromLocked": "room.forPupils.removedFromLocked",
  "refusal.banned": "room.forPupils.banned",
  "refusal.name.banned": "room.forPupils.nameBanned",
  "refusal.name.fixed": "room.forPupils.nameFixed",
  "refusal.deleted": "room.forPupils.deleted",
  "refusal.hint.off": "room.forPupils.noHints",
  "refusal.noReactions": "room.forPupils.noReactions",
};

/** @param {{message: string, phrase?: Phrase}} refusal @param {boolean} pupil */
export function refusalText(refusal, pupil) {
  const id = pupil && FOR_PUPILS[refusal.phrase?.id ?? ""];
  return id ? t(id) : say(refusal);
}
