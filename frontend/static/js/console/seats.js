// Everyone who has a seat, and how each is getting on.

import { LiveBoard } from "../board/live-board.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { isolate, solveScore } from "../ui/scores.js";
import { teamEmblem } from "../ui/teams.js";
import { facts, list, t } from "../words.js";
import { hintJustSent, mayGetHint } from "./hints.js";
import { HomeworkList } from "./homework-list.js";
import { isUnlisted, notHere } from "./listed.js";
import { openSeat } from "./seat-dialog.js";
import { totals } from "./totals.js";

/** @import { Loop, State } from "./state.js" */
/** @typedef {{kind: string, text: string}} Status */

const TALLIES = {
  connected: "console.tally.connected",
  solved: "console.tally.solved",
  hints: "score.hints",
  stuck: "console.tally.stuck",
  late: "console.tally.late",
  offline: "console.tally.offline",
  expected: "console.tally.expected",
};
const HEADINGS = {
  friends: { some: "round.racers", none: "console.seats.noRacers", help: "console.seats.pickRacer" },
  classroom: { some: "console.seats.pupils", none: "console.seats.noPupils", help: "console.seats.pickPupil" },
};

export class SeatsView {
  #items = new Items(byId("seat-list"));
  #names = new NameFitter(byId("seat-list"));
  /** The one in the open seat's dialog. @type {LiveBoard | null} */
  #board = null;
  #homework = new HomeworkList((id) => this.#open(id));
  #loop;

  /** @param {Loop} loop */
  constructor(loop) {
    this.#loop = loop;
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react(state, events) {
    if (this.#board?.element.isConnected) this.#board.follow(state.room, events);
    this.#homework.react(state, events);
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    byId("homework").hidden = !info.open;
    byId("seated").hidden = Boolean(info.open);
    byId("seats").setAttribute("aria-labelledby", info.open ? "homework-title" : "seats-title");
    byId("bans").hidden = !info.host?.banned?.length;
    this.#items.keep(info.open ? new Set() : room.racers);
    if (info.open) return this.#homework.draw(state, info);
    this.#homework.clear();
    // Generated names say nothing of who has come.
    const expected = info.settings.names === "generated" ? [] : notHere(state);
    /** @type {Record<string, number>} */
    const counts = { connected: 0, expected: expected.length, hints: info.phase === "racing" ? totals([...room.racers.values()]).hints : 0 };
    for (const racer of room.racers.values()) {
      const status = statusOf(state, racer, info);
      if (!racer.handOver) counts[status.kind] = (counts[status.kind] ?? 0) + 1;
      if (racer.connected) counts.connected++;
      const sent = info.phase === "racing" && hintJustSent(state, racer.id);
      this.#drawSeat(racer, sent ? { kind: "hinted", text: t("console.hint.sent") } : status, info.phase === "racing" ? room.progress(racer) : 0, isUnlisted(info, racer));
      this.#drawHintButton(racer, mayGetHint(info, racer) && (sent || status.kind === "stuck"), sent);
    }
    this.#names.fit(room.racers.values());
    const { some, none, help } = HEADINGS[info.settings.kind];
    setText(byId("seats-title"), room.racerCount ? t(some, { count: room.racerCount }) : t(none));
    setText(byId("seats-note"), t(room.racerCount ? help : "console.seats.empty"));
    refill(byId("tally"), counts, () =>
      Object.entries(TALLIES).map(([kind, id]) => counts[kind] > 0 && el("span", { class: "status", "data-kind": kind }, t(id, { count: counts[kind] }))),
    );
    byId("steps").hidden = room.racerCount > 0 || info.round > 0;
    byId("expected").hidden = expected.length === 0;
    setText(byId("expected"), t("console.seats.expected", { names: list(expected.map(({ name }) => isolate(name))) }));
  }

  /** @param {Racer} racer @param {Status} status @param {number} progress @param {boolean} unlisted */
  #drawSeat(racer, { kind, text }, progress, unlisted) {
    const item = this.#items.of(racer.id);
    const button = item.querySelector("button") ?? item.appendChild(el("button", { class: "seat", onclick: () => this.#open(racer.id) }));
    refill(button, [racer.name, racer.team, kind, text, unlisted], () => [
      racer.team ? teamEmblem(racer.team) : avatar(racer),
      nameTag(racer),
      el("span", { class: "seat-status" }, text),
      unlisted && el("span", { class: "seat-unlisted" }, t("console.status.unlisted")),
    ]);
    if (button.dataset.kind !== kind) button.dataset.kind = kind;
    button.style.setProperty("--progress", progress.toFixed(2));
  }

  /** It lies over the seat's avatar, so nothing moves when it comes. @param {Racer} racer @param {boolean} shown @param {boolean} sent */
  #drawHintButton({ id, name }, shown, sent) {
    const item = this.#items.of(id);
    const present = item.querySelector(".seat-hint");
    if (!shown) {
      if (present === document.activeElement) item.querySelector("button")?.focus({ preventScroll: true });
      return present?.remove();
    }
    const button = present ?? item.appendChild(el("button", { class: "seat-hint", onclick: () => this.#loop.dispatch({ type: "hint", racer: id }) }));
    setText(button, sent ? "✓" : t("hint.button"));
    button.setAttribute("aria-label", t(sent ? "console.hint.sentTo" : "console.hint.sendTo", { name: isolate(name) }));
    button.setAttribute("aria-disabled", String(sent));
  }

  /** @param {number} id */
  #open(id) {
    const { room } = this.#loop.state;
    const racer = room.racers.get(id);
    this.#board = racer?.tiles ? new LiveBoard(room, id) : null;
    if (racer) openSeat(this.#loop, racer, this.#board?.element);
  }
}

/** @param {State} state @param {Racer} racer @param {RoomInfo} info @returns {Status} */
function statusOf({ stuck }, racer, { phase, race }) {
  const racing = phase === "racing" && race;
  const boards = racing && race.rush && racer.state !== "waiting" && t("score.boards", { count: racer.boards ?? 0 });
  const hints = Boolean(racer.hints) && t("score.hints", { count: racer.hints });
  if (racer.handOver) return { kind: "late", text: t("console.status.handOver") };
  if (racing && racer.state === "solved") return { kind: "solved", text: facts(`✓ ${solveScore(racer, race.winBy)}`, hints) };
  if (!racer.connected) return { kind: "offline", text: facts(t("console.status.offline"), boards) };
  if (!racing) return { kind: "ready", text: t("console.status.connected") };
  if (racer.state === "waiting") return { kind: "late", text: t("console.status.late") };
  if (racer.state === "gaveUp") return { kind: "ready", text: facts(t("score.gaveUp"), boards) };
  if (stuck.isStuck(racer.id, race, performance.now())) return { kind: "stuck", text: facts(t("console.status.stuck"), boards || hints) };
  return { kind: "racing", text: facts(boards || t("console.status.racing"), hints) };
}
