// The replay's clock, and its controls: play, pause, scrub and speed.

import { byId, setText } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";

/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_MS = 500;

export class Transport {
  ms = 0;
  speed = 1;
  #endMs;
  #onTime;
  #frame = 0;
  #scrub = byId("scrub", HTMLInputElement);

  /** @param {number} endMs @param {(ms: number, playing: boolean) => void} onTime */
  constructor(endMs, onTime) {
    this.#endMs = endMs;
    this.#onTime = onTime;
    this.#scrub.max = String(endMs);
    this.#scrub.addEventListener("input", () => this.seek(this.#scrub.valueAsNumber));
    byId("play").addEventListener("click", () => this.#toggle());
    byId("speeds").addEventListener("change", ({ target }) => (this.speed = Number(/** @type {HTMLInputElement} */ (target).value)));
    addEventListener("keydown", (event) => {
      if (event.code !== "Space" || (event.target !== document.body && event.target !== this.#scrub)) return;
      event.preventDefault();
      this.#toggle();
    });
  }

  play() {
    if (this.ms >= this.#endMs) this.seek(0);
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      const ms = Math.min(this.#endMs, this.ms + Math.min(now - last, LONGEST_FRAME_MS) * this.speed);
      last = now;
      this.#frame = ms < this.#endMs ? requestAnimationFrame(advance) : 0;
      this.#show(ms, true);
    };
    advance();
  }

  /** Pauses at a time. @param {number} ms */
  seek(ms) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#show(Math.max(0, Math.min(this.#endMs, ms)), false);
  }

  #toggle() {
    if (this.#frame) this.seek(this.ms);
    else this.play();
  }

  /** @param {number} ms @param {boolean} playing */
  #show(ms, playing) {
    this.ms = ms;
    this.#scrub.value = String(ms);
    // A screen reader would read every value of a slider that runs.
    if (!this.#frame) this.#scrub.ariaValueText = `${(ms / 1000).toFixed(1)} seconds`;
    setText(byId("time"), `${formatTime(ms, 1)} / ${formatTime(this.#endMs, 1)}`);
    setText(byId("play"), this.#frame ? "Pause" : ms >= this.#endMs ? "Again" : "Play");
    this.#onTime(ms, playing);
  }
}
