// Playing alone. The clock starts with the first move.

import { board, deal, showVerdict } from "../board/stage.js";
import { shareUrl, siteUrl, soloPath } from "../page.js";
import { isSolved, parseSize } from "../puzzle/rules.js";
import { isSeed, scramble } from "../puzzle/scramble.js";
import { browserStore, randomText } from "../storage.js";
import { confetti } from "../ui/confetti.js";
import { byId, el, fill, oncePerFrame, setText } from "../ui/dom.js";
import { sizeFields, sizeFrom } from "../ui/fields.js";
import { formatSize, formatTime, formatTps, plural } from "../ui/format.js";
import { ask, copyLink, toast } from "../ui/messages.js";
import { ao5, withAttempt } from "./records.js";

/** @typedef {import("../puzzle/rules.js").Size} Size */

/** Only a random scramble, seen for the first time, `counts` for the records. */
let game = { width: 4, height: 4, seed: "", style: "uniform", counts: true };
let attempt = { moves: 0, startedAt: 0, ms: 0, running: false };

export function soloSize() {
  return { width: game.width, height: game.height };
}

export function setUpSolo() {
  board.addEventListener("move", (event) => onMove(/** @type {CustomEvent<string>} */ (event).detail));
  byId("new-scramble").addEventListener("click", () => newScramble(soloSize()));
  byId("same-scramble").addEventListener("click", () => begin({ ...game, counts: game.counts && attempt.moves === 0 }));
  byId("board-link").addEventListener("click", () => copyLink(shareUrl(soloPath(game, game.style))));
  byId("smaller").addEventListener("click", () => resizeBy(-1));
  byId("bigger").addEventListener("click", () => resizeBy(+1));
  byId("size").addEventListener("click", async () => {
    const form = await ask({ title: "Board size", action: "Play" }, el("div", { class: "fields" }, ...sizeFields(game)));
    if (form) newScramble(sizeFrom(form));
  });
  beginFromLink(new URLSearchParams(location.search));
}

/** @param {URLSearchParams} link */
function beginFromLink(link) {
  const remembered = parseSize(browserStore.get("size", "")) ?? soloSize();
  const size = link.has("size") ? parseSize(link.get("size") ?? "") : link.has("seed") ? soloSize() : remembered;
  const [seed, style] = [link.get("seed"), link.get("style") ?? "uniform"];
  if (!size) toast("That link's size is not 2×2 to 10×10, so here is a new board.");
  else if (seed !== null && !isSeed(seed)) toast("That link's seed is not 1 to 64 characters, so here is a new board.");
  else if (style !== "uniform" && style !== "swaps") toast("That link's style is unknown, so here is a new board.");
  else if (seed !== null) return begin({ ...size, seed, style, counts: false });
  newScramble(size ?? remembered);
}

/** @param {number} step */
function resizeBy(step) {
  const [width, height] = [game.width, game.height].map((side) => Math.min(10, Math.max(2, side + step)));
  if (width !== game.width || height !== game.height) newScramble({ width, height });
}

/** @param {Size} size */
function newScramble(size) {
  browserStore.set("size", formatSize(size));
  if (location.search) history.replaceState(null, "", siteUrl(""));
  begin({ ...size, seed: randomText(12), style: "uniform", counts: true });
}

/** @param {typeof game} next */
function begin(next) {
  if (attempt.running) record(null);
  game = next;
  attempt = { moves: 0, startedAt: 0, ms: 0, running: false };
  deal(game, scramble(game.seed, game, game.style));
  setText(byId("size"), formatSize(game));
  drawGauges();
  drawRecords();
}

/** @param {string} letters */
function onMove(letters) {
  if (attempt.moves === 0) attempt = { ...attempt, startedAt: performance.now(), running: true };
  attempt.moves += letters.length;
  attempt.ms = Math.floor(performance.now() - attempt.startedAt);
  if (isSolved(board.tiles)) finish();
  drawGauges();
}

function finish() {
  attempt.running = false;
  const { ms, moves } = attempt;
  const best = game.counts && ms < (records().bestMs ?? 0);
  record({ ms, moves });
  drawRecords();
  confetti();
  showVerdict({
    title: "You Win!",
    lines: [`${formatTime(ms)} · ${plural(moves, "move")}`, ...(best ? ["A new personal best!"] : [])],
    action: { text: "Play again", run: () => newScramble(soloSize()) },
  });
}

/** @returns {import("./records.js").Records} */
function records() {
  return browserStore.get(`records.${formatSize(game)}`, { recent: [] });
}

/** @param {{ms: number, moves: number} | null} solve */
function record(solve) {
  if (game.counts) browserStore.set(`records.${formatSize(game)}`, withAttempt(records(), solve));
}

const drawGaugesSoon = oncePerFrame(drawGauges);

function drawGauges() {
  const { moves, running, startedAt } = attempt;
  const ms = running ? performance.now() - startedAt : attempt.ms;
  setText(byId("time"), formatTime(ms, moves > 0 && !running ? 2 : 1));
  setText(byId("moves"), moves);
  setText(byId("tps"), running && ms < 1000 ? "–" : formatTps(moves, ms));
  if (running) drawGaugesSoon();
}

function drawRecords() {
  const { recent, bestMs, bestMoves, bestAo5 } = records();
  const line = byId("records");
  if (!game.counts) return fill(line, "A known scramble: it does not count for your records.");
  if (bestMs === undefined) return fill(line, "Put the tiles in order. The clock starts when you do.");
  /** @param {number} [ms] */
  const time = (ms) => el("b", {}, ms === undefined ? "–" : Number.isFinite(ms) ? formatTime(ms) : "unfinished");
  const average = el("abbr", { title: "The average of your last five, without the best and the worst" }, "ao5");
  const parts = ["Best ", time(bestMs), " · fewest moves ", el("b", {}, bestMoves), " · ", average, " ", time(ao5(recent))];
  fill(line, ...parts, ...(bestAo5 === undefined ? [] : [" (best ", time(bestAo5), ")"]));
}
