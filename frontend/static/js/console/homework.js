// Who has done the homework, and what the host does once it has closed.

import { page } from "../page.js";
import { tabStore } from "../storage.js";
import { toast } from "../ui/messages.js";
import { hasRun } from "../ui/open-rounds.js";
import { t } from "../words.js";
import { notHere } from "./listed.js";
import { command } from "./session.js";

/** @import { State } from "./state.js" */
/** @typedef {{what: "start" | "newLesson", round: number, closesAt: number, by: number}} Sequel what is to follow an open round, unless its deadline moves or `by` passes */

/** For a last run's countdown, and a slow line. */
const SPARE_MS = 120_000;

/** The whole class in an open round. `unseated` are the listed pupils without a seat. @param {State} state */
export function homeworkRoll(state) {
  const people = [...state.room.racers.values()].filter(({ bot }) => !bot);
  const unseated = notHere(state);
  const [done, running, waiting] = [people.filter(hasRun), people.filter((racer) => racer.state === "racing"), people.filter((racer) => racer.state === "waiting")];
  return { done, running, waiting, unseated, total: people.length + unseated.length };
}

/** Closes the open round gently, so that the runs that are on may finish. @param {State} state @param {Sequel["what"]} what */
export function closeThen(state, what) {
  const { open, round = 0, race } = state.room.info ?? {};
  if (!open || !race) return;
  if (state.room.closesInMs() > 0 && !command(state, { type: "openFor", round, seconds: 0 })) return;
  setSequel(state, { what, round, closesAt: open.closesAt, by: Date.now() + race.limitSeconds * 1000 + SPARE_MS });
}

/** It outlasts a reload. @param {State} state @param {Sequel | null} sequel */
export function setSequel(state, sequel) {
  state.sequel = sequel;
  tabStore.set(`sequel.${page.code}`, sequel ?? undefined);
}

/** A console that wakes hours later must not start a round. @param {State} state */
export function followUp(state) {
  const { sequel, room: { info } } = state;
  if (!sequel || !info) return;
  const extended = info.open && info.open.leftMs > 0 && info.open.closesAt !== sequel.closesAt;
  if (info.open && info.round === sequel.round && !extended) return;
  setSequel(state, null);
  if (extended || info.round !== sequel.round || Date.now() > sequel.by) return toast(t("console.homework.notStarted"));
  command(state, sequel.what === "start" ? { type: "start", round: info.round + 1 } : { type: "newLesson", lesson: (info.lesson ?? 1) + 1 });
}
