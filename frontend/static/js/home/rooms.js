// Creating rooms.

import { withHostKey } from "../host-key.js";
import { createRoom } from "../net/api.js";
import { goToNewRoom } from "../new-room.js";
import { RUSH_SECONDS } from "../records.js";
import { BOT_LEVELS } from "../ui/bot-levels.js";
import { byId, el, fill, onClicks } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { afterPlan, FIRST_OFFER, FRIENDS_FINISH_SECONDS, FULL_RACES } from "../ui/plans.js";
import { t } from "../words.js";
import { kindOf, lastKind } from "./kind.js";

/** @import { Loop } from "./state.js" */

const FRIENDS = { finishSeconds: FRIENDS_FINISH_SECONDS };
/** A bot does not mind waiting, so its finish cuts nobody short. Hints are there as when playing alone. */
const AGAINST_BOT = { hints: true };

/** @param {Loop} loop */
export function setUpRooms(loop) {
  /** @param {string} [botLevel] */
  const openForFriends = (botLevel) => {
    // Nobody chose the daily puzzle's size and level.
    const game = loop.state.game.day ? lastKind() : loop.state.game;
    const hints = Boolean(game.depth || game.rush);
    open(loop, { kind: "friends", ...kindOf(game), hints, ...(game.rush && { limitSeconds: RUSH_SECONDS }), ...(botLevel ? AGAINST_BOT : FRIENDS) }, { botLevel });
  };
  onClicks({
    "create-friends": () => openForFriends(),
    "create-classroom": () => open(loop, { kind: "classroom", ...afterPlan(FIRST_OFFER.plan), ...FIRST_OFFER }),
    "create-competition": () => open(loop, { kind: "friends", ...afterPlan(FULL_RACES.plan), ...FULL_RACES }, { organised: true }),
  });
  const buttons = BOT_LEVELS.map(({ level, title }, rank) => {
    const pips = el("span", { class: "pips" }, ...BOT_LEVELS.map((_, i) => el("i", { class: i <= rank && "on" })));
    return el("button", { class: "button", onclick: () => openForFriends(level) }, t(title), pips);
  });
  fill(byId("bot-levels"), ...buttons);
}

/** @param {Loop} loop @param {Partial<Settings>} settings @param {{botLevel?: string, organised?: boolean}} [how] a bot to race at once, or that the host does not race */
async function open(loop, settings, { botLevel, organised } = {}) {
  if (loop.state.creating) return;
  loop.dispatch({ type: "creating", creating: true });
  try {
    const code = await withHostKey((key) => createRoom(settings, key));
    if (code === null) return loop.dispatch({ type: "creating", creating: false });
    goToNewRoom({ code, kind: settings.kind, organised }, botLevel);
  } catch (error) {
    loop.dispatch({ type: "creating", creating: false });
    toast(/** @type {Error} */ (error).message);
  }
}
