// Who is on which team, the teams' scores, and the ways to deal them anew.

import { nameTag } from "../ui/badges.js";
import { byId, el, onClicks, refill } from "../ui/dom.js";
import { afterClosing, ask } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { teamBadge, TeamBars } from "../ui/teams.js";
import { sentences, t } from "../words.js";
import { command } from "./session.js";

/** @import { State } from "./state.js" */

const DEALS = {
  shuffleTeams: { title: "console.teams.shuffleTitle", text: "console.teams.shuffleText", action: "team.shuffle" },
  balanceTeams: { title: "console.teams.balanceTitle", text: "console.teams.balanceText", action: "team.balance" },
};

export class TeamsView {
  #bars = new TeamBars();

  /** @param {State} state */
  constructor(state) {
    byId("team-scores").append(this.#bars.element);
    onClicks({ "shuffle-teams": () => deal(state, "shuffleTeams"), "balance-teams": () => deal(state, "balanceTeams") });
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    const on = roundIsOn(info);
    byId("team-scores").hidden = !on && !info.match?.rounds;
    this.#bars.draw(room.teams, { gains: true });
    // In a round, the seats below matter more.
    byId("team-tools").hidden = byId("line-up").hidden = on;
    byId("shuffle-teams", HTMLButtonElement).disabled = room.racerCount < 2;
    byId("balance-teams").hidden = info.round === 0;
    const lists = byId("team-lists");
    const focused = lists.contains(document.activeElement) && document.activeElement?.id;
    const racers = [...room.racers.values()].sort((a, b) => a.name.localeCompare(b.name));
    refill(lists, [info.settings.teams, racers.map(({ id, name, team, connected }) => [id, name, team, connected])], () =>
      teamsOf(info).map((team) => teamList(state, team, racers.filter((racer) => racer.team === team))),
    );
    if (focused && !lists.contains(document.activeElement)) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

/** @param {RoomInfo} info */
function teamsOf({ settings }) {
  return Array.from({ length: settings.teams ?? 0 }, (_, i) => i + 1);
}

/** @param {State} state @param {number} team @param {Racer[]} members */
function teamList(state, team, members) {
  const items = members.map((racer) => {
    const away = !racer.connected && el("span", { class: "badge" }, t("badge.away"));
    return el("li", {}, el("button", { id: `member-${racer.id}`, class: "member", "aria-haspopup": "dialog", onclick: () => moveToTeam(state, racer) }, nameTag(racer), away));
  });
  return el(
    "div",
    { class: "team-list" },
    el("div", { class: "row apart" }, el("h3", { id: `team-${team}` }, teamBadge(team)), el("small", { class: "soft" }, t("console.teams.members", { count: members.length }))),
    el("ul", { class: "plain-list", "aria-labelledby": `team-${team}` }, ...items),
  );
}

/** @param {State} state @param {Racer} racer */
export function moveToTeam(state, { id, name, team: present }) {
  const { room } = state;
  const { info } = room;
  if (!info) return;
  const choices = teamsOf(info).map((team) => {
    const onclick = afterClosing(() => command(state, { type: "setTeam", racer: id, team }));
    return team !== present && el("button", { class: "button", type: "button", onclick }, teamBadge(team));
  });
  ask(
    { title: t("console.teams.moveTitle", { name: isolate(name) }), action: t("dialog.close"), cancel: null, holds: () => room.racers.has(id) },
    el("div", { class: "choices" }, ...choices),
    Boolean(info.match?.rounds) && el("p", { class: "soft" }, t("console.teams.moveText")),
  );
}

/** A shuffle that loses no score needs no question. @param {State} state @param {keyof DEALS} type */
async function deal(state, type) {
  const { room } = state;
  const { title, text, action } = DEALS[type];
  const [round, scored] = [room.info?.round, Boolean(room.info?.match?.rounds)];
  const words = { title: t(title), action: t(action), holds: () => room.info?.round === round };
  if ((scored || type === "balanceTeams") && !(await ask(words, el("p", { class: "soft" }, sentences(t(text), t("console.teams.fromZero")))))) return;
  // A plan that has been played would leave the new teams no round.
  if (command(state, { type }) && room.info?.final) command(state, { type: "newMatch" });
}
