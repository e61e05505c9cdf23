// The room's dialogs. Each asks, and then sends what was decided.

import { nameTag } from "../ui/badges.js";
import { BOT_LEVELS } from "../ui/bot-levels.js";
import { el } from "../ui/dom.js";
import { checkbox, field, secondsSelect, select, sizeFields, sizeFrom } from "../ui/fields.js";
import { ask } from "../ui/messages.js";
import { command, room } from "./session.js";

let botLevel = "casual";

export async function changeSettings() {
  if (!room.info) return;
  const { settings, host } = room.info;
  const seed = el("input", { name: "seed", value: host?.seed ?? "", placeholder: "Random", pattern: ".{0,64}", title: "Up to 64 characters", autocomplete: "off", autocapitalize: "none" });
  const form = await ask(
    { title: "Settings", action: "Save" },
    el(
      "div",
      { class: "fields" },
      ...sizeFields(settings),
      field("Time limit", secondsSelect("limitSeconds", settings.limitSeconds, [30, 60, 120, 180, 300, 600, 1200, 1800, 3600, 7200])),
      field("After first finish", secondsSelect("finishSeconds", settings.finishSeconds ?? 0, [0, 10, 30, 60, 120], "Wait for all")),
      field("Winner", select("winBy", settings.winBy, [["time", "Fastest time"], ["moves", "Fewest moves"]])),
      field("Scramble", select("style", settings.style, [["uniform", "Fully mixed"], ["swaps", "Seven swaps"]])),
    ),
    field("Next round's seed", seed, "The same seed always gives the same board."),
    el(
      "div",
      { class: "field" },
      checkbox("classic", settings.classic, "Classic", "A click moves only a tile beside the blank."),
      checkbox("hideBoards", settings.hideBoards, "Hide boards", "Racers see only their own board."),
      checkbox("locked", settings.locked, "Lock the room", "Nobody new can join."),
    ),
  );
  if (!form) return;
  const chosen = {
    ...sizeFrom(form),
    ...Object.fromEntries(["limitSeconds", "finishSeconds"].map((name) => [name, Number(form.get(name))])),
    ...Object.fromEntries(["winBy", "style", "seed"].map((name) => [name, form.get(name)])),
    ...Object.fromEntries(["classic", "hideBoards", "locked"].map((name) => [name, form.has(name)])),
  };
  command({ type: "settings", settings: chosen });
}

export async function rename() {
  const input = el("input", { name: "name", value: room.me?.name, required: true, autocomplete: "off" });
  const answer = ask({ title: "Change your name", action: "Save" }, field("Your name", input));
  input.select();
  if (await answer) command({ type: "rename", name: input.value });
}

export async function addBot() {
  const choices = BOT_LEVELS.map(({ level, title }) =>
    el("label", {}, el("input", { type: "radio", name: "level", value: level, checked: level === botLevel }), title),
  );
  const form = await ask({ title: "Add a bot", action: "Add" }, el("div", { class: "segments", role: "radiogroup", "aria-label": "Level" }, ...choices));
  if (form) command({ type: "addBot", level: (botLevel = String(form.get("level"))) });
}

/** @param {Racer} racer */
export async function removeRacer(racer) {
  if (racer.bot) return command({ type: "remove", racer: racer.id });
  const form = await ask(
    { title: "Remove this racer?", action: "Remove", danger: true },
    nameTag(racer),
    checkbox("ban", false, "Ban them too", "Without a ban, they may join again."),
  );
  if (form) command({ type: form.has("ban") ? "ban" : "remove", racer: racer.id });
}

export async function giveUp() {
  const round = room.info?.round;
  const sure = await ask({ title: "Give up this round?", action: "Give up", cancel: "Keep going", danger: true });
  if (sure) command({ type: "giveUp", round });
}

export async function endRound() {
  if (room.info?.phase === "countdown") return command({ type: "end" });
  const words = { title: "End the round for everyone?", action: "End it", cancel: "Keep going", danger: true };
  if (await ask(words, el("p", { class: "soft" }, "Those who have not finished are ranked by how near they came."))) command({ type: "end" });
}

export async function leave() {
  const racing = room.me?.state === "racing" && el("p", { class: "soft" }, "That gives up this round.");
  if (await ask({ title: "Leave the room?", action: "Leave", cancel: "Stay", danger: true }, racing)) command({ type: "leave" });
}
