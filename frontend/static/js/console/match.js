// The room's format: its card, the dialog that changes it, and how its match stands.

import { isMirrored } from "../bidi.js";
import { bracketView } from "../ui/bracket.js";
import { byId, el, onClicks, refill, setText } from "../ui/dom.js";
import { describeFormat, FormatCards, formatPicture } from "../ui/format-cards.js";
import { formatOf, suggestedGoal } from "../ui/match-formats.js";
import { ask } from "../ui/messages.js";
import { betweenRounds, roundIsOn } from "../ui/rounds.js";
import { sentences, t } from "../words.js";
import { changeSettings, command } from "./session.js";
import { TeamsView } from "./teams.js";

/** @import { State } from "./state.js" */

export class MatchView {
  #teams;

  /** @param {State} state */
  constructor(state) {
    this.#teams = new TeamsView(state);
    onClicks({
      "edit-format": () => chooseFormat(state),
      "restart-match": () => restart(state),
      "edit-goal": () => chooseFormat(state),
      "use-goal": () => state.room.info && changeSettings(state, { goal: suggestedGoal(state.room.info, state.room) }),
    });
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const format = formatOf(info.settings);
    const { name, rule } = describeFormat(info.settings);
    refill(byId("format-now"), [name, rule], () => [formatPicture(format), el("div", { class: "summary" }, el("p", {}, name), el("p", {}, rule))]);
    byId("edit-format", HTMLButtonElement).disabled = roundIsOn(info);
    byId("format-waits").hidden = !roundIsOn(info);
    byId("restart-match").hidden = !info.match?.rounds || roundIsOn(info);
    for (const id of ["teams", "together", "knockout"]) byId(id).hidden = id !== format || Boolean(info.open && !info.race?.inMatch && !info.race?.goal);
    if (format === "teams") this.#teams.draw(state, info);
    if (format === "together") drawGoal(state, info);
    if (format === "knockout") drawBracket(info);
  }
}

/** @param {State} state */
export async function chooseFormat(state) {
  const { room } = state;
  if (!room.info) return;
  const cards = new FormatCards(room.info, room);
  const holds = betweenRounds(room);
  if (await ask({ title: t("console.match.choose"), action: t("dialog.save"), wide: true, holds }, cards.element)) cards.messages(room.info).every((message) => command(state, message));
}

/** @param {State} state */
async function restart(state) {
  const { room } = state;
  const round = room.info?.round;
  const words = { title: t("match.restartTitle"), action: t("console.match.restart"), danger: true, holds: () => room.info?.round === round };
  const text = sentences(t("format.note.restarts"), Boolean(room.info?.settings.plan?.length) && t("console.match.restartPlan"));
  if (await ask(words, el("p", { class: "soft" }, text))) command(state, { type: "newMatch" });
}

/** @param {State} state @param {RoomInfo} info */
function drawGoal({ room }, info) {
  const on = roundIsOn(info);
  const goal = (on ? info.race?.goal : info.settings.goal) ?? 0;
  const boards = room.tally?.boards ?? 0;
  const suggested = suggestedGoal(info, room);
  setText(byId("together-title"), on ? t("together.ofGoal", { boards, count: goal }) : t("console.goal.title", { count: goal }));
  byId("goal-meter").hidden = !on;
  byId("goal-meter").style.setProperty("--progress", Math.min(1, boards / goal).toFixed(3));
  byId("edit-goal").hidden = on;
  byId("goal-offer").hidden = on || room.racerCount === 0 || suggested === goal;
  setText(byId("goal-why"), room.results.some(({ boards }) => boards) ? t("console.goal.byLast") : t("console.goal.byCount", { count: room.racerCount }));
  setText(byId("use-goal"), t("console.goal.use", { count: suggested }));
}

/** @param {RoomInfo} info */
function drawBracket(info) {
  // Until a round counts, the next start draws again.
  const bracket = info.match?.rounds || roundIsOn(info) ? info.match?.bracket : undefined;
  refill(byId("bracket"), bracket ?? null, () => [bracket ? atPresentStage(bracketView(bracket)) : el("p", { class: "soft" }, t("console.knockout.draw"))]);
}

/** A phone has room for only two stages. @param {HTMLElement} view */
function atPresentStage(view) {
  requestAnimationFrame(() => {
    const stage = view.querySelector(".present");
    if (!(stage instanceof HTMLElement)) return;
    view.scrollLeft = isMirrored() ? stage.offsetLeft : stage.offsetLeft + stage.offsetWidth - view.clientWidth;
  });
  return view;
}
