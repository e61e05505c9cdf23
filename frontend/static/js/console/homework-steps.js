// What the host is told and offered while a round is open.

import { el } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { formatLimit } from "../ui/format.js";
import { roomLink } from "../ui/invite.js";
import { ask, copyLink } from "../ui/messages.js";
import { formatDeadline, openRoundName } from "../ui/open-rounds.js";
import { describeRules, duringRound, liveRounds } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { someNames } from "../ui/waiting.js";
import { verbatim } from "../verbatim.js";
import { facts, sentences, t } from "../words.js";
import { extendHomework } from "./homework-dialog.js";
import { homeworkRoll } from "./homework.js";
import { command } from "./session.js";

/** @import { Loop, State } from "./state.js" */
/** @import { Offer, Step } from "./steps.js" */

const CLOSE_FIRST = { start: "console.homework.roundTitle", newLesson: "console.homework.lessonTitle", friends: "console.homework.friendsTitle" };

/** @param {State} state @param {RoomInfo} info @param {Open} open @param {Offer} onward the way to a live round or a new lesson @returns {Step} */
export function whileOpen(state, info, open, onward) {
  const { done, total } = homeworkRoll(state);
  const extend = { text: t("console.homework.extend"), run: () => extendHomework(state) };
  if (state.room.closesInMs() === 0) return lastRuns(state, info, extend, onward);
  const message = messageOf(info, open);
  return {
    step: facts(openRoundName(info), t("open.until", { deadline: formatDeadline(open.closesAt) })),
    title: done.length > 0 ? t("console.homework.doneOf", { count: done.length, total }) : t("console.homework.send"),
    words: info.race ? describeRules(info.race) : "",
    message,
    offers: [
      { text: t("console.message.copy"), run: () => copyLink(message, t("console.message.copied")), primary: true },
      extend,
      { text: t("console.homework.close"), run: () => closeHomework(state, info.round) },
      onward,
    ],
  };
}

/** @param {RoomInfo} info @param {Open} open */
function messageOf({ settings: { kind, title, names }, race }, { closesAt }) {
  const limit = formatLimit(race?.limitSeconds ?? 0);
  return sentences(
    kind === "classroom" && t(title ? "console.message.homeworkFor" : "console.message.homework", { title: isolate(title ?? "") }),
    t(race?.rush ? "console.message.rush" : "console.message.race", { limit }),
    t("console.message.until", { deadline: formatDeadline(closesAt) }),
    t(names === "cards" ? "console.message.byCard" : "console.message.byAnyName", { link: verbatim(roomLink()) }),
  );
}

/** @param {State} state @param {RoomInfo} info @param {Offer} extend @param {Offer} onward @returns {Step} */
function lastRuns(state, info, extend, onward) {
  const { sequel } = state;
  const round = liveRounds(info) + 1;
  return {
    step: facts(openRoundName(info), t("open.closed")),
    title: t("console.homework.waitingFor", { names: runningNames(state) }),
    words: sentences(
      t("console.homework.lastRuns", { limit: formatLimit(info.race?.limitSeconds ?? 0) }),
      sequel ? t(sequel.what === "start" ? "console.homework.thenRound" : "console.homework.thenLesson", { round }) : false,
    ),
    offers: [
      { text: t("console.homework.dontWait"), run: () => cutOff(state) },
      sequel ? { text: t("console.homework.dontStart"), action: { type: "noSequel" } } : extend,
      !sequel && onward,
    ],
  };
}

/** @param {State} state */
function runningNames(state) {
  return someNames(homeworkRoll(state).running.map(({ name }) => isolate(name)));
}

/** @param {State} state */
async function cutOff(state) {
  const holds = duringRound(state.room);
  const words = { title: t("console.homework.cutOffTitle"), action: t("round.end.action"), cancel: t("console.homework.keepWaiting"), danger: true, holds };
  if ((await ask(words, el("p", { class: "soft" }, t("console.homework.cutOffText")))) && holds()) command(state, { type: "end" });
}

/** What closing does to each part of the class. @param {State} state */
function closingEffects(state) {
  const { done, running, waiting, unseated } = homeworkRoll(state);
  const left = [...waiting, ...unseated].map(({ name }) => isolate(name));
  const lines = [
    done.length > 0 && t("console.homework.resultsCount", { count: done.length }),
    running.length > 0 && t("console.homework.mayFinish", { count: running.length, names: runningNames(state) }),
    left.length > 0 ? t("console.homework.tooLate", { count: left.length, names: someNames(left) }) : t("console.homework.nobodyElse"),
  ];
  return el("ul", { class: "effects" }, ...lines.map((line) => line && el("li", {}, line)));
}

/** @param {State} state @param {number} round */
async function closeHomework(state, round) {
  const words = { title: t("console.homework.closeTitle"), action: t("console.homework.close"), cancel: t("open.keepOpen"), danger: true, holds: duringRound(state.room) };
  const form = await ask(words, closingEffects(state), checkbox("void", false, t("round.end.void"), t("console.homework.voidHelp")));
  if (form) command(state, form.has("void") ? { type: "void", round } : { type: "openFor", round, seconds: 0 });
}

/** @param {Loop} loop @param {import("./homework.js").Sequel["what"]} what @param {string} [more] what else happens */
export async function askToCloseFirst(loop, what, more) {
  const { state } = loop;
  const { info } = state.room;
  if (!info) return;
  const round = liveRounds(info) + 1;
  const words = {
    title: t(CLOSE_FIRST[info.settings.kind === "classroom" ? what : "friends"], { round }),
    action: t("console.homework.closeAndStart"),
    cancel: t("open.keepOpen"),
    holds: duringRound(state.room),
  };
  const then = t(what === "start" ? "console.homework.thenRound" : "console.homework.thenLesson", { round });
  if (await ask(words, closingEffects(state), el("p", { class: "soft" }, sentences(then, more)))) loop.dispatch({ type: "closeThen", what });
}

/** "18 of 24 did the homework", of an open round that is over. @param {State} state @param {RoomInfo} info */
export function howItWent(state, info) {
  const count = state.room.results.filter(({ bot }) => !bot).length;
  const total = Math.max(count, homeworkRoll(state).total);
  return t(info.settings.kind === "classroom" ? "console.homework.didIt" : "console.homework.tookPart", { count, total });
}
