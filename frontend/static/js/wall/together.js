// In a rush: the boards that the room has solved in all, on their way to the host's goal, or else to the next round number.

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
  draw({ room, boardsSeen }, { round, race }, { size, entrants }) {
    const [home, element] = [byId(race?.goal ? "goal-strip" : "together-home"), byId("together")];
    if (element.parentElement !== home) home.append(element);
    element.classList.toggle("reached", (room.tally?.boards ?? 0) >= (race?.goal || Infinity));
    if (race?.goal) return this.#drawGoal(round, race.goal, room.tally?.boards);
    const whole = entrants.length === size;
    const count = (whole ? entrants.map(({ boards = 0 }) => boards) : [...boardsSeen.values()]).reduce((sum, boards) => sum + boards, 0);
    const step = STEPS.find((boards) => boards >= size * BOARDS_EACH) ?? 5000;
    const goal = (Math.floor(count / step) + 1) * step;
    drawCount(count, goal, whole ? String(count) : t("wall.rush.atLeast", { count }), t("wall.rush.goal", { count: goal }));
    if (round === this.#drawn.round && goal > this.#drawn.goal && count >= this.#drawn.goal) {
      announce(t("together.round", { count: this.#drawn.goal }));
      confetti();
    }
    this.#drawn = { round, goal };
  }

  /** @param {number} round @param {number} goal @param {number} [boards] as the server has counted them, once it has */
  #drawGoal(round, goal, boards) {
    const count = boards ?? 0;
    const words = count < goal ? t("wall.rush.toGo", { goal, count: goal - count }) : t("wall.rush.reached", { goal });
    drawCount(count, goal, String(count), words);
    if (boards === undefined) return;
    if (round === this.#drawn.round && this.#drawn.goal === goal && count >= goal) {
      announce(words);
      confetti();
    }
    this.#drawn = { round, goal: count < goal ? goal : Infinity };
  }
}

/** @param {number} count @param {number} goal @param {string} figure the count, as shown @param {string} words about the goal */
function drawCount(count, goal, figure, words) {
  setText(byId("together-count"), figure);
  byId("together-count").style.setProperty("--letters", String(figure.length));
  setText(byId("together-words"), t("wall.rush.together", { count }));
  setText(byId("together-goal"), words);
  byId("together-meter").style.setProperty("--progress", Math.min(1, count / goal).toFixed(3));
}
