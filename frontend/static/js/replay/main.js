// The replay page: fetches a finished round, and puts its boards, chart and results up.

import { fetchPar, fetchSnapshot, request } from "../net/api.js";
import { page, shareUrl, siteUrl, soloPath } from "../page.js";
import { styleOf } from "../puzzle/scramble.js";
import { hostToken } from "../storage.js";
import { byId, el, fill, setText } from "../ui/dom.js";
import { copyLink } from "../ui/messages.js";
import { describeRules, roundIsOn } from "../ui/rounds.js";
import { resultsTable } from "../ui/tables.js";
import { MOST_BOARDS, Theatre } from "./theatre.js";

/** @param {string} path @param {string} text @param {string} [looks] */
const link = (path, text, looks = "small") => el("a", { class: `button ${looks}`, href: siteUrl(path) }, text);
/** @param {number} round */
const replayPath = (round) => `r/${page.code}/replay/${round}`;

/** @param {Replay} round @param {Snapshot} room */
async function present(round, room) {
  // A name that the host has changed since must not come back here. Nor may a flag: replays get projected.
  const names = new Map(room.racers?.map(({ id, name }) => [id, name]));
  round.results = (round.results ?? []).map((result) => ({ ...result, name: names.get(result.racer) ?? result.name, flags: [] }));
  byId("door").hidden = true;
  byId("replay").hidden = false;
  setText(byId("rules"), describeRules(round) + (room.voided?.includes(round.round) ? " · Void" : ""));
  byId("left-out").hidden = round.results.length <= MOST_BOARDS;
  setText(byId("left-out"), `These are the best ${MOST_BOARDS} of ${round.results.length} boards.`);
  fill(byId("results"), resultsTable(round.results));
  drawLinks(round, room);
  const theatre = new Theatre(round);

  const par = await fetchPar(page.code, round.round);
  if (!par?.letters) return;
  theatre.addPar(par.letters);
  fill(byId("results"), resultsTable(round.results, { par: par.moves }));
}

/** @param {Replay} round @param {Snapshot} room */
function drawLinks(round, room) {
  const finished = room.round - Number(roundIsOn(room));
  const others = [round.round - 1, round.round + 1].filter((other) => other >= 1 && other <= finished);
  fill(byId("replay-nav"), ...others.map((other) => link(replayPath(other), other < round.round ? `‹ Round ${other}` : `Round ${other} ›`, "small quiet")));
  const shared = room.settings.kind === "friends" || room.settings.shareReplays;
  fill(
    byId("links"),
    link(soloPath(round, styleOf(round.tiles, round.seed, round)), "Try this scramble"),
    shared
      ? el("button", { class: "button small", onclick: () => copyLink(shareUrl(replayPath(round.round))) }, "Copy link")
      : el("p", { class: "soft small" }, "Only you can see this, until you share replays in the console."),
  );
}

/** @param {Error} error */
function refuse({ message }) {
  fill(byId("door"), el("h1", {}, "No replay to show"), el("p", { class: "soft" }, message), link(`r/${page.code}`, "Go to the room", "primary"));
}

const recorded = request(`/${page.code}/rounds/${page.round}`, { token: hostToken(page.code) }).then((response) => response.json());
Promise.all([recorded, fetchSnapshot(page.code)]).then(([round, room]) => present(round, room), refuse);
