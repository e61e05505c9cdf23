// How a challenge went for this reader: against its sender, or for the sender against everyone.

import { formatLimit, formatTime } from "../ui/format.js";
import { hasRun, tookPart } from "../ui/open-rounds.js";
import { isolate } from "../ui/scores.js";
import { t } from "../words.js";

/** @typedef {{text: string, detail: string, won: boolean}} Duel */

/** @param {RoomInfo} info @param {Iterable<Racer>} racers */
export function challengerOf({ race }, racers) {
  return [...racers].find(({ id }) => id === race?.challenger);
}

/** The server's places say who won. @param {import("../net/room-state.js").RoomState} room @returns {Duel | null} */
export function duelOf(room) {
  const { info, me } = room;
  const sender = info && challengerOf(info, room.racers.values());
  if (!info?.race || !me || !sender || !hasRun(me)) return null;
  const [own, theirs] = [room.placeOf(me.id), room.placeOf(sender.id)];
  if (!own || !theirs) return null;
  if (me === sender) {
    const answers = room.order().filter(({ racer, place }) => racer !== me && place && tookPart(racer));
    const ahead = answers.filter(({ place }) => place < own).length;
    if (answers.length === 0) return { text: t(info.open ? "room.duel.noAnswerYet" : "room.duel.noAnswer"), detail: "", won: false };
    return { text: ahead ? t("room.duel.beatenBy", { count: ahead }) : t("room.duel.unbeaten"), detail: "", won: !ahead };
  }
  const name = isolate(sender.name);
  const won = own < theirs;
  const gap = Math.abs((me.ms ?? 0) - (sender.ms ?? 0));
  const timed = me.state === "solved" && info.race.winBy === "time" && !info.race.rush && gap >= 10;
  const time = gap < 60_000 ? t("limit.seconds", { seconds: formatTime(gap) }) : formatLimit(Math.floor(gap / 1000));
  const detail = timed ? t(won ? "room.duel.faster" : "room.duel.slower", { name, time }) : "";
  return { text: t(won ? "room.duel.won" : own === theirs ? "room.duel.level" : "room.duel.lost", { name }), detail, won };
}
