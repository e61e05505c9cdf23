// A room as one viewer knows it: the last snapshot, with every event since applied to it.

import { afterRowMoves } from "../puzzle/row.js";
import { distance } from "../puzzle/rules.js";

const NO_RUN = { moves: 0, tiles: undefined, distance: 0, ms: 0, boards: 0, hints: 0, start: undefined };

/** Whether a frame tells only how racers are getting on. Such frames come too often for a page to draw each. @param {ServerEvent[]} events */
export function onlyProgress(events) {
  return events.every(({ type }) => type === "moves" || type === "places" || type === "ranking" || type === "tally" || type === "reaction" || type === "pong");
}

export class RoomState {
  /** Null until the first welcome. @type {RoomInfo | null} */
  info = null;
  /** The racers that this viewer follows, in the order in which it met them. @type {Map<number, Racer>} */
  racers = new Map();
  racerCount = 0;
  /** The last round's, in phase "results". @type {Result[]} */
  results = [];
  /** This viewer's racer id, or 0. */
  you = 0;
  /** Whether this viewer has the host's powers. */
  host = false;
  /** The earlier runs that this viewer's own is raced against, in an open round. @type {Ghost[]} */
  ghosts = [];

  /** @type {ServerEvents["tally"] | null} */
  #tally = null;
  #now;
  #finished = 0;
  /** The whole room's, from the last ranking. @type {{entrants?: number, racing?: number, connected?: number}} */
  #counts = {};
  /** When `info` arrived. All clocks count from here, so the device's own date plays no part. */
  #infoAt = 0;
  /** The round whose boards are dealt. A `go` that follows a snapshot of it must not reset them. */
  #dealt = 0;
  /** As the server last told them, by racer. Apart from `racers`, which events replace whole. @type {Map<number, number>} */
  #places = new Map();

  /** @param {() => number} [now] a steady clock, in milliseconds */
  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  get me() {
    return this.racers.get(this.you);
  }

  /** What the round has brought its teams, or its goal, so far. Null unless such a round is being raced. */
  get tally() {
    return this.info?.phase === "racing" && this.#tally?.round === this.info.round ? this.#tally : null;
  }

  /** The teams, best first: during a round, as they would stand if it ended now. */
  get teams() {
    return this.tally?.teams ?? this.info?.teams ?? [];
  }

  /** How many have solved this round's board, followed or not. */
  get finished() {
    return Math.max(this.#finished, [...this.racers.values()].filter((racer) => racer.state === "solved").length);
  }

  /** How many are in this round, followed or not. */
  get entrants() {
    return this.#count(this.#counts.entrants, (racer) => racer.state !== "waiting");
  }

  /** How many are still racing, followed or not. */
  get racing() {
    return this.#count(this.#counts.racing, (racer) => racer.state === "racing");
  }

  /** How many racers are connected, followed or not. */
  get connected() {
    return this.#count(this.#counts.connected, (racer) => Boolean(racer.connected));
  }

  /** Time until anyone may start, in a friends' room that has no host connected. Otherwise 0. */
  hostAwayInMs() {
    return Math.max(0, (this.info?.hostAwayInMs ?? 0) - this.#age());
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

  /** Time until an open round's deadline. In such a round, the three clocks above are those of this viewer's own run. */
  closesInMs() {
    return Math.max(0, (this.info?.open?.leftMs ?? 0) - this.#age());
  }

  /** How much of its board's distance a racer has made up, from 0 to 1. @param {{distance?: number, state?: string, boards?: number}} racer */
  progress(racer) {
    const race = this.info?.race;
    if (racer.state === "solved") return 1;
    if (!race?.scramble || racer.state === "waiting") return 0;
    return Math.max(0, 1 - (racer.distance ?? 0) / distance(race.boards?.[racer.boards ?? 0] ?? race.scramble, race.width));
  }

  /** A racer's place in this round, among the whole room, or 0 if it is not known yet. @param {number} id */
  placeOf(id) {
    return this.#places.get(id) ?? 0;
  }

  /** The followed racers who are in this round, best first, and those without a place last. */
  order() {
    const entrants = [...this.racers.values()].filter((racer) => racer.state !== "waiting");
    const placed = entrants.map((racer) => ({ racer, place: this.placeOf(racer.id) }));
    return placed.sort((a, b) => Number(!a.place) - Number(!b.place) || a.place - b.place);
  }

  /** The people who are here, but not in this round. */
  latecomers() {
    return [...this.racers.values()].filter((racer) => racer.state === "waiting" && racer.connected && !racer.bot);
  }

  /** The followed racers who are in the overall standings, best first. */
  standings() {
    return [...this.racers.values()].filter((racer) => racer.standing).sort((a, b) => (a.standing ?? 0) - (b.standing ?? 0));
  }

  /** @param {ServerEvent} event */
  apply(event) {
    switch (event.type) {
      case "welcome":
        return this.#welcome(event);
      case "room":
        // An open round has no countdown to clear the last one away.
        if (event.room.open && event.room.round !== this.info?.round) this.#clearRound();
        return this.#setInfo(event.room);
      case "racers":
        this.racerCount = event.racerCount;
        event.gone?.forEach((id) => this.racers.delete(id));
        return event.racers?.forEach((racer) => this.racers.set(racer.id, racer));
      case "countdown":
        return this.info?.race?.open ? this.#ownCountdown() : this.#countdown(event);
      case "go":
        return this.info?.race?.open ? this.#ownGo(event) : this.#go(event);
      case "ghosts":
        return event.round === this.info?.round ? void (this.ghosts = event.ghosts ?? []) : undefined;
      case "moves":
        return event.round === this.info?.round ? event.moves.forEach((entry) => this.#move(entry)) : undefined;
      case "places":
        return void (this.#places = new Map(event.places));
      case "tally":
        return void (this.#tally = event);
      case "ranking":
        return this.#rank(event);
      case "finish":
        this.#places.set(event.racer, event.place);
        return this.#update(event.racer, { state: "solved", ms: event.ms, moves: event.moves, distance: 0 });
      case "solved":
        return event.round === this.info?.round ? this.#solved(event) : undefined;
      case "over":
      case "results":
        // One that was missed follows a snapshot, which may be of a later round.
        return event.round === this.info?.round ? this.#setResults(event.results) : undefined;
    }
  }

  #age() {
    return this.#now() - this.#infoAt;
  }

  /** A viewer who follows everyone counts for itself, which is never behind. @param {number | undefined} told @param {(racer: Racer) => boolean} counts */
  #count(told, counts) {
    return told !== undefined && this.racers.size < this.racerCount ? told : [...this.racers.values()].filter(counts).length;
  }

  /** @param {Result[]} [results] */
  #setResults(results) {
    this.results = results ?? [];
    this.#places = new Map(this.results.map(({ racer, place }) => [racer, place]));
  }

  /** @param {ServerEvents["welcome"]} event */
  #welcome({ room: { racers, results, ...info }, you, host }) {
    this.#setInfo(info);
    this.racers = new Map((racers ?? []).map((racer) => [racer.id, racer]));
    this.#setResults(results);
    this.#finished = 0;
    this.#counts = {};
    this.you = you ?? 0;
    this.host = host ?? false;
    this.#dealt = info.phase === "countdown" ? 0 : info.round;
  }

  /** @param {RoomInfo} info */
  #setInfo(info) {
    if (info.round !== this.info?.round || info.phase === "countdown") this.ghosts = [];
    this.info = info;
    this.#infoAt = this.#now();
    this.racerCount = info.racerCount ?? this.racerCount;
  }

  /** @param {ServerEvents["countdown"]} event */
  #countdown({ round }) {
    if (this.#dealt === round && this.info?.phase !== "countdown") return;
    this.#clearRound();
  }

  #clearRound() {
    this.#dealt = 0;
    this.#finished = 0;
    this.#counts = { connected: this.#counts.connected };
    this.#places.clear();
    for (const id of this.racers.keys()) this.#update(id, NO_RUN);
  }

  #ownCountdown() {
    if (this.info?.phase !== "countdown") return;
    this.#places.delete(this.you);
    this.#update(this.you, NO_RUN);
  }

