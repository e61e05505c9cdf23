// A room as one viewer knows it: the last snapshot, with every event since applied to it.

import { distance, move } from "../puzzle/rules.js";

/** @typedef {ServerEvents & {change: object}} Happenings "change" follows each frame of events. */

export class RoomState {
  /** Null until the first welcome. @type {RoomInfo | null} */
  info = null;
  /** The racers that this viewer follows, in the order in which it met them. @type {Map<number, Racer>} */
  racers = new Map();
  racerCount = 0;
  /** The last round's, in phase "results". @type {Result[]} */
  results = [];
  /** Empty unless some boards are hidden from this viewer, or the room is big. @type {RankingRow[]} */
  ranking = [];
  /** This viewer's racer id, or 0. */
  you = 0;
  /** Whether this viewer has the host's powers. */
  host = false;

  #now;
  #finished = 0;
  /** When `info` arrived. All clocks count from here, so the device's own date plays no part. */
  #infoAt = 0;
  /** The round whose boards are dealt. A `go` that follows a snapshot of it must not reset them. */
  #dealt = 0;
  /** @type {Map<string, Set<(event: any) => void>>} */
  #listeners = new Map();

  /** @param {() => number} [now] a steady clock, in milliseconds */
  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  get me() {
    return this.racers.get(this.you);
  }

  /** How many have solved this round's board, followed or not. */
  get finished() {
    return Math.max(this.#finished, [...this.racers.values()].filter((racer) => racer.state === "solved").length);
  }

  /**
   * Listens for an event, which has been applied by then. Returns a function that stops listening.
   * @template {keyof Happenings} T @param {T} type @param {(event: Happenings[T]) => void} listener
   */
  on(type, listener) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** @param {ServerEvent[]} events one frame */
  apply(events) {
    for (const event of events) {
      this.#applyOne(event);
      this.#listeners.get(event.type)?.forEach((listener) => listener(event));
    }
    if (events.some((event) => event.type !== "pong")) this.#listeners.get("change")?.forEach((listener) => listener({}));
  }

  /** Time to `go` in the countdown, or to a round that follows on by itself. Otherwise 0. */
  inMs() {
    return Math.max(0, (this.info?.inMs ?? 0) - this.#age());
  }

  /** Time since `go`, while racing. */
  elapsedMs() {
    return this.info?.phase === "racing" ? (this.info.elapsedMs ?? 0) + this.#age() : 0;
  }

  /** Time until the round ends at the latest, while racing. */
  leftMs() {
    return Math.max(0, (this.info?.leftMs ?? 0) - this.#age());
  }

  /** How much of the scramble's distance a racer has made up, from 0 to 1. @param {{distance?: number, state?: string}} racer */
  progress(racer) {
    const race = this.info?.race;
    if (racer.state === "solved") return 1;
    if (!race?.scramble || racer.state === "waiting") return 0;
    return Math.max(0, 1 - (racer.distance ?? 0) / distance(race.scramble, race.width));
  }

  /** The followed racers who are in this round, best first. The place is the whole room's. */
  order() {
    const byMoves = this.info?.race?.winBy === "moves";
    /** @param {Racer} a @param {Racer} b */
    const compare = (a, b) => {
      if ((a.state === "solved") !== (b.state === "solved")) return a.state === "solved" ? -1 : 1;
      if (a.state !== "solved") return (a.distance ?? 0) - (b.distance ?? 0);
      return (byMoves ? a.moves - b.moves : 0) || (a.ms ?? 0) - (b.ms ?? 0);
    };
    const racers = [...this.racers.values()].filter((racer) => racer.state !== "waiting").sort(compare);
    const partial = this.racerCount > this.racers.size;
    const ranked = new Map(partial ? this.ranking.map(([id, place]) => [id, place]) : []);
    let place = 0;
    const placed = racers.map((racer, i) => {
      if (i === 0 || compare(racers[i - 1], racer)) place = i + 1;
      return { racer, place: ranked.get(racer.id) ?? place };
    });
    return placed.sort((a, b) => a.place - b.place);
  }

  /** The followed racers who are in the overall standings, best first. */
  standings() {
    return [...this.racers.values()].filter((racer) => racer.standing).sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0));
  }

  #age() {
    return this.#now() - this.#infoAt;
  }

  /** @param {ServerEvent} event */
  #applyOne(event) {
    switch (event.type) {
      case "welcome":
        return this.#welcome(event);
      case "room":
        return this.#setInfo(event.room);
      case "racers":
        this.racerCount = event.racerCount;
        event.gone?.forEach((id) => this.racers.delete(id));
        return event.racers?.forEach((racer) => this.racers.set(racer.id, racer));
      case "countdown":
        return this.#countdown(event);
      case "go":
        return this.#go(event);
      case "moves":
        return event.round === this.info?.round ? event.moves.forEach((entry) => this.#move(entry)) : undefined;
      case "ranking":
        return this.#rank(event);
      case "finish":
        return this.#update(event.racer, { state: "solved", ms: event.ms, moves: event.moves, distance: 0 });
      case "over":
        this.results = event.results ?? [];
    }
  }

  /** @param {ServerEvents["welcome"]} event */
  #welcome({ room: { racers, results, ...info }, you, host }) {
    this.#setInfo(info);
    this.racers = new Map((racers ?? []).map((racer) => [racer.id, racer]));
    this.results = results ?? [];
    this.ranking = [];
    this.#finished = 0;
    this.you = you ?? 0;
    this.host = host ?? false;
    this.#dealt = info.phase === "countdown" ? 0 : info.round;
  }

  /** @param {RoomInfo} info */
  #setInfo(info) {
    this.info = info;
    this.#infoAt = this.#now();
    this.racerCount = info.racerCount ?? this.racerCount;
  }

  /** @param {ServerEvents["countdown"]} event */
  #countdown({ round }) {
    if (this.#dealt === round && this.info?.phase !== "countdown") return;
    this.#dealt = 0;
    this.#finished = 0;
    this.ranking = [];
    for (const id of this.racers.keys()) this.#update(id, { moves: 0, tiles: undefined, distance: 0, ms: 0 });
  }

  /** @param {ServerEvents["go"]} event */
  #go({ round, seed, tiles }) {
    const race = this.info?.race;
    if (!race || this.#dealt === round) return;
    this.#dealt = round;
    Object.assign(race, { seed, scramble: tiles });
    const seesAll = this.host || !this.info?.settings.hideBoards;
    for (const { id, state } of this.racers.values()) {
      if (state !== "racing") continue;
      const visible = seesAll || id === this.you;
      this.#update(id, { moves: 0, tiles: visible ? [...tiles] : undefined, distance: distance(tiles, race.width) });
    }
  }

  /** @param {MovesEntry} entry */
  #move([id, n, letters]) {
    const racer = this.racers.get(id);
    const width = this.info?.race?.width;
    if (!racer?.tiles || !width || n > racer.moves) return;
    for (const letter of letters.slice(racer.moves - n)) {
      move(racer.tiles, width, letter);
      racer.moves++;
    }
    racer.distance = distance(racer.tiles, width);
  }

  /** @param {ServerEvents["ranking"]} event */
  #rank({ racerCount, finished, ranking }) {
    this.racerCount = racerCount;
    this.#finished = finished;
    this.ranking = ranking ?? [];
    for (const [id, , moves, distance] of this.ranking) {
      if (!this.racers.get(id)?.tiles) this.#update(id, { moves, distance });
    }
  }

  /** @param {number} id @param {Partial<Racer>} fields */
  #update(id, fields) {
    const racer = this.racers.get(id);
    if (racer) Object.assign(racer, fields);
  }
}
