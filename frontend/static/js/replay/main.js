// The replay of a finished round. It listens to its room, so that a name which goes there goes here too.

import { Loop } from "../loop.js";
import { fetchSnapshot } from "../net/api.js";
import { connectRoom } from "../net/connect-room.js";
import { page } from "../page.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { say } from "../words.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { ReplayView } from "./view.js";

const loop = new Loop(initialState(), update, ReplayView);

setUpLanguagePicker();
// A replay needs no socket to begin, and plays where sockets are blocked.
fetchSnapshot(page.code).then(
  (room) => loop.state.room || loop.dispatch({ type: "room", room }),
  (error) => loop.state.room || loop.dispatch({ type: "refused", text: error.message }),
);
connectRoom({
  hello: () => ({ role: "spectator", boards: 1 }),
  onEvents(events) {
    for (const event of events) if (event.type === "welcome" || event.type === "room") loop.dispatch({ type: "room", room: event.room });
  },
  onEnd: (reason) => reason.code === "no_room" && loop.dispatch({ type: "refused", text: say(reason) }),
});
