// The home page: playing alone, and the ways into a room.

import { Loop } from "../loop.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { HomeView } from "./view.js";

const loop = new Loop(initialState(), update, HomeView);

addEventListener("pageshow", () => loop.dispatch({ type: "shown" }));
loop.dispatch({ type: "link", link: new URLSearchParams(location.search) });
