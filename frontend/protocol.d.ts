// The shapes of docs/protocol.md and docs/api.md, for the type checker. Scripts use them by name.

type Phase = "lobby" | "countdown" | "racing" | "results";
type RacerState = "waiting" | "racing" | "solved" | "gaveUp" | "unfinished";

/** A text that is not yet in any language. */
interface Phrase {
  id: string;
  args?: Record<string, string | number | Phrase>;
}

/** Set by static/words/LANGUAGE/PAGE.js, which the server makes from the language's catalogue. */
declare const catalogue: { language: string; texts: Record<string, string> };

interface PlannedRound {
  width?: number;
  height?: number;
  limitSeconds?: number;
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
  standingsBy: "points" | "time";
  names: "free" | "generated" | "list";
  plan?: PlannedRound[];
  pauseSeconds?: number;
  shareReplays?: boolean;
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
}

interface RoomInfo {
  code: string;
  phase: Phase;
  round: number;
  settings: Settings;
  race?: Race;
  inMs?: number;
  elapsedMs?: number;
  leftMs?: number;
  planDone?: number;
  final?: boolean;
  voided?: number[];
  hostAway?: boolean;
  /** While this round is raced, this viewer sees no board but its own. */
  boardsHidden?: boolean;
  freeNames?: string[];
  host?: { seed?: string; planSeeds?: string[]; roster?: string[] };
  racerCount: number;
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
  gaveUp?: boolean;
  bot?: boolean;
  serverMs?: number;
  clientMs?: number;
  reconnected?: boolean;
  outage?: boolean;
  flags?: string[];
  /** In the order of `flags`. Results that the first release stored have none. */
  flagPhrases?: Phrase[];
}

interface Par {
  state: "searching" | "found" | "none";
  moves?: number;
  letters?: string;
}

type MovesEntry = [racer: number, n: number, letters: string, at?: number[]];
type RankingRow = [racer: number, place: number, moves: number, distance: number, name: string];

interface ServerEvents {
  welcome: { room: Snapshot; you?: number; token?: string; host?: boolean };
  room: { room: RoomInfo };
  racers: { racerCount: number; racers?: Racer[]; gone?: number[] };
  countdown: { round: number; inMs: number };
  go: { round: number; seed: string; tiles: number[] };
  moves: { round: number; moves: MovesEntry[] };
  places: { places: [racer: number, place: number][] };
  ranking: { racerCount: number; finished: number; ranking: RankingRow[] };
  finish: { round: number; racer: number; ms: number; moves: number; place: number };
  over: { round: number; results: Result[] };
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
  startedAt: string;
  results: Result[];
}

interface RoundReport extends FinishedRound {
  absent: string[];
  voided?: boolean;
}

interface RoomReport {
  standingsBy: "points" | "time";
  rounds: RoundReport[];
  standings: { racer: number; name: string; place: number; points: number; totalMs: number; bot?: boolean }[];
  absent: string[];
}

interface Replay extends FinishedRound {
  durationMs: number;
  runs: { racer: number; letters?: string; at?: number[] }[];
}
