// Space deals the next scramble.

import { board } from "../board/stage.js";
import { toast } from "../ui/messages.js";
import { t } from "../words.js";

/** About as long as the warning shows. */
const SECOND_PRESS_MS = 4000;

/** @param {import("./state.js").Loop} loop */
export function listenToSpace(loop) {
  let warned = { game: "", moves: 0, at: 0 };
  document.addEventListener("keydown", (event) => {
    if (event.code !== "Space" || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || isTaken(event.target)) return;
    event.preventDefault();
    if (event.repeat) return;
    const { game, attempt: { running, moves } } = loop.state;
    if (running && game.day) return toast(t("home.space.daily"));
    const sure = warned.game === game.id && warned.moves === moves && event.timeStamp - warned.at < SECOND_PRESS_MS;
    if (!running || sure) return loop.dispatch({ type: "scramble" });
    warned = { game: game.id, moves, at: event.timeStamp };
    toast(t("home.space.again"));
  });
}

/** Once the board is scrolled out of sight, Space scrolls on. @param {EventTarget | null} target */
function isTaken(target) {
  const control = target instanceof Element && target.closest("input, select, textarea, button, summary");
  return Boolean(control || document.querySelector("dialog[open]")) || board.getBoundingClientRect().bottom < 0;
}
