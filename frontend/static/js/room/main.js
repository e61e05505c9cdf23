// The room's page, on which a racer plays.

import { Loop } from "../loop.js";
import { arriveInNewRoom } from "../new-room.js";
import { beforeReload } from "../reload.js";
import { browserStore } from "../storage.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { clockRuns } from "../ui/rounds.js";
import { keepSeated } from "./seating.js";
import { initialState, isOutsideRun } from "./state.js";
import { answerOtherTabs } from "./tabs.js";
import { update } from "./update.js";
import { RoomView } from "./view.js";

const CLOCK_MS = 50;

arriveInNewRoom("friends");
const loop = new Loop(initialState(), update, RoomView);

setUpLanguagePicker();
browserStore.expire("run.", 1);
browserStore.expire("tries.", 180);
beforeReload(() => loop.dispatch({ type: "save" }));
addEventListener("pagehide", () => loop.dispatch({ type: "save" }));
document.addEventListener("visibilitychange", () => loop.dispatch({ type: "save" }));
setInterval(() => clockRuns(loop.state.room.info) && !isOutsideRun(loop.state) && loop.dispatch({ type: "tick" }), CLOCK_MS);
answerOtherTabs(loop.state);
keepSeated(loop);
