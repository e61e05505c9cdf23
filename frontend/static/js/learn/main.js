// Learn: from sliding one tile to solving a 4x4.

import { Loop } from "../loop.js";
import { setUpLanguagePicker } from "../ui/language-picker.js";
import { initialState } from "./state.js";
import { update } from "./update.js";
import { LearnView } from "./view.js";

setUpLanguagePicker();
new Loop(initialState(), update, LearnView).dispatch({ type: "resume" });
