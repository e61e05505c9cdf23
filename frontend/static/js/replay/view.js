// The replay on the screen: its boards, chart and results, or why there are none.

import { page, shareUrl, siteUrl, soloPath } from "../page.js";
import { styleOf } from "../puzzle/scramble.js";
import { byId, el, fill, refill, setText } from "../ui/dom.js";
import { copyLink } from "../ui/messages.js";
import { describeRules, roundIsOn } from "../ui/rounds.js";
import { resultsTable } from "../ui/tables.js";
import { facts, t } from "../words.js";
import { MOST_BOARDS } from "./state.js";
import { Theatre } from "./theatre.js";
import { drawTransport, setUpTransport } from "./transport.js";

/** @import { Loop, State } from "./state.js" */

export class ReplayView {
  #loop;
  /** @type {Theatre | null} */
  #theatre = null;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#loop = loop;
  }

  /** @param {State} state */
  draw(state) {
    const { loaded, refusal, par } = state;
    if (refusal) drawRefusal(refusal);
    if (!loaded) return;
    if (!this.#theatre) {
      drawRound(loaded.round, loaded.room);
      drawLinks(loaded.round, loaded.room);
      setUpTransport(this.#loop);
      this.#theatre = new Theatre(this.#loop, loaded.round);
    }
    refill(byId("results"), par?.moves, () => [resultsTable(loaded.round.results, { par: par?.moves })]);
    drawTransport(state);
    this.#theatre.draw(state);
  }
}

/** @param {number} round */
function replayPath(round) {
  return `r/${page.code}/replay/${round}`;
}

/** @param {Replay} round @param {Snapshot} room */
function drawRound(round, room) {
  byId("door").hidden = true;
  byId("replay").hidden = false;
  setText(byId("rules"), facts(describeRules(round), room.voided?.includes(round.round) && t("replay.void")));
  byId("left-out").hidden = round.results.length <= MOST_BOARDS;
  setText(byId("left-out"), t("replay.leftOut", { shown: MOST_BOARDS, count: round.results.length }));
}

/** @param {Replay} round @param {Snapshot} room */
function drawLinks(round, room) {
  const finished = room.round - Number(roundIsOn(room));
  const others = [round.round - 1, round.round + 1].filter((other) => other >= 1 && other <= finished);
  const links = others.map((other) =>
    el("a", { class: "button small quiet", href: siteUrl(replayPath(other)) }, t(other < round.round ? "replay.previous" : "replay.next", { round: other })),
  );
  fill(byId("replay-nav"), ...links);
  const shared = room.settings.kind === "friends" || room.settings.shareReplays;
  fill(
    byId("links"),
    el("a", { class: "button small", href: siteUrl(soloPath(round, styleOf(round.tiles, round.seed, round))) }, t("replay.try")),
    shared
      ? el("button", { class: "button small", onclick: () => copyLink(shareUrl(replayPath(round.round))) }, t("link.copy"))
      : el("p", { class: "soft small" }, t("replay.private")),
  );
}

/** @param {string} text */
function drawRefusal(text) {
  refill(byId("door"), text, () => [
    el("h1", {}, t("replay.none")),
    el("p", { class: "soft" }, text),
    el("a", { class: "button primary", href: siteUrl(`r/${page.code}`) }, t("replay.goToRoom")),
  ]);
}
