// One board, enlarged over the others.

import { liveBoard } from "../board/live-board.js";
import { avatar, nameTag } from "../ui/badges.js";
import { byId, fill, refill, setText } from "../ui/dom.js";
import { formatTime, plural } from "../ui/format.js";

export class Spotlight {
  #room;
  #follow;
  #dialog = byId("spotlight", HTMLDialogElement);
  #id = 0;
  #stop = () => {};

  /** @param {import("../net/room-state.js").RoomState} room @param {(racers: number[]) => void} follow keeps these racers' moves coming in a big room */
  constructor(room, follow) {
    this.#room = room;
    this.#follow = follow;
    this.#dialog.addEventListener("click", () => this.close());
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return;
      this.#stop();
      follow([]);
    });
    room.on("welcome", () => this.#dialog.open && follow([this.#id]));
  }

  /** @param {number} id */
  open(id) {
    this.#stop();
    const { element, stop } = liveBoard(this.#room, id);
    [this.#id, this.#stop] = [id, stop];
    fill(byId("spotlight-board"), element);
    this.#follow([id]);
    this.#dialog.showModal();
    this.draw();
  }

  close() {
    this.#dialog.close();
  }

  draw() {
    if (!this.#dialog.open) return;
    const racer = this.#room.racers.get(this.#id);
    if (!racer?.tiles || this.#room.info?.phase !== "racing") return this.close();
    refill(byId("spotlight-name"), [racer.id, racer.name], () => [avatar(racer), nameTag(racer)]);
    const solved = racer.state === "solved" ? ` · solved in ${formatTime(racer.ms ?? 0)}` : "";
    setText(byId("spotlight-score"), plural(racer.moves, "move") + solved);
  }
}
