// The class while a round is open: who is on it now, who has done it, and who has not.

import { LiveBoard } from "../board/live-board.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { NameFitter } from "../ui/name-fitter.js";
import { helpText, solveScore } from "../ui/scores.js";
import { facts, t } from "../words.js";
import { homeworkRoll } from "./homework.js";
import { isUnlisted } from "./listed.js";

/** @import { State } from "./state.js" */
/** @typedef {{kind: string, text: string, note?: string}} Status */

const HEADINGS = { running: "console.homework.running", done: "console.homework.done", waiting: "console.homework.notYet" };

export class HomeworkList {
  #items = { running: new Items(byId("running-list")), done: new Items(byId("done-list")), waiting: new Items(byId("waiting-list")) };
  #names = new NameFitter(byId("homework"));
  /** Of those who are on it now. @type {Map<number, LiveBoard>} */
  #boards = new Map();
  #onPick;

  /** @param {(racer: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {State} state @param {ServerEvent[]} events */
  react({ room }, events) {
    for (const [id, board] of this.#boards) {
      if (room.info?.open && room.racers.get(id)?.state === "racing") board.follow(room, events);
      else this.#boards.delete(id);
    }
  }

  /** @param {State} state @param {RoomInfo} info */
  draw(state, info) {
    const { room } = state;
    const { running, done, waiting, unseated } = homeworkRoll(state);
    // A pupil without a seat has no racer's id, and the list's numbers must not be taken for one.
    const absent = unseated.map(({ pupil, name }) => /** @type {Racer} */ ({ id: -pupil, name, state: "waiting", moves: 0 }));
    this.#drawGroup("running", state, info, running);
    this.#drawGroup("done", state, info, done.sort((a, b) => (room.placeOf(a.id) || Infinity) - (room.placeOf(b.id) || Infinity)));
    this.#drawGroup("waiting", state, info, [...waiting, ...absent].sort((a, b) => a.name.localeCompare(b.name)));
    this.#names.fit([...room.racers.values(), ...absent]);
    const listed = info.settings.kind !== "classroom" || info.host?.pupils?.length;
    setText(byId("homework-note"), t(listed ? "console.homework.pick" : "console.homework.pickNoList"));
  }

  clear() {
    for (const items of Object.values(this.#items)) items.keep(new Set());
  }

  /** @param {keyof HEADINGS} group @param {State} state @param {RoomInfo} info @param {Racer[]} racers */
  #drawGroup(group, state, info, racers) {
    const [list, items] = [byId(`${group}-list`), this.#items[group]];
    byId(group).hidden = racers.length === 0;
    setText(byId(`${group}-title`), t(HEADINGS[group], { number: racers.length }));
    items.keep(new Set(racers.map(({ id }) => id)));
    racers.forEach((racer, i) => {
      const item = items.of(racer.id);
      if (list.children[i] !== item) list.insertBefore(item, list.children[i]);
      const seat = item.firstElementChild ?? item.appendChild(racer.id > 0 ? el("button", { class: "seat", onclick: () => this.#onPick(racer.id) }) : el("div", { class: "seat" }));
      const { kind, text, note = isUnlisted(info, racer) ? t("console.status.unlisted") : "" } = statusOf(racer, info);
      const board = group === "running" && this.#boardOf(state, racer);
      seat.setAttribute("data-kind", kind);
      refill(seat, [racer.name, text, note, Boolean(board), racer.runs], () => [
        board || null,
        avatar({ ...racer, id: Math.abs(racer.id) }),
        nameTag(racer),
        el("span", { class: "seat-status" }, text),
        note && el("span", { class: "seat-note" }, note),
      ]);
    });
  }

  /** @param {State} state @param {Racer} racer */
  #boardOf({ room }, { id, tiles }) {
    if (tiles && !this.#boards.has(id)) this.#boards.set(id, new LiveBoard(room, id));
    return this.#boards.get(id)?.element;
  }
}

/** @param {Racer} racer @param {RoomInfo} info @returns {Status} */
function statusOf(racer, { race }) {
  const boards = Boolean(race?.rush) && t("score.boards", { count: racer.boards ?? 0 });
  const again = racer.mayRerun ? t("console.homework.mayRerun") : (racer.runs ?? 0) > 1 && t("console.homework.run", { run: racer.runs });
  const note = facts(again, helpText(racer)) || undefined;
  switch (racer.state) {
    case "waiting":
      return { kind: "ready", text: t(racer.connected ? "console.status.connected" : "console.homework.notBegun") };
    case "racing":
      return racer.connected ? { kind: "racing", text: boards || t("score.moves", { count: racer.moves }), note } : { kind: "offline", text: facts(t("console.status.offline"), boards), note };
    case "solved":
      return { kind: "solved", text: `✓ ${solveScore(racer, race?.winBy ?? "time")}`, note };
  }
  return { kind: "ready", text: facts(t(racer.state === "gaveUp" ? "score.gaveUp" : "score.unfinished"), boards), note };
}
