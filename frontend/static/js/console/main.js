// The host's console.

import { Loop } from "../loop.js";
import { arriveInNewRoom } from "../new-room.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { needsTicks } from "../ui/open-rounds.js";
import { connect, findToken, hasOtherToken } from "./session.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { ConsoleView } from "./view.js";

/** Clocks and the racers' progress are drawn only this often. */
const TICK_MS = 250;

arriveInNewRoom("classroom");
const loop = new Loop(initialState(findToken()), update, ConsoleView);

setUpLanguagePicker();
addEventListener("hashchange", () => location.hash && location.reload());
setInterval(() => needsTicks(loop.state.room) && loop.dispatch({ type: "tick" }), TICK_MS);
// A console that was left open finds that it is another day.
document.addEventListener("visibilitychange", () => loop.dispatch({ type: "tick" }));
addEventListener("focus", () => loop.dispatch({ type: "tick" }));
// Another tab of this browser has replaced the host's token.
addEventListener("storage", () => loop.state.closed && hasOtherToken(loop.state) && loop.dispatch({ type: "notHost" }));
connect(loop);
