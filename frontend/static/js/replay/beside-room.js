// A replay that a racer's page opened, in a tab of its own. The seat stays in the other tab, so the way back is to close this one.

import { page } from "../page.js";
import { browserSeat } from "../storage.js";

export function backToOwnTab() {
  if (location.hash === "#beside-room" && browserSeat(page.code)) window.close();
}
