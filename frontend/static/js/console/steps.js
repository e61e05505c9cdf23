// What the host is told and offered in each phase.

import { page, siteUrl } from "../page.js";
import { el } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { formatClock } from "../ui/format.js";
import { endsByItself, formatOf, hasEnded } from "../ui/match-formats.js";
import { matchPointText } from "../ui/match-scores.js";
import { ask } from "../ui/messages.js";
import { openRoundName } from "../ui/open-rounds.js";
import { aboutRound, describeRules, duringRound, finishClockText, isVoided, nextRoundName, nextRules, planStates, roundName, roundNumber, voidedTitle } from "../ui/rounds.js";
import { aboutWinners, hasSolved } from "../ui/scores.js";
import { closingText, endingText } from "../ui/waiting.js";
import { facts, sentences, t } from "../words.js";
import { download } from "./download.js";
import { askToCloseFirst, howItWent, whileOpen } from "./homework-steps.js";
import { anotherDay, askForLesson, isAnotherDay } from "./lesson.js";
import { ending, fieldProblem, leadText, matchNews, matchStage, missingDuellists, startText } from "./match-words.js";
import { chooseFormat } from "./match.js";
import { planSettings, planWithSeeds } from "./plan.js";
import { changeSettings, command } from "./session.js";
import { rushText } from "./totals.js";
import { waitedFor } from "./waited-for.js";

/** @import { Loop, State } from "./state.js" */
/** @typedef {{text: string, run?: () => unknown, action?: import("./state.js").Action, href?: string, primary?: boolean, disabled?: boolean}} Offer */
/** @typedef {{step: string, title: string, words: string, message?: string, warning?: string, offers: (Offer | false)[]}} Step */

const LOBBY = {
  friends: { here: "console.next.racersHere", waiting: "console.next.waitingForRacers", wall: "console.next.wallForRacers" },
  classroom: { here: "console.next.pupilsHere", waiting: "console.next.waitingForPupils", wall: "console.next.wallForPupils" },
};
const WON = { single: "console.won.single", pair: "console.won.pair", crowd: "console.won.crowd" };
const CHAMPIONS = { single: "console.champions.single", pair: "console.champions.pair", crowd: "console.champions.crowd" };
const IS_NEXT = { planned: "console.next.isNextOf", open: "console.next.isNext" };
const FOLLOWS_ON = { planned: "console.next.followsOnOf", open: "console.next.followsOn" };

/** @param {Loop} loop @param {RoomInfo} info @returns {Step} */
export function nextStep(loop, info) {
  const { state } = loop;
  if (info.open) return whileOpen(state, info, info.open, offerOnward(loop, info));
  return anotherDay(state, info) ?? { lobby, countdown, racing, results }[info.phase](state, info);
}

/** What a host who wants to go on from an open round would start. @param {Loop} loop @param {RoomInfo} info @returns {Offer} */
function offerOnward(loop, info) {
  if (isAnotherDay(loop.state, info)) return { text: t("console.lesson.start"), run: () => askForLesson(loop) };
  return { ...offerStart(loop.state, info), run: () => askToCloseFirst(loop, "start"), primary: false };
}

/** @param {State} state @param {RoomInfo} info @returns {Offer} */
function offerStart(state, info) {
  const round = info.round + 1;
  const disabled = (state.room.connected === 0 && !info.settings.openSeconds) || Boolean(fieldProblem(state.room, info));
  return { text: startText(info) || t("console.next.start", { round: roundNumber(info, round) }), run: () => command(state, { type: "start", round }), primary: true, disabled };
}

/** @param {State} state @param {RoomInfo} info @returns {Step} */
function lobby(state, info) {
  const { room, wallOpened } = state;
  const ids = LOBBY[info.settings.kind];
  const start = offerStart(state, info);
  const wall = { text: t("console.next.openWall"), href: siteUrl(`r/${page.code}/watch`) };
  const step = matchStage(info) || nextRoundName(info);
  const format = info.settings.kind === "friends" && !info.match && { text: t("console.match.choose"), run: () => chooseFormat(state) };
  if (room.racerCount > 0) {
    const count = room.connected;
    const words = sentences(t("console.next.startWhenIn", { rules: describeRules(nextRules(info)) }), t("console.next.learn"));
    return { step, title: t(count > 0 ? ids.here : ids.waiting, { count }), words, warning: fieldProblem(room, info), offers: [start, !wallOpened && wall, format] };
  }
  if (wallOpened) return { step, title: t(ids.waiting), words: sentences(t("console.next.howTheyJoin"), t("console.next.learn")), offers: [start, format] };
  return { step: t(info.round > 0 ? "console.lesson.ready" : "console.next.ready", { lesson: info.lesson }), title: t("console.next.projector"), words: t(ids.wall), offers: [{ ...wall, primary: true }, format] };
}

/** @param {State} state @param {RoomInfo} info @returns {Step} */
function countdown(state, info) {
  return {
    step: matchStage(info) || roundName(info),
    title: t("console.next.startingIn", { seconds: Math.max(1, Math.ceil(state.room.inMs() / 1000)) }),
    words: info.race ? describeRules(info.race) : "",
    offers: [{ text: t("round.callOff"), run: () => command(state, { type: "end" }) }],
  };
}

