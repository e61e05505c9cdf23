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
  addEventListener("keydown", (event) => {
    if (event.code !== "Space" || (event.target !== document.body && event.target !== scrub)) return;
    event.preventDefault();
    loop.dispatch({ type: "toggle" });
  });
}

/** @param {import("./state.js").State} state */
export function drawTransport({ ms, endMs, playing }) {
  const scrub = byId("scrub", HTMLInputElement);
  scrub.value = String(ms);
  // A screen reader would read every value of a slider that runs.
  if (!playing) scrub.ariaValueText = t("replay.transport.seconds", { seconds: formatTenths(ms / 1000) });
  setText(byId("time"), `${formatTime(ms, 1)} / ${formatTime(endMs, 1)}`);
  setText(byId("play"), t(playing ? "replay.transport.pause" : ms >= endMs ? "replay.transport.again" : "replay.transport.play"));
}
