// The card at the top: where the competition stands, and the one thing to do next.

import { page, siteUrl } from "../page.js";
import { tabStore } from "../storage.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { formatClock, plural } from "../ui/format.js";
import { ask } from "../ui/messages.js";
import { describeRules, nextRules, roundIsOn, roundName } from "../ui/rounds.js";
import { nameAll } from "../ui/scores.js";
import { download } from "./download.js";
import { planWithSeeds } from "./plan.js";
import { changeSettings, command, racerNoun, room } from "./session.js";

/** @typedef {{text: string, run?: () => unknown, href?: string, primary?: boolean, disabled?: boolean}} Action */
/** @typedef {{step: string, title: string, words: string, actions: (Action | false)[]}} Step */

/** A button that appears under a finger or a double click must not be pressed by it. */
const DOUBLE_CLICK_MS = 500;
let lastClick = { text: "", at: -Infinity };

export function noteWallOpened() {
  tabStore.set(`wall.${page.code}`, true);
}

/** @param {RoomInfo} info */
export function drawNext(info) {
  const { step, title, words, actions } = { lobby, countdown, racing, results }[info.phase](info);
  setText(byId("next-step"), step);
  setText(byId("next-title"), title);
  setText(byId("next-words"), words);
  const area = byId("next-actions");
  const hadFocus = area.contains(document.activeElement);
  refill(area, [actions, info.round], () => actions.map((action) => action && control(action)));
  if (hadFocus && !area.contains(document.activeElement)) area.querySelector("button")?.focus({ preventScroll: true });
  drawPlanTiles(info);
}

/** @param {Action} action */
function control({ text, run, href, primary, disabled }) {
  const looks = primary ? "button big primary" : "button big";
  if (href) return el("a", { class: looks, href, target: "_blank" }, text);
  /** @param {MouseEvent} event */
  const onclick = ({ detail, timeStamp }) => {
    const stray = detail > 1 && text !== lastClick.text && timeStamp - lastClick.at < DOUBLE_CLICK_MS;
    lastClick = { text, at: timeStamp };
    if (!stray) run?.();
  };
  return el("button", { class: looks, disabled, onclick }, text);
}

/** @param {RoomInfo} info */
function drawPlanTiles(info) {
  const { settings, planDone = 0 } = info;
  const states = (settings.plan ?? []).map((_, i) => (i < planDone ? "played" : i === planDone && roundIsOn(info) ? "on now" : "to come"));
  byId("plan-tiles").hidden = states.length < 2 || states.length > 10;
  refill(byId("plan-tiles"), states, () =>
    states.map((state) => el("li", { "data-state": state }, el("span", { class: "unseen" }, `A round ${state}`))),
  );
}

/** @param {RoomInfo} info @returns {Action} */
function startAction({ round }) {
  const disabled = ![...room.racers.values()].some((racer) => racer.connected);
  return { text: `Start round ${round + 1}`, run: () => command({ type: "start", round: round + 1 }), primary: true, disabled };
}

/** @param {RoomInfo} info @returns {Step} */
function lobby(info) {
  const noun = racerNoun();
  const start = startAction(info);
  const wall = { text: "Open the wall", href: siteUrl(`r/${page.code}/watch`) };
  const wallOpen = tabStore.get(`wall.${page.code}`, false);
  const step = `Next: ${roundName(info, info.round + 1)}`;
  if (room.racerCount > 0) {
    const here = [...room.racers.values()].filter((racer) => racer.connected).length;
    const title = `${plural(here, noun)} ${here === 1 ? "is" : "are"} here`;
    return { step, title, words: `${describeRules(nextRules(info))}. Start when everyone is in.`, actions: [start, !wallOpen && wall] };
  }
  if (wallOpen) return { step, title: `Waiting for ${noun}s to join`, words: "They type the code on the wall, or scan its QR code. They need no account.", actions: [start] };
  const words = `The wall shows ${noun}s how to join, and then the race. It opens in a new tab. Keep this one to yourself.`;
  return { step: "Your room is ready", title: "Put the wall on the projector", words, actions: [{ ...wall, primary: true }] };
}

/** @param {RoomInfo} info @returns {Step} */
function countdown(info) {
  return {
    step: roundName(info),
    title: `Starting in ${Math.max(1, Math.ceil(room.inMs() / 1000))}…`,
    words: info.race ? describeRules(info.race) : "",
    actions: [{ text: "Call it off", run: () => command({ type: "end" }) }],
  };
}

/** @param {RoomInfo} info @returns {Step} */
function racing(info) {
  const late = latecomers().length;
  const entrants = [...room.racers.values()].filter((racer) => racer.state !== "waiting").length;
  const admitAll = () => latecomers().forEach(({ id }) => command({ type: "admit", racer: id }));
  return {
    step: roundName(info),
    title: `${formatClock(room.leftMs())} left`,
    words: `${room.finished} of ${entrants} solved. The round ends by itself when all are done or time is up.`,
    actions: [
      { text: "Add a minute", run: () => command({ type: "addTime", seconds: 60 }) },
      { text: "End round", run: () => endRound(info.round) },
      late > 0 && { text: `Let ${plural(late, "latecomer")} in`, run: admitAll, primary: true },
    ],
  };
}

function latecomers() {
  return [...room.racers.values()].filter((racer) => racer.state === "waiting" && racer.connected && !racer.bot);
}

/** @param {number} round */
async function endRound(round) {
  const form = await ask(
    { title: `End round ${round} now?`, action: "End it", cancel: "Keep going", danger: true },
    el("p", { class: "soft" }, "Those who have not finished are ranked by how near they came."),
    checkbox("void", false, "Void it too", "The round does not count, and can be played again."),
  );
  // The next round may have begun while the question was open.
  if (form?.has("void")) command({ type: "void", round });
  else if (form && room.info?.round === round && room.info.phase === "racing") command({ type: "end" });
}

/** @param {RoomInfo} info @returns {Step} */
function results(info) {
  if (info.final) return final();
  const winners = room.results.filter((result) => result.solved && result.place === 1).map((result) => room.racers.get(result.racer) ?? result);
  const outcome = winners.length > 0 ? `${nameAll(winners)} won round ${info.round}` : `Nobody solved round ${info.round}`;
  const next = `${roundName(info, info.round + 1)}${info.inMs ? ` starts by itself in ${formatClock(room.inMs())}` : " is next"}`;
  return {
    step: "Between rounds",
    title: info.voided?.includes(info.round) ? `Round ${info.round} does not count` : outcome,
    words: `${next}: ${describeRules(nextRules(info))}.`,
    actions: [startAction(info), Boolean(info.inMs) && { text: "Wait for me", run: () => changeSettings({ pauseSeconds: 0 }) }],
  };
}

/** @returns {Step} */
function final() {
  const champions = room.standings().filter((racer) => racer.standing === 1);
  return {
    step: "All rounds are played",
    title: champions.length > 0 ? `${nameAll(champions)} ${champions.length === 1 ? "is the champion" : "are the champions"}` : "That was the last round",
    words: "The spreadsheet has the standings and every round.",
    actions: [{ text: "Download the spreadsheet", run: () => download("xlsx"), primary: true }, { text: "Add a round", run: addRound }],
  };
}

function addRound() {
  if (!room.info) return;
  const plan = planWithSeeds(room.info);
  changeSettings({ plan: [...plan, { ...plan.at(-1), seed: "" }], pauseSeconds: 0 });
}