/** @param {State} state @param {RoomInfo} info @returns {Step} */
function racing(state, info) {
  const { room } = state;
  const late = room.latecomers().length;
  const admitAll = () => room.latecomers().forEach(({ id }) => command(state, { type: "admit", racer: id }));
  const rush = info.race?.rush;
  const waited = rush ? null : waitedFor(room);
  const ends = waited ? t("console.waiting.text", { names: waited.names }) : t(rush ? "console.next.rushEnds" : info.duels ? "console.knockout.ends" : "console.next.endsByItself");
  const duellists = info.duels?.flat();
  const count = duellists?.filter((id) => room.racers.get(id)?.state === "solved").length ?? room.finished;
  const solved = rush ? rushText([...room.racers.values()], room.entrants) : t("console.next.solved", { count, total: duellists?.length ?? room.entrants });
  return {
    step: matchStage(info) || roundName(info),
    title: t("round.timeLeft", { time: formatClock(room.leftMs()) }),
    words: sentences(solved, finishClockText(info), info.closing ? closingText(room, info.closing) : ends),
    offers: [
      // A shortened clock would not show the minute.
      !info.closing && { text: t("console.next.addMinute"), run: () => command(state, { type: "addTime", seconds: 60 }) },
      { text: t("round.end.button"), run: () => endRound(state, info.round, roundNumber(info)), primary: waited?.stalled && late === 0 },
      late > 0 && { text: t("console.next.letIn", { count: late }), run: admitAll, primary: true },
    ],
  };
}

/** @param {State} state @param {number} round @param {number} number what its lesson calls it */
async function endRound(state, round, number) {
  const form = await ask(
    { title: t("round.end.now", { round: number }), action: t("round.end.action"), cancel: t("dialog.keepGoing"), danger: true, holds: duringRound(state.room) },
    el("p", { class: "soft" }, sentences(endingText(state.room), state.room.info?.duels && t("console.knockout.ending"))),
    checkbox("void", false, t("round.end.void"), t("round.end.voidHelp")),
  );
  // The next round may have begun while the question was open.
  const { info } = state.room;
  if (form?.has("void")) command(state, { type: "void", round });
  else if (form && info?.round === round && info.phase === "racing") command(state, { type: "end" });
}

/** @param {State} state @param {RoomInfo} info @returns {Step} */
function results(state, info) {
  const step = hasEnded(info) ? final(state, info) : betweenRounds(state, info);
  if (!info.race?.open || isVoided(info)) return step;
  return { ...step, step: facts(openRoundName(info), t("open.closed")), title: howItWent(state, info) };
}

/** @param {State} state @param {RoomInfo} info @returns {Step} */
function betweenRounds(state, info) {
  const { room } = state;
  const round = roundNumber(info);
  const winners = room.results.filter((result) => result.solved && !result.banned && result.place === 1).map((result) => room.racers.get(result.racer) ?? result);
  const next = info.inMs ? FOLLOWS_ON : IS_NEXT;
  const noWinner = room.results.some(({ solved }) => solved) ? "wall.over" : "round.nobodySolved";
  const outcome = winners.length > 0 ? aboutWinners(WON, winners, { round }) : t(noWinner, { round });
  return {
    step: matchStage(info) || t("console.next.between"),
    title: isVoided(info) ? voidedTitle(info) : matchNews(room, info) || outcome,
    warning: fieldProblem(room, info) || missingDuellists(room, info),
    words: sentences(
      leadText(room, info),
      matchPointText(info, room.standings()),
      info.race?.rush && !isVoided(info) && rushText(room.results),
      aboutRound(matchStage(info) ? { ...next, planned: next.open } : next, info, info.round + 1, { time: formatClock(room.inMs()), rules: describeRules(nextRules(info)) }),
      replacesScramble(info) && t("console.next.newScramble"),
      room.connected === 0 && !info.settings.openSeconds && t("console.next.nobodyConnected"),
    ),
    offers: [offerStart(state, info), Boolean(info.inMs) && { text: t("console.next.wait"), run: () => changeSettings(state, { pauseSeconds: 0 }) }],
  };
}

/** Whether the next round stands in for a voided one, and has no seed of the host's. @param {RoomInfo} info */
function replacesScramble(info) {
  const { planNext = 0, host } = info;
  const again = isVoided(info) || planStates(info).includes("played", planNext);
  return again && !host?.seed && !host?.planSeeds?.[planNext];
}

/** @param {State} state @param {RoomInfo} info @returns {Step} */
function final(state, info) {
  const format = formatOf(info.settings);
  const { title, words } = ending(state, info) ?? {};
  const again = endsByItself(format) ? offerStart(state, info) : { run: () => command(state, { type: "newMatch" }) };
  const champions = state.room.standings().filter((racer) => racer.standing === 1 && hasSolved(racer));
  return {
    step: t(endsByItself(format) ? "match.over" : "console.next.allPlayed"),
    title: title ?? (champions.length > 0 ? aboutWinners(CHAMPIONS, champions) : t("round.wasLast")),
    words: sentences(words, t(info.roundsBefore ? "console.next.termSpreadsheet" : "console.next.spreadsheet"), info.match && t("console.match.downloadFirst")),
    offers: [
      { text: t("console.next.download"), run: () => download(state, "xlsx"), primary: true },
      format !== "points" && { ...again, text: t("match.new"), primary: false },
      !endsByItself(format) && { text: t("console.plan.add"), run: () => addRound(state) },
    ],
  };
}

/** @param {State} state */
function addRound(state) {
  if (!state.room.info) return;
  const plan = planWithSeeds(state.room.info);
  changeSettings(state, { ...planSettings([...plan, { ...plan.at(-1), seed: "" }]), pauseSeconds: 0 });
}
