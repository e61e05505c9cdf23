// In a rush: the boards that the room has solved in all, on their way to a goal.

import { confetti } from "../ui/confetti.js";
import { byId, setText } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { t } from "../words.js";

/** Goals are a round number apart, and at least this many boards for each racer. */
const BOARDS_EACH = 2.5;
const STEPS = [10, 25, 50, 100, 250, 500, 1000, 2500];

export class Together {
  /** As last drawn, so that a goal is cheered when it is passed, and not when a page opens. */
  #drawn = { round: 0, goal: 0 };

  /** @param {import("./state.js").State} state @param {RoomInfo} info @param {import("./field.js").Field} field */
  draw({ boardsSeen }, { round }, { size, entrants }) {
    const whole = entrants.length === size;
    const count = (whole ? entrants.map(({ boards = 0 }) => boards) : [...boardsSeen.values()]).reduce((sum, boards) => sum + boards, 0);
    const step = STEPS.find((boards) => boards >= size * BOARDS_EACH) ?? 5000;
    const goal = (Math.floor(count / step) + 1) * step;
    const figure = whole ? String(count) : t("wall.rush.atLeast", { count });
    setText(byId("together-count"), figure);
    byId("together-count").style.setProperty("--letters", String(figure.length));
    setText(byId("together-words"), t("wall.rush.together", { count }));
    setText(byId("together-goal"), t("wall.rush.goal", { count: goal }));
    byId("together-meter").style.setProperty("--progress", (count / goal).toFixed(3));
    if (round === this.#drawn.round && goal > this.#drawn.goal && count >= this.#drawn.goal) {
      announce(t("together.round", { count: this.#drawn.goal }));
      confetti();
    }
    this.#drawn = { round, goal };
  }
}
