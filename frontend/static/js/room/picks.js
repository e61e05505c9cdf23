// The rivals whom this racer chose to follow, in a room too big to show everyone.

import { fetchSnapshot } from "../net/api.js";
import { page } from "../page.js";
import { field, select } from "../ui/fields.js";
import { ask, toast } from "../ui/messages.js";
import { command, room, send } from "./session.js";

const MAX_PICKS = 4;

/** Racer ids. One pick too many drops the oldest. @type {number[]} */
export let picks = [];

// The server forgets them with each connection.
room.on("welcome", () => picks.length > 0 && send({ type: "follow", racers: picks }));

export async function pickRival() {
  const snapshot = await fetchSnapshot(page.code).catch((error) => toast(error.message));
  if (!snapshot) return;
  const others = (snapshot.racers ?? []).filter(({ id, state }) => id !== room.you && state !== "waiting");
  others.sort((a, b) => a.name.localeCompare(b.name));
  const form = await ask({ title: "Follow a racer", action: "Follow" }, field("Racer", select("racer", 0, others.map(({ id, name }) => [id, name]))));
  if (!form?.has("racer")) return;
  picks = [...new Set([...picks, Number(form.get("racer"))])].slice(-MAX_PICKS);
  command({ type: "follow", racers: picks });
}
