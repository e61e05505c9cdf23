// The replay on the screen: its boards, chart and results, or why there are none.

import { page, shareUrl, siteUrl, soloPath } from "../page.js";
import { styleOf } from "../puzzle/scramble.js";
import { hostToken } from "../storage.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { togetherText } from "../ui/leaders.js";
import { copyLink } from "../ui/messages.js";
import { roomName } from "../ui/room-name.js";
import { describeRules, nobodySolved, numbered } from "../ui/rounds.js";
import { resultsTable } from "../ui/tables.js";
import { facts, formatMoment, t } from "../words.js";
import { backToOwnTab } from "./beside-room.js";
import { isPlain, isShared, lessonOfRound, MOST_BOARDS, rankedResults, roundIsVoided } from "./state.js";
import { Theatre } from "./theatre.js";
import { drawTransport, setUpTransport } from "./transport.js";

const PREVIOUS = { round: "replay.previous", homework: "replay.previousHomework" };
const NEXT = { round: "replay.next", homework: "replay.nextHomework" };

/** @import { Loop, State } from "./state.js" */

export class ReplayView {
  #loop;
  /** @type {Theatre | null} */
  #theatre = null;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#loop = loop;
    const details = byId("details", HTMLInputElement);
    details.checked = loop.state.details;
    details.addEventListener("change", () => loop.dispatch({ type: "details", details: details.checked }));
  }

  /** @param {State} state */
  draw(state) {
    const { room, round, refusal } = state;
    if (refusal) drawRefusal(refusal, room);
    if (room) drawNav(room, round);
    byId("door").hidden = Boolean(round) && !refusal;
    byId("replay").hidden = !round || Boolean(refusal);
    if (!room || !round || refusal) return;
    if (!this.#theatre) {
      setUpTransport(this.#loop);
      this.#theatre = new Theatre(this.#loop, round);
    }
    drawTitles(room, round);
    const voided = roundIsVoided(state);
    setText(byId("rules"), facts(describeRules({ ...round, headStarts: round.results.some(({ headStart }) => headStart) }), voided && t("replay.void")));
    byId("left-out").hidden = round.results.length <= MOST_BOARDS;
    setText(byId("left-out"), t("replay.leftOut", { shown: MOST_BOARDS, count: round.results.length }));
    drawOpenNote(round);
    drawResults(state, room, round);
    drawLinks(round, isShared(room));
    drawTransport(state);
    this.#theatre.draw(state, round);
  }
}

/** @param {State} state @param {RoomInfo} room @param {Replay} round */
function drawResults(state, room, round) {
  const { par } = state;
  const classroom = room.settings.kind === "classroom";
  const options = { par: par?.moves, parComing: par?.state === "searching", voided: roundIsVoided(state), plain: isPlain(state) };
  refill(byId("results"), [state.loads, options], () => {
    const results = rankedResults(state, round);
    const together = classroom ? togetherText(round.results) : "";
    setText(byId("results-title"), t(options.plain ? "standings.leaders" : "results.title"));
    setText(byId("together"), together);
    byId("together").hidden = !together;
    byId("details-switch").hidden = !classroom;
    return [results.length > 0 ? resultsTable(results, { ...options, others: round.results }) : el("p", { class: "soft" }, nobodySolved(numberingOf(room, round)))];
  });
}

/** Boards that move side by side would pass for a race that took place. @param {Replay} round */
function drawOpenNote({ startedAt, closedAt }) {
  byId("open-note").hidden = !closedAt;
  if (closedAt) refill(byId("open-note"), closedAt, () => [t("replay.open", { from: formatMoment(startedAt), until: formatMoment(closedAt) })]);
}

/** @param {number} round */
function replayPath(round) {
  return `r/${page.code}/replay/${round}`;
}

/** A teacher's way back is to the console. @param {RoomInfo | null} room @param {boolean} primary */
function roomLink(room, primary) {
  const teaching = room?.settings.kind === "classroom" && hostToken(page.code);
  return el("a", { class: primary ? "button primary" : "button small", href: siteUrl(teaching ? `r/${page.code}/host` : `r/${page.code}`), onclick: backToOwnTab }, t(teaching ? "replay.goToConsole" : "page.backToRoom"));
}

/** @param {RoomInfo} room @param {Replay} round */
function drawTitles(room, round) {
  const { settings } = room;
  const { lesson } = lessonOfRound(room, round);
  const numbering = numberingOf(room, round);
  setText(byId("heading"), numbered({ round: "replay.heading", homework: "replay.homeworkHeading" }, numbering));
  setText(byId("room-title"), roomName({ settings, lesson }, (room.lesson ?? 1) > 1));
  const title = numbered({ round: "replay.titled", homework: "replay.homeworkTitled" }, numbering, page.round, { title: settings.title || page.code });
  if (title !== document.title) document.title = title;
}

/** @param {RoomInfo} room @param {Replay | null} round */
function numberingOf(room, round) {
  return { round: page.round, roundsBefore: lessonOfRound(room, round).roundsBefore, homeworkRounds: room.homeworkRounds };
}

/** It leads to the rounds of the same lesson. @param {RoomInfo} room @param {Replay | null} round */
function drawNav(room, round) {
  const { roundsBefore, last } = lessonOfRound(room, round);
  const others = [page.round - 1, page.round + 1].filter((other) => other > roundsBefore && other <= last);
  refill(byId("way-back"), room.settings.kind, () => [roomLink(room, false)]);
  refill(byId("other-rounds"), [others, roundsBefore], () =>
    others.map((other) => el("a", { class: "button small quiet", href: siteUrl(replayPath(other)) }, numbered(other < page.round ? PREVIOUS : NEXT, numberingOf(room, round), other))),
  );
}

/** @param {Replay} round @param {boolean} shared */
function drawLinks(round, shared) {
  refill(byId("links"), shared, () => [
    round.seed !== "" && el("a", { class: "button small", href: siteUrl(soloPath(round, styleOf(round.tiles, round.seed, round))) }, t(round.rush ? "replay.tryRush" : "replay.try")),
    shared
      ? el("button", { class: "button small", onclick: () => copyLink(shareUrl(replayPath(round.round))) }, t("link.copy"))
      : el("p", { class: "soft small" }, t("replay.private")),
  ]);
}

/** @param {string} text @param {RoomInfo | null} room */
function drawRefusal(text, room) {
  refill(byId("door"), text, () => [el("h1", {}, t("replay.none")), el("p", { class: "soft" }, text), roomLink(room, true)]);
}
