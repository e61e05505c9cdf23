// "Challenge a friend": makes a room of a solve, and hands over its link.

import { withHostKey } from "./host-key.js";
import { ApiError, createChallenge } from "./net/api.js";
import { ownName, rememberOwnName } from "./own-name.js";
import { page, shareUrl } from "./page.js";
import { browserStore, knownRooms, noteRoom, randomText, rememberHostedRoom, rememberSeat } from "./storage.js";
import { el } from "./ui/dom.js";
import { field } from "./ui/fields.js";
import { ask, askToCopy, sharePreview, toast } from "./ui/messages.js";
import { t } from "./words.js";

/** @typedef {{seed: string, width: number, height: number, style?: string, depth?: number, rush?: boolean, limitSeconds?: number, letters: string, at: number[], hints?: number}} SoloSolve */
/** @typedef {{room: string, round: number, token?: string}} RoomSolve `token` is the seat's. */

/** A challenge is open for 14 days, so an older one is not worth sending. */
const REUSED_FOR_MS = 13 * 86_400_000;

let busy = false;

/**
 * Resolves when its dialogs are closed, and shows any refusal itself.
 * @param {string} id of the solve, which gets one room however often it is sent, while that is open @param {SoloSolve | RoomSolve} solve
 */
export async function challengeFriend(id, solve) {
  if (busy) return;
  busy = true;
  try {
    const sent = knownRooms().find(({ sent, standing }) => sent?.solve === id && standing !== null && standing?.open !== false && Date.now() - sent.at < REUSED_FOR_MS);
    const code = sent?.code ?? (await ("room" in solve ? create(id, solve) : createWithName(id, solve)));
    if (code) await shareChallenge(code);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message);
  } finally {
    busy = false;
  }
}

/**
 * Shows the link of a room whose round is open.
 * @param {string} code @param {{own: boolean, listed: boolean, solved: boolean}} facts whether the reader is its challenger, home lists it, and the reader solved it
 */
export function shareChallenge(code, { own, listed, solved } = { own: true, listed: true, solved: true }) {
  const answers = !listed ? "challenge.answersHere" : browserStore.lasts("rooms") ? "challenge.answersAtHome" : "challenge.answersAtLink";
  const link = shareUrl(`r/${code}`);
  return askToCopy(
    { title: t("challenge.send"), action: t("link.copy"), cancel: t("dialog.close"), link },
    el("p", {}, t(own ? "challenge.how" : "challenge.howPassedOn")),
    sharePreview(link, { text: t(solved ? "challenge.shareText" : "challenge.shareTextUnsolved"), url: link }),
    el("p", { class: "soft small" }, t(answers)),
  );
}

/** @param {string} id @param {SoloSolve} solve */
async function createWithName(id, solve) {
  let [name, problem] = [ownName() || (page.person ? page.suggestedName : ""), ""];
  for (;;) {
    if (!name || problem) name = await askForName(name, problem);
    if (!name) return null;
    try {
      const code = await create(id, { ...solve, name });
      if (code) rememberOwnName(name);
      return code;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "bad_name") throw error;
      problem = error.message;
    }
  }
}

/** @param {string} name @param {string} problem */
async function askForName(name, problem) {
  const input = el("input", { name: "name", value: name, placeholder: page.suggestedName, autocomplete: "nickname", spellcheck: "false" });
  const form = await ask(
    { title: t("challenge.button"), action: t("challenge.name.action") },
    field(t("room.name.label"), input, t("challenge.name.help")),
    el("p", { class: "problem", role: "alert" }, problem),
  );
  return form ? String(form.get("name")).trim() || page.suggestedName : "";
}

/** @param {string} id @param {(SoloSolve | RoomSolve) & {name?: string}} body */
async function create(id, body) {
  const created = await withHostKey((key) => createChallenge(body, key));
  if (!created) return null;
  const { code, hostToken, token } = created;
  const now = Date.now();
  rememberHostedRoom(code, hostToken, "friends");
  rememberSeat(code, { key: randomText(26), name: body.name ?? "", token, pupil: false, seenAt: now });
  noteRoom(code, { kind: "friends", racedAt: now, sent: { solve: id, at: now } });
  return code;
}
