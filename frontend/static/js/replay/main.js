// The replay of a finished round.

import { Loop } from "../loop.js";
import { fetchSnapshot, request } from "../net/api.js";
import { page } from "../page.js";
import { hostToken } from "../storage.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { ReplayView } from "./view.js";

const loop = new Loop(initialState(), update, ReplayView);

const recorded = request(`/${page.code}/rounds/${page.round}`, { token: hostToken(page.code) }).then((response) => response.json());
Promise.all([recorded, fetchSnapshot(page.code)]).then(
  ([round, room]) => loop.dispatch({ type: "loaded", round, room }),
  (error) => loop.dispatch({ type: "refused", text: error.message }),
);
