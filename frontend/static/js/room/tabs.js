// Lets a new tab learn whether another tab of this browser is sitting in its seat.

import { page } from "../page.js";

const ANSWER_MS = 400;
const channel = new BroadcastChannel(`sliderace.${page.code}`);
let heldKey = "";

channel.addEventListener("message", ({ data }) => {
  if (heldKey && data.asks === heldKey) channel.postMessage({ holds: heldKey });
});

/** @param {string} key of the seat that this tab has now, or "" */
export function holdSeat(key) {
  heldKey = key;
}

/** @param {string} key @returns {Promise<boolean>} */
export function isHeldElsewhere(key) {
  return new Promise((resolve) => {
    channel.addEventListener("message", ({ data }) => data.holds === key && resolve(true));
    channel.postMessage({ asks: key });
    setTimeout(() => resolve(false), ANSWER_MS);
  });
}
