// The host's dialogs about a match. Each asks, and then sends what was decided.

import { nameTag } from "../ui/badges.js";
import { el } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { FormatCards } from "../ui/format-cards.js";
import { ask } from "../ui/messages.js";
import { betweenRounds } from "../ui/rounds.js";
import { teamName } from "../ui/teams.js";
import { t } from "../words.js";
import { command } from "./session.js";

/** @import { Loop, State } from "./state.js" */

/** @param {State} state */
export async function chooseFormat(state) {
  const { room } = state;
  if (!room.info) return;
  const cards = new FormatCards(room.info, room);
  if (!(await ask({ title: t("format.title"), action: t("dialog.save"), wide: true, holds: betweenRounds(state.room) }, cards.element))) return;
  for (const message of cards.messages(room.info)) command(state, message);
}

/** @param {State} state */
export async function changeTeams(state) {
  const { racers, info } = state.room;
  /** @type {[number, string][]} */
  const teams = Array.from({ length: info?.settings.teams ?? 0 }, (_, i) => [i + 1, teamName(i + 1)]);
  const members = [...racers.values()].flatMap(({ id, name, bot, team }) => (team ? [{ id, name, bot, team }] : []));
  const rows = members.map((racer) => el("label", { class: "row apart" }, nameTag(racer), select(String(racer.id), racer.team, teams)));
  /** @param {string} type @param {string} text */
  const dealer = (type, text) => {
    const onclick = () => command(state, { type }) && deal.closest("dialog")?.close();
    return el("button", { class: "button small grow", type: "button", onclick }, text);
  };
  /** @type {HTMLElement} */
  const deal = el("div", { class: "row" }, dealer("shuffleTeams", t("team.shuffle")), dealer("balanceTeams", t("team.balance")));
  const words = { title: t("room.match.changeTeams"), action: t("dialog.save"), holds: betweenRounds(state.room) };
  const form = await ask(words, el("div", { class: "team-moves" }, ...rows), deal, el("p", { class: "soft small" }, t("room.match.dealHelp")));
  for (const { id, team: before } of members) {
    const team = Number(form?.get(String(id)) ?? before);
    if (team !== before) command(state, { type: "setTeam", racer: id, team });
  }
}

/** @param {State} state */
export async function restartMatch(state) {
  const words = { title: t("match.restartTitle"), action: t("room.match.restart"), danger: true, holds: betweenRounds(state.room) };
  if (await ask(words, el("p", { class: "soft" }, t("format.note.restarts")))) command(state, { type: "newMatch" });
}

/** @param {Loop} loop */
export async function hostWithoutRacing(loop) {
  const words = { title: t("room.onlyHost.button"), action: t("room.door.openConsole"), holds: betweenRounds(loop.state.room) };
  if (await ask(words, el("p", { class: "soft" }, t("room.onlyHost.text")))) loop.dispatch({ type: "leave", toConsole: true });
}
