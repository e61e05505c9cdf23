// The standings, or one round's results, with all that the host should know about them.

import { page, shareUrl, siteUrl } from "../page.js";
import { el } from "../ui/dom.js";
import { ask, copyLink } from "../ui/messages.js";
import { describeRules } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { resultsTable, standingsTable } from "../ui/tables.js";
import { POINTS_RULE } from "./plan.js";
import { command, room } from "./session.js";

/** @param {RoomReport} report */
export function overallSheet({ standings, standingsBy, rounds, absent }) {
  const racers = standings.map(({ racer, place, ...scores }) => ({ id: racer, standing: place, ...scores }));
  const counted = rounds.some(({ voided }) => !voided);
  return [
    counted ? standingsTable(racers, { standingsBy }) : el("p", { class: "notice" }, "No round counts yet."),
    el("p", { class: "soft small" }, POINTS_RULE, standingsBy === "points" && " In the total time, a missed or unfinished round counts as its limit."),
    absentees("Never joined", absent),
  ];
}

/** @param {RoundReport} round @param {number} [par] */
export function roundSheet(round, par) {
  const path = `r/${page.code}/replay/${round.round}`;
  const tools = el(
    "div",
    { class: "row wrap" },
    el("p", { class: "grow round-rules soft small" }, `${describeRules(round)} · Seed `, el("bdi", {}, round.seed)),
    el("a", { class: "button small", href: siteUrl(path), target: "_blank" }, "Replay"),
    el("button", { class: "button small", onclick: () => shareReplay(path) }, "Share replay"),
    !round.voided && el("button", { class: "button small danger", onclick: () => voidRound(round.round) }, "Void round"),
  );
  return [
    tools,
    round.voided && el("p", { class: "notice" }, "This round is void: it does not count in the standings."),
    resultsTable(round.results, { par }),
    absentees("Absent", round.absent),
    flags(round.results),
  ];
}

/** @param {Result[]} results */
function flags(results) {
  const items = results.flatMap(({ name, flags }) => (flags?.length ? [el("li", {}, el("b", {}, `⚑ ${isolate(name)}: `), flags.join(" "))] : []));
  if (items.length === 0) return null;
  return el("div", { class: "flags" }, el("h3", {}, "Worth a second look"), el("ul", { class: "plain-list" }, ...items), el("p", { class: "soft" }, "A flag is no proof, and changes no place or points."));
}

/** @param {string} label @param {string[]} names */
function absentees(label, names) {
  return names.length > 0 && el("p", { class: "small" }, el("b", {}, `${label}: `), names.map(isolate).join(", "));
}

/** @param {number} round */
async function voidRound(round) {
  const words = "It stays in the results, marked void, and no longer counts in the standings. This cannot be undone.";
  if (await ask({ title: `Void round ${round}?`, action: "Void it", danger: true }, el("p", { class: "soft" }, words))) command({ type: "void", round });
}

/** @param {string} path */
async function shareReplay(path) {
  const settings = room.info?.settings;
  if (settings?.kind === "classroom" && !settings.shareReplays) {
    const words = "Anyone with a link can then watch every round of this room, with the pupils' names. You can turn it off again.";
    if (!(await ask({ title: "Share this room's replays?", action: "Share and copy the link" }, el("p", { class: "soft" }, words)))) return;
    if (!command({ type: "settings", settings: { shareReplays: true } })) return;
  }
  await copyLink(shareUrl(path));
}
