// Whom the wall features by itself: a crowd's leaders, or a knockout's closest duel. It is slow to change its mind.

/** @import { RoomState } from "../net/room-state.js" */
/** @import { Lineup } from "./lineup.js" */

/** Nobody is replaced sooner than this. */
const HOLD_MS = 6000;
/** A solved board stays for so long, so that its time can be read. */
const LINGER_MS = 2500;
/** A leader stays while it is among so many, and a duel until another is closer by this share of a board. */
const NEAR_THE_LEAD = 4;
const CLOSER = 0.15;

/** @typedef {{racers: number[], until: number}} Feature they stay at least `until` then */

/** @type {Feature} */
export const NO_FEATURE = { racers: [], until: 0 };

/** Returns `feature` itself if it stays. @param {Feature} feature @param {RoomState} room @param {Lineup} lineup @param {number} now */
export function nextFeature(feature, room, lineup, now) {
  const held = now < feature.until;
  const racers = lineup.closeUp ? leaders(feature.racers, lineup, held) : duel(feature.racers, room, lineup.pairs, held);
  if (String(racers) === String(feature.racers)) return feature;
  // Nothing is known in the countdown, so its choice is not held.
  return { racers, until: room.info?.phase === "racing" ? now + HOLD_MS : 0 };
}

/** @param {Feature} feature @param {number} racer who has just solved @param {number} now @returns {Feature} */
export function afterFinish(feature, racer, now) {
  return feature.racers.includes(racer) ? { ...feature, until: now + LINGER_MS } : feature;
}

/** One who stays keeps its side. @param {number[]} shown @param {Lineup} lineup @param {boolean} held */
function leaders(shown, { field }, held) {
  const named = field.order.filter(({ racer }) => !field.unnamed(racer));
  const racing = named.filter(({ racer, place }) => racer.state === "racing" && (!field.classroom || place <= field.size / 2));
  const moving = racing.filter(({ racer }) => racer.moves > 0);
  /** @param {import("./field.js").Placed[]} placed */
  const ids = (placed) => placed.map(({ racer }) => racer.id);
  const near = ids(moving.length > 0 ? moving : racing).slice(0, moving.length > 0 ? NEAR_THE_LEAD : undefined);
  const best = [...new Set([...near, ...ids(racing), ...ids(field.ranked)])].slice(0, 2);
  const stays = (/** @type {number} */ id) => (held ? ids(named) : [...near, ...best]).includes(id);
  const coming = best.filter((id) => !shown.includes(id));
  return [0, 1].flatMap((side) => (stays(shown[side]) ? shown[side] : (coming.shift() ?? [])));
}

/** @param {number[]} shown @param {RoomState} room @param {number[][]} pairs @param {boolean} held */
function duel(shown, room, pairs, held) {
  const present = pairs.find((pair) => String(pair) === String(shown));
  if (present && held) return present;
  /** Lower is better to watch: a close duel that is far on. One that has not begun, lacks a racer or is decided comes last. @param {number[]} pair */
  const dullness = (pair) => {
    const racers = pair.flatMap((id) => room.racers.get(id) ?? []);
    if (racers.length < 2 || racers.some(({ state }) => state !== "racing")) return Infinity;
    if (racers.some(({ connected, bot }) => !connected && !bot)) return 2000;
    const [a, b] = racers.map((racer) => (racer.boards ?? 0) + room.progress(racer));
    return racers.every(({ moves }) => moves > 0) ? Math.abs(a - b) - Math.min(a, b, 1) / 4 : 1000;
  };
  const best = pairs.reduce((a, b) => (dullness(b) < dullness(a) ? b : a), pairs[0] ?? []);
  return present && dullness(present) <= dullness(best) + CLOSER ? present : best;
}
