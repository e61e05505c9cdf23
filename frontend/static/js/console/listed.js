// Who of the class list has a seat in this lesson, and who has a seat without being on it.

/** @import { State } from "./state.js" */

/** A pupil who has only just joined may not have its racer in the header yet. @param {Pupil} pupil @param {Racer} racer */
function isSame(pupil, racer) {
  return pupil.racer === racer.id || pupil.name === racer.name;
}

/** @param {RoomInfo} info @param {Racer} racer */
export function pupilOf({ host }, racer) {
  return host?.pupils?.find((pupil) => isSame(pupil, racer));
}

/** @param {RoomInfo} info @param {Racer} racer */
export function isUnlisted(info, racer) {
  return Boolean(info.host?.pupils?.length) && !racer.bot && !pupilOf(info, racer);
}

/** @param {State} state */
export function notHere({ room }) {
  const racers = [...room.racers.values()];
  return (room.info?.host?.pupils ?? []).filter((pupil) => !racers.some((racer) => isSame(pupil, racer)));
}

/**
 * The pupils that a racer could really be: those who are not here and, once the racer has gone, those
 * who have joined since the last round began. The server has the last word.
 * @param {State} state @param {Racer} racer
 */
export function mayBe(state, racer) {
  const newcomers = racer.connected ? [] : [...state.room.racers.values()].filter((other) => other !== racer && other.state === "waiting" && !other.points);
  const absent = notHere(state);
  return (state.room.info?.host?.pupils ?? []).filter((pupil) => absent.includes(pupil) || newcomers.some((other) => isSame(pupil, other)));
}

/** Whether the console speaks of a class. A friends' room can be given a list through the API. @param {RoomInfo | null} info */
export function isForClass(info) {
  return info?.settings.kind === "classroom" || Boolean(info?.host?.roster?.length);
}
