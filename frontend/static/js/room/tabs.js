// Lets a new tab learn whether another tab of this browser is sitting in its seat.

import { page } from "../page.js";

const ANSWER_MS = 400;
const CHANNEL = `sliderace.${page.code}`;

/** @param {import("./state.js").State} state */
export function answerOtherTabs(state) {
  const channel = new BroadcastChannel(CHANNEL);
  channel.addEventListener("message", ({ data }) => {
    if (state.seat && data.asks === state.seat.key) channel.postMessage({ holds: data.asks });
  });
}

/** @param {string} key @returns {Promise<boolean>} */
export function isHeldElsewhere(key) {
  const channel = new BroadcastChannel(CHANNEL);
  return new Promise((resolve) => {
    channel.addEventListener("message", ({ data }) => data.holds === key && resolve(true));
    channel.postMessage({ asks: key });
    setTimeout(() => resolve(false), ANSWER_MS);
  }).finally(() => channel.close());
}
