// The day and the time until which a round is open, as fields of a dialog.

import { el, setText } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { formatDeadline } from "../ui/open-rounds.js";
import { t } from "../words.js";
import { fromFields, lastDeadline, toFields } from "./deadline.js";
import { serverNow } from "./state.js";

const PROBLEMS = { empty: "console.deadline.empty", skipped: "console.deadline.skipped", past: "console.deadline.past", far: "console.deadline.far" };

export class DeadlineFields {
  #state;
  #date;
  #time;
  #reading = el("p", { role: "status" });

  /** @param {import("./state.js").State} state @param {number} at */
  constructor(state, at) {
    const [now, { date, time }] = [serverNow(state), toFields(at)];
    this.#state = state;
    this.#date = el("input", { type: "date", value: date, min: toFields(now).date, max: toFields(lastDeadline(now)).date });
    this.#time = el("input", { type: "time", value: time });
    const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
    this.element = el(
      "div",
      { class: "deadline", oninput: () => this.check() },
      el("div", { class: "fields" }, field(t("console.deadline.day"), this.#date), field(t("console.deadline.time"), this.#time)),
      this.#reading,
      el("p", { class: "soft small" }, t("console.deadline.zone", { zone })),
    );
    this.check();
  }

  /** Says what the fields mean, or why they will not do. Returns the seconds from now to the deadline, or 0. */
  check() {
    const { at, seconds, problem } = fromFields({ date: this.#date.value, time: this.#time.value }, serverNow(this.#state));
    const refusal = problem ? t(PROBLEMS[problem]) : "";
    this.#date.setCustomValidity(refusal);
    this.#reading.className = problem ? "problem" : "deadline-reading";
    setText(this.#reading, refusal || t("open.until", { deadline: formatDeadline(at) }));
    return problem ? 0 : seconds;
  }
}
