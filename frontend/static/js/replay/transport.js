// The replay's controls: play, pause, scrub and speed.

import { byId, onClicks, setText } from "../ui/dom.js";
import { formatTenths, formatTime } from "../ui/format.js";
import { t } from "../words.js";

/** @param {import("./state.js").Loop} loop */
export function setUpTransport(loop) {
  const scrub = byId("scrub", HTMLInputElement);
  scrub.max = String(loop.state.endMs);
  scrub.addEventListener("input", () => loop.dispatch({ type: "seek", ms: scrub.valueAsNumber }));
  onClicks({ play: () => loop.dispatch({ type: "toggle" }) });
  byId("speeds").addEventListener("change", ({ target }) => loop.dispatch({ type: "speed", speed: Number(/** @type {HTMLInputElement} */ (target).value) }));
  // Space presses a button that has the focus, so one that was clicked passes the focus on.
  byId("theatre").addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element && target.closest("button")) byId("play").focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    if (event.code !== "Space" || (event.target instanceof Element && event.target.closest("button, dialog"))) return;
    event.preventDefault();
    loop.dispatch({ type: "toggle" });
  });
}

/** @param {import("./state.js").State} state */
export function drawTransport({ ms, endMs, playing }) {
  const scrub = byId("scrub", HTMLInputElement);
  scrub.value = String(ms);
  // A screen reader would read every value of a slider that runs.
  if (!playing) scrub.setAttribute("aria-valuetext", t("replay.transport.seconds", { seconds: formatTenths(ms / 1000) }));
  setText(byId("time"), `${formatTime(ms, 1)} / ${formatTime(endMs, 1)}`);
  setText(byId("play"), t(playing ? "replay.transport.pause" : ms >= endMs ? "replay.transport.again" : "replay.transport.play"));
}
