// Creating rooms, and the list of those that this browser hosts.

import { ApiError, createRoom } from "../net/api.js";
import { page, siteUrl } from "../page.js";
import { hostedRooms, tabStore } from "../storage.js";
import { BOT_LEVELS } from "../ui/bot-levels.js";
import { byId, el, fill } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { ask, toast } from "../ui/messages.js";
import { soloSize } from "./solo.js";

const CLASS_PLAN = Array(3).fill({ width: 3, height: 3, limitSeconds: 180 });
let creating = false;

export function setUpRooms() {
  byId("create-friends").addEventListener("click", () => open({ kind: "friends", ...soloSize() }));
  byId("create-classroom").addEventListener("click", () => open({ kind: "classroom", plan: CLASS_PLAN }));
  fill(byId("bot-levels"), ...BOT_LEVELS.map(botButton));
  listHostedRooms();
  addEventListener("pageshow", () => {
    creating = false;
    listHostedRooms();
  });
}

/** @param {{level: string, title: string}} bot @param {number} rank */
function botButton({ level, title }, rank) {
  const pips = el("span", { class: "pips" }, ...BOT_LEVELS.map((_, i) => el("i", { class: i <= rank && "on" })));
  return el("button", { class: "button", onclick: () => open({ kind: "friends", ...soloSize() }, level) }, title, pips);
}

/** @param {Partial<Settings>} settings @param {string} [botLevel] a bot to race at once */
async function open(settings, botLevel) {
  if (creating) return;
  creating = true;
  try {
    const code = await createWithHostKey(settings);
    creating = code !== null;
    if (code === null) return;
    if (settings.kind === "friends") tabStore.set(`created.${code}`, { botLevel });
    location.assign(hostUrl({ code, kind: settings.kind }));
  } catch (error) {
    creating = false;
    toast(/** @type {Error} */ (error).message);
  }
}

/** Resolves with null if the key is needed and not given. @param {Partial<Settings>} settings */
async function createWithHostKey(settings) {
  let [needed, key, problem] = [page.needsHostKey, tabStore.get("hostKey", ""), ""];
  for (;;) {
    if (needed && !key) key = await askForHostKey(problem);
    if (needed && !key) return null;
    try {
      const code = await createRoom(settings, key);
      tabStore.set("hostKey", key || undefined);
      return code;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "bad_host_key") throw error;
      [needed, key, problem] = [true, "", error.message];
    }
  }
}

/** @param {string} problem */
async function askForHostKey(problem) {
  const input = el("input", { name: "key", type: "password", required: true, pattern: "[ -~]+", title: "Plain letters, digits and signs", autocomplete: "current-password" });
  const form = await ask(
    { title: "This server needs a host key", action: "Create the room" },
    field("Host key", input, "Ask whoever runs the server. Joining a room needs no key."),
    el("p", { class: "problem", role: "alert" }, problem),
  );
  return String(form?.get("key") ?? "").trim();
}

/** @param {{code: string, kind?: string}} room */
function hostUrl({ code, kind }) {
  return siteUrl(kind === "classroom" ? `r/${code}/host` : `r/${code}`);
}

function listHostedRooms() {
  const items = hostedRooms().map((room) => {
    const day = new Date(room.savedAt).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    const detail = `${room.kind === "classroom" ? "Classroom" : "Friends"} · ${day}`;
    return el("li", {}, el("a", { class: "button", href: hostUrl(room) }, el("b", {}, room.code), el("small", {}, detail)));
  });
  byId("hosted").hidden = items.length === 0;
  fill(byId("hosted-list"), ...items);
}
