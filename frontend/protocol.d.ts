// The shapes of docs/protocol.md and docs/api.md, for the type checker. Scripts use them by name.

type Phase = "lobby" | "countdown" | "racing" | "results";
type RacerState = "waiting" | "racing" | "solved" | "gaveUp" | "unfinished";

/** A text that is not yet in any language. */
interface Phrase {
  id: string;
  args?: Record<string, string | number | Phrase>;
}

interface Catalogue {
  language: string;
  direction?: "ltr" | "rtl";
  languages: [tag: string, ownName: string][];
  texts: Record<string, string>;
}

/** Set by static/words/LANGUAGE/PAGE.js, which the server makes from the language's catalogue. */
declare const catalogue: Catalogue;

interface PlannedRound {
  width?: number;
  height?: number;
  limitSeconds?: number;
  /** Left out, each of these two comes from the settings, unless the round sets the other. */
  depth?: number;
  rush?: boolean;
  seed?: string;
}

interface Settings {
  kind: "friends" | "classroom";
  width: number;
  height: number;
  style: string;
  countdownSeconds: number;
  limitSeconds: number;
  finishSeconds?: number;
  classic?: boolean;
  hideBoards?: boolean;
  locked?: boolean;
  winBy: "time" | "moves";
  standingsBy: "points" | "time" | "ao5";
  teams?: number;
  firstTo?: number;
  knockout?: boolean;
  goal?: number;
  reactions?: boolean;
  language?: string;
  names: "free" | "generated" | "list" | "cards";
  title?: string;
  plan?: PlannedRound[];
  pauseSeconds?: number;
  shareReplays?: boolean;
  depth?: number;
  rush?: boolean;
  hints?: boolean;
  headStarts?: boolean;
  openSeconds?: number;
  seed?: string;
}

interface Race {
  width: number;
  height: number;
  limitSeconds: number;
  winBy: "time" | "moves";
  classic?: boolean;
  seed?: string;
  scramble?: number[];
  depth?: number;
  rush?: boolean;
  /** A rush's boards, from go on. */
  boards?: number[][];
  headStarts?: boolean;
  /** In phase "results". Rounds of the first release have none. */
  endedBy?: "done" | "limit" | "closing" | "host";
  /** While racing: first place can no longer change. */
  won?: boolean;
  chosenSeed?: boolean;
  /** Each racer has a clock of its own. It stays set when the round is over. */
  open?: boolean;
  /** The racer whose run began the round. */
  challenger?: number;
  /** The round counts for the room's match. */
  inMatch?: boolean;
  /** The boards that everyone together is to solve, and once the round is over how many they did. */
  goal?: number;
  together?: number;
}

interface Match {
  /** How many count so far. */
  rounds: number;
  over?: boolean;
  bracket?: Bracket;
}

interface Bracket {
  /** Best first. One who has lost its seat has no name. */
  seeds: { racer: number; name?: string }[];
  /** The last is the final. */
  stages: Duel[][];
  stage: number;
}

interface Duel {
  /** 0 for one who is not known yet, and beside a bye. */
  racers: [number, number];
  wins: [number, number];
  winner?: number;
  by?: "solve" | "nearer" | "noShow" | "seed" | "walkover" | "bye";
}

interface Team {
  team: number;
  place: number;
  members: number;
  score: number;
  latest: number;
}

type Reaction = "clap" | "wow" | "laugh" | "fire" | "oops";

/** An open round that is on. */
interface Open {
  /** The deadline, in Unix milliseconds. */
  closesAt: number;
  /** Time until the deadline, or 0 while only the last runs are waited for. */
  leftMs: number;
}

/** An earlier run of an open round, to race against. */
interface Ghost {
  racer: number;
  name: string;
  solved: boolean;
  ms: number;
  moves: number;
  boards?: number;
  claimed?: boolean;
  /** Left out where boards are hidden, and for a very long run. */
  letters?: string;
  at?: number[];
  progress: [ms: number, distance: number, boards: number][];
}

/** Why a round's clock is shortened, and some of the racers who could restore it. */
interface Closing {
  reason: "away" | "idle" | "asked";
  racers: number[];
}

