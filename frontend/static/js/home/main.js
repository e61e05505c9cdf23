// The home page: playing alone, and the ways into a room.

import { Loop } from "../loop.js";
import { checkRooms } from "./own-rooms.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { HomeView } from "./view.js";

const loop = new Loop(initialState(), update, HomeView);

addEventListener("pageshow", () => loop.dispatch({ type: "shown" }));
addEventListener("pageshow", () => checkRooms(loop));
addEventListener("pagehide", () => loop.dispatch({ type: "left" }));
document.addEventListener("visibilitychange", () => loop.dispatch({ type: document.hidden ? "hidden" : "shown" }));
addEventListener("storage", () => loop.dispatch({ type: "stored" }));
loop.dispatch({ type: "link", link: new URLSearchParams(location.search) });