  /** A board that a snapshot has brought stays as it is. @param {ServerEvents["go"]} event */
  #ownGo({ round, seed, tiles, boards }) {
    const race = this.info?.race;
    if (!race || round !== this.info?.round) return;
    Object.assign(race, { seed, scramble: tiles, boards });
    if (this.me?.state === "racing" && !this.me.tiles) this.#update(this.you, { moves: 0, tiles: [...tiles], distance: distance(tiles, race.width) });
  }

  /** @param {ServerEvents["go"]} event */
  #go({ round, seed, tiles: own, boards, scramble = own }) {
    const race = this.info?.race;
    if (!race || this.#dealt === round) return;
    this.#dealt = round;
    Object.assign(race, { seed, scramble, boards });
    for (const { id, state } of this.racers.values()) {
      if (state !== "racing") continue;
      // The racers event that follows has the rivals' head starts.
      const tiles = id === this.you ? own : scramble;
      const visible = !this.info?.boardsHidden || id === this.you;
      this.#update(id, { moves: 0, tiles: visible ? [...tiles] : undefined, distance: distance(tiles, race.width) });
      if (tiles !== scramble) this.#update(id, { start: tiles });
    }
  }

  /** @param {MovesEntry} entry */
  #move([id, n, letters]) {
    const racer = this.racers.get(id);
    const race = this.info?.race;
    if (!racer?.tiles || !race || n > racer.moves) return;
    const fresh = letters.slice(racer.moves - n);
    const after = afterRowMoves(race.boards ?? [], race.width, { solved: racer.boards ?? 0, tiles: racer.tiles }, fresh);
    if (!after) return;
    Object.assign(racer, { tiles: after.tiles, boards: after.solved, moves: racer.moves + fresh.length, distance: distance(after.tiles, race.width) });
  }

  /** A board that can be seen has gone on by its moves. @param {ServerEvents["solved"]} event */
  #solved({ racer: id, boards, ms, moves }) {
    const [racer, race] = [this.racers.get(id), this.info?.race];
    if (!racer || !race) return;
    racer.ms = ms;
    if (!racer.tiles) Object.assign(racer, { boards, moves, distance: distance(race.boards?.[boards] ?? [], race.width) });
  }

  /** @param {ServerEvents["ranking"]} event */
  #rank({ racerCount, finished, ranking, entrants = 0, racing = 0, connected = 0 }) {
    this.racerCount = racerCount;
    this.#finished = finished;
    this.#counts = { entrants, racing, connected };
    for (const [id, place, moves, distance, , boards = 0] of ranking ?? []) {
      this.#places.set(id, place);
      if (!this.racers.get(id)?.tiles) this.#update(id, { moves, distance, boards });
    }
  }

  /** @param {number} id @param {Partial<Racer>} fields */
  #update(id, fields) {
    const racer = this.racers.get(id);
    if (racer) Object.assign(racer, fields);
  }
}