interface RoomInfo {
  code: string;
  phase: Phase;
  round: number;
  lesson?: number;
  /** The rounds of earlier lessons. Pages show `round` less these. */
  roundsBefore?: number;
  homeworkRounds?: number[];
  settings: Settings;
  race?: Race;
  inMs?: number;
  elapsedMs?: number;
  leftMs?: number;
  closing?: Closing;
  open?: Open;
  match?: Match;
  champion?: number;
  /** Those of the present stage that are still to be decided. */
  duels?: [number, number][];
  /** Best first. */
  teams?: Team[];
  /** From team 1 on, in the room's language, if it has one. */
  teamNames?: string[];
  planDone?: number;
  /** For each round of the plan: the round that counts for it or is on, 0 if it is to come, -1 if the first release played it. */
  planRounds?: number[];
  planNext?: number;
  final?: boolean;
  voided?: number[];
  hostAway?: boolean;
  hostAwayInMs?: number;
  /** Goes up when a name in past results or the standings changes or goes. */
  namesVersion?: number;
  /** While this round is raced, this viewer sees no board but its own. */
  boardsHidden?: boolean;
  freeNames?: string[];
  host?: { seed?: string; planSeeds?: string[]; roster?: string[]; banned?: string[]; pupils?: Pupil[]; playedAt?: number };
  racerCount: number;
}

/** A line of the class list. */
interface Pupil {
  pupil: number;
  name: string;
  racer?: number;
}

interface Card {
  pupil: number;
  name: string;
  card: string;
  url: string;
  qr?: string;
}

interface Lesson {
  lesson: number;
  firstRound: number;
  startedAt: string;
  /** It had no live round, so nobody came to it or missed it. */
  homeworkOnly?: boolean;
}

/** An open round that is over, and counts. */
interface Homework {
  round: number;
  lesson: number;
  startedAt: string;
  closedAt: string;
}

interface Term {
  lessons: Lesson[];
  homework?: Homework[];
  kinds: { width: number; height: number; limitSeconds?: number; depth?: number; rush?: boolean; open?: boolean; measure: "boards" | "ms" | "moves" }[];
  pupils: PupilsTerm[];
}

interface PupilsTerm {
  racer?: number;
  name: string;
  place?: number;
  points: number;
  totalMs: number;
  /** Those attended. */
  lessons: { lesson: number; points: number; solved: number }[];
  /** Those done. */
  homework?: { round: number; points: number; solved: number }[];
  /** The best in each lesson, for one of the term's kinds of round. The longest comes first. */
  series: { kind: number; values: { lesson: number; value: number }[] }[];
  improvement?: number;
}

interface Snapshot extends RoomInfo {
  racers?: Racer[];
  results?: Result[];
}

interface Racer {
  id: number;
  name: string;
  state: RacerState;
  moves: number;
  tiles?: number[];
  distance?: number;
  ms?: number;
  connected?: boolean;
  bot?: boolean;
  host?: boolean;
  points?: number;
  totalMs?: number;
  standing?: number;
  handOver?: boolean;
  /** How many of a rush's boards it has solved. `ms` is then the time of the latest. */
  boards?: number;
  hints?: number;
  /** The percentage of the method's moves that were made for it. */
  headStart?: number;
  /** Its first board, if it has a head start. */
  start?: number[];
  /** In an open round: how many runs it has begun, and whether the host has allowed one more. */
  runs?: number;
  mayRerun?: boolean;
  ready?: boolean;
  team?: number;
  /** In a match that is first to N. */
  wins?: number;
  /** For ao5: its time in each round so far, or 0, and after the fifth their average. */
  times?: number[];
  averageMs?: number;
  /** Its time is its own word. */
  claimed?: boolean;
}

interface Result {
  racer: number;
  name: string;
  place: number;
  solved: boolean;
  ms: number;
  moves: number;
  points?: number;
  distance?: number;
  /** How many tiles of an unsolved board were home. */
  home?: number;
  /** In a rush. */
  boards?: number;
  hints?: number;
  headStart?: number;
  /** In an open round: when its clock started, and how many runs it had if more than one. */
  begunAt?: string;
  team?: number;
  opponent?: number;
  runs?: number;
  claimed?: boolean;
  gaveUp?: boolean;
  banned?: boolean;
  bot?: boolean;
  serverMs?: number;
  clientMs?: number;
  reconnected?: boolean;
  outage?: boolean;
  flags?: string[];
  /** In the order of `flags`. Results that the first release stored have none. */
  flagPhrases?: Phrase[];
}

