// Lets a new tab learn whether another tab of this browser is sitting in its seat.

import { page } from "../page.js";

const ANSWER_MS = 400;
const CHANNEL = `sliderace.${page.code}`;

/** Where site data is blocked a browser may refuse, and then its tabs share no seat anyway. */
function openChannel() {
  try {
    return new BroadcastChannel(CHANNEL);
  } catch {
    return null;
  }
}

/** @param {import("./state.js").State} state */
export function answerOtherTabs(state) {
  const channel = openChannel();
  channel?.addEventListener("message", ({ data }) => {
    if (state.seat && data.asks === state.seat.key) channel.postMessage({ holds: data.asks });
  });
}

/** @param {string} key @returns {Promise<boolean>} */
export function isHeldElsewhere(key) {
  const channel = openChannel();
  if (!channel) return Promise.resolve(false);
  return new Promise((resolve) => {
    channel.addEventListener("message", ({ data }) => data.holds === key && resolve(true));
    channel.postMessage({ asks: key });
    setTimeout(() => resolve(false), ANSWER_MS);
  }).finally(() => channel.close());
}
