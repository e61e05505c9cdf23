// One's own solve in the replay's theatre, as a round with one racer.

import { rowOf } from "../home/kind.js";
import { Loop } from "../loop.js";
import { fetchSoloPar } from "../net/api.js";
import { siteUrl, soloPath } from "../page.js";
import { RUSH_SECONDS } from "../records.js";
import { beginPlaying, updatePlaying } from "../replay/playing.js";
import { initialState } from "../replay/state.js";
import { Theatre } from "../replay/theatre.js";
import { drawTransport, setUpTransport } from "../replay/transport.js";
import { byId, onClicks, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { facts, t } from "../words.js";
import { findSolve, kindQuery, practicePath } from "./solves.js";
import { dateText, kindText, remarks } from "./texts.js";

/** @import { Loop as ReplayLoop, State } from "../replay/state.js" */
/** @import { Kind, Solve } from "./solves.js" */

/** @param {string} id @param {Kind} kind whose list the way back leads to */
export function watch(id, kind) {
  const solve = findSolve(id);
  byId("play-now", HTMLAnchorElement).href = siteUrl(kindQuery(kind));
  for (const link of ["to-list", "gone-to-list"]) byId(link, HTMLAnchorElement).href = siteUrl(practicePath(kind));
  byId(solve?.letters ? "watch" : "gone").hidden = false;
  if (!solve?.letters) return;
  const round = roundOf(solve);
  const score = solve.unfinished ? t("score.unfinished") : round.rush ? t("score.boards", { count: solve.boards }) : formatTime(solve.ms ?? 0);
  setText(byId("watch-facts"), facts(kindText(solve.kind), score, t("score.moves", { count: solve.moves }), remarks(solve), dateText(solve)));
  byId("try-again", HTMLAnchorElement).href = siteUrl(soloPath(round, solve.style));
  setText(byId("try-again"), t(round.rush ? "replay.tryRush" : "replay.try"));
  byId("play-now").hidden = false;

  /** @type {State} */
  const state = { ...initialState(), round };
  beginPlaying(state, round);
  const loop = new Loop(state, updatePlaying, WatchView);
  loop.dispatch({ type: "frame" });
  if (round.rush || solve.unfinished) return;
  const { letters } = solve;
  onClicks({ "par-again": () => askForPar(loop, round, letters) });
  askForPar(loop, round, letters);
}

class WatchView {
  #theatre;
  #round;

  /** @param {ReplayLoop} loop */
  constructor(loop) {
    this.#round = /** @type {Replay} */ (loop.state.round);
    this.#theatre = new Theatre(loop, this.#round);
    setUpTransport(loop);
  }

  /** @param {State} state */
  draw(state) {
    drawTransport(state);
    this.#theatre.draw(state, this.#round);
    if (!this.#round.rush) drawParNote(state, this.#round);
  }
}

/** @param {ReplayLoop} loop @param {Replay} round @param {string} letters */
async function askForPar(loop, round, letters) {
  loop.dispatch({ type: "par", par: { state: "searching" } });
  loop.dispatch({ type: "par", par: await fetchSoloPar(round, letters).catch(() => null) });
}

/** @param {State} state @param {Replay} round */
function drawParNote({ par }, { results: [{ solved, moves }] }) {
  const extra = moves - (par?.moves ?? 0);
  const notes = { searching: "", none: t("practice.watch.none"), found: extra > 0 ? t("practice.watch.extra", { count: extra }) : t("practice.watch.perfect") };
  byId("par-again").hidden = !solved || par !== null;
  setText(byId("par-note"), !solved ? t("practice.watch.unfinished") : par ? notes[par.state] : t("practice.watch.noAnswer"));
}

/** @param {Solve} solve @returns {Replay} */
function roundOf({ kind, seed = "", style = "uniform", letters, gaps = [], ms = 0, moves = 0, boards, unfinished }) {
  const row = rowOf(/** @type {import("../home/state.js").Game} */ ({ ...kind, seed, style }));
  let sum = 0;
  const at = gaps.map((gap) => (sum += gap));
  const solved = !unfinished && (!kind.rush || Boolean(boards));
  return {
    ...kind,
    round: 1,
    seed,
    tiles: row[0],
    boards: kind.rush ? row : undefined,
    limitSeconds: kind.rush ? RUSH_SECONDS : 0,
    winBy: "time",
    startedAt: "",
    durationMs: sum,
    results: [{ racer: 1, name: t("practice.watch.you"), place: 0, solved, ms, moves, boards: kind.rush ? boards : undefined }],
    runs: [{ racer: 1, letters, at }],
  };
}
