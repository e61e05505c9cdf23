// The racer's own side of the page: practice, the countdown, the gauges and the verdict.

import { board, deal, showVerdict } from "../board/stage.js";
import { isSolved } from "../puzzle/rules.js";
import { scramble } from "../puzzle/scramble.js";
import { randomText } from "../storage.js";
import { confetti } from "../ui/confetti.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { formatTime, ordinal, plural } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { howToWin, nextRules } from "../ui/rounds.js";
import { run, runMs } from "./racing.js";
import { isConnected, room } from "./session.js";

/** What the board was last dealt for. It is dealt again when that changes. */
let dealtFor = "";
let cheeredRound = 0;

export function isCountingDown() {
  return room.info?.phase === "countdown" && room.me?.state === "racing";
}

export function isPractising() {
  return !run && !isCountingDown();
}

export function newPractice() {
  if (!room.info) return;
  const rules = nextRules(room.info);
  deal(rules, scramble(randomText(12), rules));
}

/** Runs with the events, not in the next frame: the board must never lag behind what its moves count for. */
export function prepareBoard() {
  const { info } = room;
  if (!info) return;
  const { width, height, classic } = nextRules(info);
  const purpose = run ? `race ${info.round}` : isCountingDown() ? "countdown" : `practice ${width} ${height} ${classic}`;
  if (purpose === dealtFor) return;
  dealtFor = purpose;
  if (isPractising()) return newPractice();
  if (!run && info.race) deal(info.race);
  if (info.phase === "results") return;
  if (run) announce("Go!");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  board.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {RoomInfo} info */
export function drawOwnBoard(info) {
  const practice = isPractising();
  byId("practice-title").hidden = byId("new-scramble").hidden = !practice;
  byId("race-gauges").hidden = practice;
  byId("give-up").hidden = practice || room.me?.state !== "racing";
  byId("give-up", HTMLButtonElement).disabled = !run;
  const place = ownPlace(info);
  setText(byId("moves"), run?.moves ?? 0);
  setText(byId("place"), run && place && isConnected() ? ordinal(place) : "–");
  const verdict = practice ? practiceVerdict() : raceVerdict(info, place);
  showVerdict(verdict);
  const onPodium = info.final && (room.me?.standing ?? Infinity) <= 3;
  if (run && (verdict?.title === "You Win!" || onPodium) && cheeredRound !== info.round) {
    cheeredRound = info.round;
    confetti();
  }
}

/** @param {RoomInfo} info */
export function drawOwnClocks(info) {
  const count = isCountingDown() ? Math.max(1, Math.ceil(room.inMs() / 1000)) : 0;
  refill(byId("countdown"), count, () => {
    if (!count || !info.race) return [];
    announce(String(count));
    const number = el("div", { class: "tile-word" }, el("span", {}, count));
    number.style.setProperty("--colour", `var(--fringe-${2 - ((count - 1) % 3)})`);
    return [number, el("p", {}, howToWin(info.race))];
  });
  setText(byId("time"), ownTime());
}

function ownTime() {
  const { me } = room;
  if (!run || !me) return "0.0";
  if (me.state === "solved") return formatTime(me.ms ?? 0);
  if (me.state !== "racing") return "–";
  return isSolved(board.tiles) ? formatTime(run.lastAt) : formatTime(runMs(), 1);
}

/** @param {RoomInfo} info */
function ownPlace(info) {
  const final = info.phase === "results" && room.results.find((result) => result.racer === room.you);
  return final ? final.place : (room.order().find(({ racer }) => racer.id === room.you)?.place ?? 0);
}

function practiceVerdict() {
  return isSolved(board.tiles) ? { title: "You Win!", lines: ["That was practice."], action: { text: "Another", run: newPractice } } : null;
}

/** @param {RoomInfo} info @param {number} place @returns {import("../board/stage.js").Verdict | null} */
function raceVerdict(info, place) {
  const { me } = room;
  if (!run || !me) return null;
  if (me.state === "racing") return isSolved(board.tiles) ? { title: "Solved!", lines: ["Sending your moves…"] } : null;
  if (me.state === "gaveUp") return { title: "You gave up", lines: ["There is always the next round."] };
  if (me.state !== "solved") return { title: "Round over", lines: [`You were ${plural(me.distance ?? 0, "step")} from solving it.`] };
  const score = `${formatTime(me.ms ?? 0)} · ${plural(me.moves, "move")}`;
  if (info.phase === "racing" && info.race?.winBy === "moves") return { title: "Solved!", lines: [score, `${ordinal(place)} so far`] };
  return { title: place === 1 ? "You Win!" : `${ordinal(place)} place`, lines: [score] };
}
