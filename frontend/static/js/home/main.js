// The home page: playing alone, and the ways into a room.

import { Loop } from "../loop.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { dailyGame } from "./daily.js";
import { offerDaily } from "./daily-view.js";
import { checkChallenges, checkRooms } from "./own-rooms.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { HomeView } from "./view.js";

const DATE_CHECK_MS = 30_000;

const loop = new Loop(initialState(), update, HomeView);

setUpLanguagePicker();
addEventListener("pageshow", () => loop.dispatch({ type: "shown" }));
addEventListener("pageshow", () => checkRooms(loop));
addEventListener("pagehide", () => loop.dispatch({ type: "left" }));
document.addEventListener("visibilitychange", () => loop.dispatch({ type: document.hidden ? "hidden" : "shown" }));
document.addEventListener("visibilitychange", () => document.hidden || checkChallenges(loop));
addEventListener("storage", () => loop.dispatch({ type: "stored" }));
setInterval(() => loop.dispatch({ type: "stored" }), DATE_CHECK_MS);
followLink(new URLSearchParams(location.search));

/** A link to today's seed would show the daily puzzle without its clock. @param {URLSearchParams} link */
function followLink(link) {
  const { today, solved } = loop.state.daily;
  const toDaily = link.has("daily") || (link.get("seed") === dailyGame(today).seed && !solved);
  loop.dispatch({ type: "link", link: toDaily ? new URLSearchParams() : link });
  if (toDaily) offerDaily(loop);
}
