// The dialogs that set homework, and that move its deadline.

import { page, shareUrl } from "../page.js";
import { browserStore } from "../storage.js";
import { el, setText } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { ask } from "../ui/messages.js";
import { formatDeadline } from "../ui/open-rounds.js";
import { FIRST_OFFER, FULL_RACES, STEP_UP } from "../ui/plans.js";
import { betweenRounds, describeRules, duringRound } from "../ui/rounds.js";
import { sentences, t } from "../words.js";
import { clashes } from "./clashes.js";
import { DeadlineFields } from "./deadline-fields.js";
import { dayLater, usualDeadline } from "./deadline.js";
import { formatButton } from "./formats.js";
import { disableRefused } from "./plan-dialog.js";
import { RoundRow } from "./plan-rounds.js";
import { roundOf } from "./plan.js";
import { command } from "./session.js";
import { isHosting, serverNow } from "./state.js";

/** @import { Round } from "./plan.js" */
/** @import { State } from "./state.js" */

/** The middle round of each of the plan's formats. */
const CHOICES = [
  { id: "rushes", name: "level.rush", help: "console.homework.rushHelp", plan: FIRST_OFFER.plan },
  { id: "step-up", name: "console.homework.easy", help: "console.homework.easyHelp", plan: STEP_UP.plan },
  { id: "races", name: "console.homework.full", help: "console.formats.racesHelp", plan: FULL_RACES.plan },
].map(({ plan, ...choice }) => ({ ...choice, round: roundOf({ depth: 0, rush: false, ...plan[1] }) }));

const NEARBY_HOST = /^(localhost|[^.]+|.+\.(local|lan|internal|home\.arpa)|(10|127|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)$/;

/** @param {State} state */
export async function setHomework(state) {
  const { info } = state.room;
  if (!info) return;
  const game = new GameFields(info.settings, browserStore.get(`homework.${page.code}`, CHOICES[0].round));
  const deadline = new DeadlineFields(state, usualDeadline(serverNow(state)));
  const { names, locked } = info.settings;
  const listed = Boolean(info.host?.pupils?.length);
  const wayIn = names === "cards" ? "console.homework.byCard" : listed ? "console.homework.byName" : "console.homework.byAnyName";
  const notes = sentences(t("console.homework.oneRun"), names !== "generated" && t(wayIn), locked && !listed && t("console.homework.locked"));
  const holds = betweenRounds(state.room);
  const content = [nearbyWarning(), game.element, deadline.element, el("p", { class: "soft small" }, notes)];
  await askUntilSent(state, { title: t("console.homework.set"), action: t("console.homework.setIt"), holds }, content, deadline, (openSeconds) => {
    const { width, height, limitSeconds, depth, rush } = game.round;
    browserStore.set(`homework.${page.code}`, game.round);
    return { type: "start", round: (state.room.info?.round ?? 0) + 1, settings: { openSeconds, width, height, limitSeconds, depth, rush } };
  });
}

/** @param {State} state */
export async function extendHomework(state) {
  const { open, round } = state.room.info ?? {};
  if (!open) return;
  const deadline = new DeadlineFields(state, dayLater(open.closesAt, serverNow(state)));
  const content = [el("p", { class: "soft" }, t("console.homework.deadlineNow", { deadline: formatDeadline(open.closesAt) })), deadline.element];
  const words = { title: t("console.homework.extendTitle"), action: t("dialog.save"), holds: duringRound(state.room) };
  await askUntilSent(state, words, content, deadline, (seconds) => ({ type: "openFor", round, seconds }));
}

/**
 * Asks again if the deadline passed while the dialog was open, or if there was no connection.
 * @param {State} state @param {import("../ui/messages.js").DialogWords} words @param {import("../ui/dom.js").Child[]} content
 * @param {DeadlineFields} deadline @param {(seconds: number) => ClientMessage} message
 */
async function askUntilSent(state, words, content, deadline, message) {
  while (isHosting(state) && (await ask(words, ...content))) {
    const seconds = deadline.check();
    if (seconds && command(state, message(seconds))) return;
  }
}

/** A server on a school's own network cannot be reached from home. */
function nearbyWarning() {
  const { hostname } = new URL(shareUrl(""));
  return NEARBY_HOST.test(hostname) && el("p", { class: "notice small" }, t("console.homework.nearby", { host: hostname }));
}

/** What to play: a named choice, or any round that the room's rules allow. */
class GameFields {
  #settings;
  #row;
  #buttons = CHOICES.map((choice) => formatButton(choice, () => this.#choose(choice.round)));
  #rules = el("p", { class: "class-line" });

  /** @param {Settings} settings @param {Round} last what was set the last time, since the term compares like with like */
  constructor(settings, last) {
    this.#settings = settings;
    const row = (this.#row = new RoundRow([last, ...CHOICES.map(({ round }) => round)].find((round) => !this.#clashes(round)) ?? last, false));
    const own = el("div", { class: "fields" }, field(t("console.plan.board"), row.size), field(t("console.plan.kind"), row.kind), field(t("settings.limit"), row.limit));
    this.element = el(
      "div",
      { class: "homework-game", oninput: () => this.#draw() },
      el("div", { class: "formats", role: "group", "aria-label": t("console.homework.what") }, ...this.#buttons),
      this.#rules,
      el("details", {}, el("summary", {}, t("console.homework.other")), own),
    );
    this.#draw();
  }

  get round() {
    return this.#row.round;
  }

  /** @param {Round} round */
  #clashes(round) {
    return clashes([round], this.#settings);
  }

  /** @param {Round} round */
  #choose(round) {
    this.#row.round = round;
    this.#draw();
  }

  #draw() {
    for (const select of [this.#row.size, this.#row.kind]) disableRefused(select, () => this.#clashes(this.round));
    CHOICES.forEach(({ round }, i) => {
      this.#buttons[i].disabled = this.#clashes(round);
      this.#buttons[i].setAttribute("aria-pressed", String(JSON.stringify(roundOf(this.round)) === JSON.stringify(round)));
    });
    setText(this.#rules, describeRules({ ...this.round, winBy: this.#settings.winBy }));
  }
}
