// Learn on the screen.

import { moveSentence } from "../board/hint.js";
import { cellToSlide } from "../board/marks.js";
import { PlayBoard } from "../board/play-board.js";
import { siteUrl } from "../page.js";
import { Speaker } from "../sound/speaker.js";
import { confetti } from "../ui/confetti.js";
import { byId, el, onClicks, refill, setText } from "../ui/dom.js";
import { t } from "../words.js";
import { adviceOf, marksFor } from "./advice.js";
import { hop, sparkle } from "./cheers.js";
import { pictureElement, picturesOf, smallTile } from "./pictures.js";
import { endsStep, isDone } from "./state.js";
import { STEPS } from "./steps.js";

/** @import { Action, Attempt, Loop, State } from "./state.js" */

/** After this many moves at one task, "Show me" draws attention to itself. */
const MANY_TRIES = 12;

export class LearnView {
  #board = byId("board", PlayBoard);
  /** Over a room it sounds if the room does. */
  #speaker = new Speaker(!frameElement?.ownerDocument.querySelector('#sound[aria-pressed="false"]'));
  #stepButtons;
  /** @type {Attempt | null} */
  #dealt = null;
  /** @type {Attempt["arrival"]} */
  #cheered = null;

  /** @param {Loop} loop */
  constructor(loop) {
    const board = this.#board;
    board.addEventListener("move", (event) => loop.dispatch({ type: "move", letters: /** @type {CustomEvent<string>} */ (event).detail, tiles: [...board.tiles] }));
    board.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && !target.classList.contains("movable")) loop.dispatch({ type: "blocked" });
    });
    onClicks({
      "show-me": () => loop.dispatch({ type: "showMe" }),
      again: () => loop.dispatch({ type: "again" }),
      next: () => loop.dispatch({ type: "next" }),
      back: backToRoom,
    });
    this.#stepButtons = STEPS.map(({ title }, step) => el("button", { title: t(title), onclick: () => loop.dispatch({ type: "choose", step }) }, step + 1));
    byId("steps").append(...this.#stepButtons.map((button) => el("li", {}, button)));
    byId("way-out").hidden = byId("language").hidden = loop.state.inRoom;
    if (!loop.state.inRoom) return;
    document.querySelector(".logo")?.removeAttribute("href");
    addEventListener("keydown", (event) => event.code === "Escape" && backToRoom());
  }

  /** The board must never lag behind the attempt that its moves count for. @param {State} state @param {Action} action */
  react(state, { type }) {
    const { attempt } = state;
    const board = this.#board;
    if (attempt !== this.#dealt) board.load(attempt, attempt.tiles);
    this.#dealt = attempt;
    board.disabled = isDone(attempt);
    drawButtons(state);
    if (type === "next" || type === "again" || type === "choose") board.focus({ preventScroll: true });
    if (type === "showMe") hop(board.querySelector(".arrow i") ?? byId("face"));
    if (type === "move") this.#cheer(attempt);
  }

  /** @param {Attempt} attempt */
  #cheer(attempt) {
    this.#speaker.play(isDone(attempt) ? "solve" : "slide");
    if (attempt.arrival && attempt.arrival !== this.#cheered) {
      sparkle(byId("frame"), attempt, attempt.arrival.cell);
      hop(byId("face"));
    }
    this.#cheered = attempt.arrival;
    if (!isDone(attempt)) return;
    ["next", "play", "back"].map((id) => byId(id)).find((button) => !button.hidden)?.focus({ preventScroll: true });
    if (!endsStep(attempt)) return;
    confetti();
    hop(this.#stepButtons[attempt.step]);
  }

  /** @param {State} state */
  draw(state) {
    const { attempt } = state;
    const { tiles, width } = attempt;
    const marks = marksFor(state);
    this.#board.mark(marks);
    setText(byId("next-move"), marks?.letter ? moveSentence(tiles[cellToSlide(tiles, width, marks.letter)], marks.letter) : "");
    const pictures = picturesOf(attempt);
    refill(byId("pictures"), [pictures, width], () => pictures.map((picture) => pictureElement(picture, width)));
    drawCoach(state);
    this.#stepButtons.forEach((button, step) => {
      const done = state.done.includes(STEPS[step].name);
      button.classList.toggle("done", done);
      button.setAttribute("aria-label", t(done ? "learn.stepDone" : "learn.step", { step: step + 1, title: t(STEPS[step].title) }));
      button.setAttribute("aria-current", step === attempt.step ? "step" : "false");
    });
  }
}

/** room/learning.js is listening. */
function backToRoom() {
  parent.postMessage("leave", location.origin);
}

/** @param {State} state */
function drawCoach(state) {
  const { attempt } = state;
  const { title, exercises } = STEPS[attempt.step];
  const { text, mood, namesTiles } = adviceOf(state);
  setText(byId("step-title"), t(title));
  byId("coach").dataset.mood = mood;
  const parts = namesTiles ? text.split(/(\d+)/) : [text];
  refill(byId("sentence"), [text, attempt.width], () => [el("span", {}, ...parts.map((part, i) => (i % 2 ? smallTile(Number(part), attempt.width) : part)))]);
  const boards = byId("boards");
  const finished = attempt.exercise + Number(isDone(attempt));
  boards.hidden = exercises.length === 1;
  boards.setAttribute("aria-label", t("learn.boards", { board: attempt.exercise + 1, count: exercises.length }));
  refill(boards, [finished, exercises.length], () => exercises.map((_, i) => el("i", { class: i < finished && "on" })));
}

/** @param {State} state */
function drawButtons({ attempt, inRoom }) {
  const done = isDone(attempt);
  const leadsOut = endsStep(attempt) && Boolean(STEPS[attempt.step].leadsToGame);
  const last = endsStep(attempt) && attempt.step === STEPS.length - 1;
  byId("show-me").hidden = done;
  byId("show-me").classList.toggle("showing", attempt.arrows);
  byId("show-me").classList.toggle("calling", !attempt.arrows && attempt.tries >= MANY_TRIES);
  byId("again").hidden = leadsOut && !last;
  byId("next").hidden = !done || last;
  byId("play", HTMLAnchorElement).href = siteUrl(`?size=${attempt.width}x${attempt.height}`);
  const [wayOut, other] = inRoom ? [byId("back"), byId("play")] : [byId("play"), byId("back")];
  other.hidden = true;
  wayOut.hidden = !leadsOut;
  for (const look of ["big", "primary"]) wayOut.classList.toggle(look, last);
}
