// The wall. It never has the host's powers, so a projector cannot show a secret.

import { Loop } from "../loop.js";
import { connectRoom } from "../net/connect-room.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { needsTicks } from "../ui/open-rounds.js";
import { takeFollowedLanguage, THIS_WALL } from "./language.js";
import { readOptions } from "./options.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { WallView } from "./view.js";

const CLOCK_MS = 100;

const loop = new Loop(initialState(readOptions(location.search), takeFollowedLanguage()), update, WallView);

loop.dispatch({
  type: "connect",
  connection: connectRoom({
    hello: () => ({ role: "spectator", boards: innerWidth * innerHeight > 500_000 ? 200 : 35 }),
    onEvents: (events) => loop.dispatch({ type: "events", events }),
    onEnd: (reason) => loop.dispatch({ type: "ended", reason }),
  }),
});
setUpLanguagePicker(THIS_WALL);
// A change of language waits for a dialog to close, and for full screen to end.
for (const type of ["close", "fullscreenchange"]) document.addEventListener(type, () => loop.dispatch({ type: "undisturbed" }), { capture: true });
setInterval(() => needsTicks(loop.state.room) && loop.dispatch({ type: "tick" }), CLOCK_MS);
