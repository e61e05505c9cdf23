// How a challenge stands, in the few facts that the home page lists.

import { knownRooms, noteRoom } from "./storage.js";
import { hasRun, tookPart } from "./ui/open-rounds.js";

/**
 * @typedef {object} Standing
 * @property {boolean} open
 * @property {string} from the challenger's name
 * @property {boolean} own whether this browser's racer is the challenger
 * @property {boolean} raced whether its run is over
 * @property {number} answers the others whose runs are over, the challenger aside
 * @property {boolean} leads whether this browser's racer has the best solve, alone or not
 * @property {{name: string, ms?: number, moves: number, boards?: number}} [leader]
 * @property {Pick<Race, "width" | "height" | "rush" | "winBy">} race
 */

/** @param {Racer[]} racers @param {number} challenger @param {number} [you] */
function countAnswers(racers, challenger, you) {
  return racers.filter((racer) => tookPart(racer) && racer.id !== challenger && racer.id !== you).length;
}

/** The room's page calls it, so that home knows which answers are new, and a closed challenge is not sent again. @param {import("./net/room-state.js").RoomState} room */
export function noteAnswersSeen({ info, racers, you }) {
  if (!info?.race?.challenger || document.hidden) return;
  const answersSeen = countAnswers([...racers.values()], info.race.challenger, you);
  const known = knownRooms().find(({ code }) => code === info.code);
  if (known?.answersSeen !== answersSeen) noteRoom(info.code, { answersSeen });
  if (!info.open && known?.standing?.open !== false) noteRoom(info.code, { standing: standingOf({ ...info, racers: [...racers.values()] }, you) });
}

/** Null for a room that is no challenge, or has gone on to other rounds. @param {Snapshot} room @param {number} [you] @returns {Standing | null} */
export function standingOf({ race, open, racers = [] }, you) {
  if (!race?.challenger) return null;
  const { width, height, rush, winBy, challenger } = race;
  /** @param {Racer} a @param {Racer} b */
  const byScore = (a, b) => (b.boards ?? 0) - (a.boards ?? 0) || (winBy === "moves" ? a.moves - b.moves : 0) || (a.ms ?? 0) - (b.ms ?? 0);
  const [best] = racers.filter(({ state }) => state === "solved").sort(byScore);
  const me = racers.find(({ id }) => id === you);
  return {
    open: Boolean(open),
    from: racers.find(({ id }) => id === challenger)?.name ?? "",
    own: you === challenger,
    raced: Boolean(me && hasRun(me)),
    answers: countAnswers(racers, challenger, you),
    leads: me?.state === "solved" && byScore(me, best) === 0,
    leader: best && { name: best.name, ms: best.ms, moves: best.moves, boards: best.boards },
    race: { width, height, rush, winBy },
  };
}