/** The step of the taught method that a board is at, with its next few moves. */
interface Hint {
  step: "walk" | "park" | "follow" | "turn" | "circle";
  tile: number;
  cell: number;
  partner?: number;
  moves: string;
  placed: number[];
}

/** A row of a class list's file. It is a pupil, unless it says why it is left out or unsure. */
interface FileRow {
  row: number;
  cells: string[];
  name?: string;
  leftOut?: "header" | "title" | "note" | "total" | "role" | "testPupil" | "noName" | "otherTable" | "chosen";
  unsure?: "header" | "shape" | "role" | "twice" | "badName";
}

interface FileTable {
  charset?: string;
  columns: number[];
  columnsUnsure?: boolean;
  rows: FileRow[];
  moreRows?: number;
}

interface ListPreview {
  names?: string[];
  table?: FileTable;
  problem?: { message: string; phrase?: Phrase };
}

interface Par {
  state: "searching" | "found" | "none";
  moves?: number;
  letters?: string;
}

type MovesEntry = [racer: number, n: number, letters: string, at?: number[]];
type RankingRow = [racer: number, place: number, moves: number, distance: number, name: string, boards?: number];

interface ServerEvents {
  welcome: { room: Snapshot; you?: number; token?: string; host?: boolean };
  room: { room: RoomInfo };
  racers: { racerCount: number; racers?: Racer[]; gone?: number[] };
  countdown: { round: number; inMs: number };
  go: { round: number; seed: string; tiles: number[]; boards?: number[][]; scramble?: number[] };
  moves: { round: number; moves: MovesEntry[] };
  places: { places: [racer: number, place: number][] };
  ranking: { racerCount: number; finished: number; entrants?: number; racing?: number; connected?: number; ranking: RankingRow[] };
  finish: { round: number; racer: number; ms: number; moves: number; place: number };
  solved: { round: number; racer: number; boards: number; ms: number; moves: number };
  hint: { round: number; n: number; hint: Hint; fromHost?: boolean };
  tally: { round: number; teams?: Team[]; boards: number };
  reaction: { reaction: Reaction; racer?: number };
  ghosts: { round: number; ghosts: Ghost[] };
  over: { round: number; results: Result[] };
  results: { round: number; results: Result[] };
  storage: { ok: boolean; message: string; phrase?: Phrase };
  pong: { t?: number };
  error: { code: string; message: string; phrase?: Phrase; final?: boolean };
}

type ServerEvent = { [T in keyof ServerEvents]: { type: T } & ServerEvents[T] }[keyof ServerEvents];

type ClientMessage = { type: string } & Record<string, unknown>;

interface Hello {
  role: "racer" | "spectator";
  name?: string;
  token?: string;
  key?: string;
  card?: string;
  hostToken?: string;
  boards?: number;
}

interface FinishedRound {
  round: number;
  seed: string;
  width: number;
  height: number;
  tiles: number[];
  limitSeconds: number;
  winBy: "time" | "moves";
  depth?: number;
  rush?: boolean;
  /** A rush's boards, as far as anyone came. */
  boards?: number[][];
  /** The boards that everyone together was to solve, and how many they did, unless none. */
  goal?: number;
  together?: number;
  startedAt: string;
  /** When an open round ended. */
  closedAt?: string;
  results: Result[];
}

interface RoundReport extends FinishedRound {
  lesson: number;
  absent: string[];
  voided?: boolean;
}

interface RoomReport {
  title?: string;
  expiresAt: string;
  lessons: Lesson[];
  standingsBy: Settings["standingsBy"];
  rounds: RoundReport[];
  standings: { racer: number; name: string; place: number; points: number; totalMs: number; bot?: boolean; team?: number; wins?: number; averageMs?: number }[];
  /** The present match, as in the header. An earlier lesson has none of these. */
  match?: Match;
  champion?: number;
  teams?: Team[];
  absent: string[];
  /** The rounds that the storage has lost. */
  missing?: number[];
}

interface Replay extends FinishedRound {
  durationMs: number;
  /** For each lesson, how many rounds came before it. Absent in the first. */
  lessonStarts?: number[];
  runs: { racer: number; letters?: string; at?: number[]; tiles?: number[] }[];
}
