// What the host can do about one racer.

import { liveBoard } from "../board/live-board.js";
import { el } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { ask } from "../ui/messages.js";
import { roundIsOn } from "../ui/rounds.js";
import { isolate } from "../ui/scores.js";
import { command, room } from "./session.js";

/** @param {number} id */
export async function openSeat(id) {
  const racer = room.racers.get(id);
  if (!racer || !room.info) return;
  /** @param {string} text @param {string} help @param {(racer: Racer) => unknown} run */
  const choice = (text, help, run) => {
    /** @param {{currentTarget: HTMLElement}} event */
    const onclick = ({ currentTarget }) => {
      currentTarget.closest("dialog")?.close();
      run(racer);
    };
    return el("button", { class: "button choice", type: "button", onclick }, text, el("small", {}, help));
  };
  const late = racer.state === "waiting" && roundIsOn(room.info) && !racer.bot;
  const board = racer.tiles && liveBoard(room, id);
  await ask(
    { title: isolate(racer.name), action: "Close", cancel: null },
    board?.element,
    el(
      "div",
      { class: "choices" },
      late && choice("Let in", "On the running clock", () => command({ type: "admit", racer: id })),
      choice("Rename", "On the wall and the results", rename),
      !racer.bot && choice("Hand over", "To a new device", handOver),
      choice("Remove", "May join again", (racer) => expel(racer, "remove")),
      !racer.bot && choice("Ban", "May not come back", (racer) => expel(racer, "ban")),
    ),
  );
  board?.stop();
}

/** @param {Racer} racer */
async function rename({ id, name }) {
  const input = el("input", { value: name, required: true, autocomplete: "off" });
  const answer = ask({ title: `Rename ${isolate(name)}`, action: "Save" }, field("New name", input));
  input.select();
  if (await answer) command({ type: "rename", racer: id, name: input.value });
}

/** @param {Racer} racer */
async function handOver({ id, name }) {
  const words = `For ten minutes, whoever joins as ${isolate(name)} gets this seat, with its board and points, even if the room is locked.`;
  const sure = await ask({ title: "Hand the seat to a new device?", action: "Hand over" }, el("p", { class: "soft" }, words));
  if (sure) command({ type: "handOver", racer: id });
}

/** @param {Racer} racer @param {"remove" | "ban"} type */
async function expel({ id, name }, type) {
  const [action, words] =
    type === "ban"
      ? ["Ban", "This name and this browser are refused from now on. Lock the room too, to keep other devices out."]
      : ["Remove", "They leave the standings, and may join again from scratch."];
  if (await ask({ title: `${action} ${isolate(name)}?`, action, danger: true }, el("p", { class: "soft" }, words))) command({ type, racer: id });
}
