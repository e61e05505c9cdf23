// The calls of docs/api.md.

import { siteUrl } from "../page.js";
import { pause } from "../pause.js";
import { hostToken, rememberHostedRoom } from "../storage.js";
import { language, say, t } from "../words.js";
import { parseAnswer } from "./parse.js";

const RETRIES = 3;
/** A reader is told of a longer wait, not kept in it. */
const LONGEST_RETRY_SECONDS = 10;

/** A refusal, or no answer at all (code "offline"). Its message is fit to show. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @typedef {{method?: string, token?: string, body?: BodyInit, type?: string}} Options */

/** Calls a route of the rooms. @param {string} path below api/rooms @param {Options} [options] */
export function request(path, options) {
  return call(`api/rooms${path}`, options);
}

/**
 * Resolves only with a good response, and otherwise throws an ApiError. A GET that finds its room
 * busy is sent again, when the server says.
 * @param {string} path @param {Options} [options]
 */
async function call(path, { method = "GET", token, body, type } = {}) {
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(type && { "Content-Type": type }) };
  const send = () =>
    fetch(siteUrl(path), { method, headers, body, cache: "no-store" }).catch(() => {
      throw new ApiError("offline", t("connection.unreachable"));
    });
  let response = await send();
  for (let retries = 0; retries < RETRIES && method === "GET" && response.status === 429; retries++) {
    const seconds = Number(response.headers.get("Retry-After")) || 1;
    if (seconds > LONGEST_RETRY_SECONDS) break;
    // Jitter keeps a class from coming back all at once.
    await pause((seconds + Math.random() / 2) * 1000);
    response = await send();
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new ApiError(
    refusal.code ?? "unavailable",
    refusal.message ? say(refusal) : t("connection.httpError", { status: response.status }),
  );
}

/**
 * Creates a room in the page's language, and remembers that this browser hosts it.
 * @param {Partial<Settings>} settings @param {string} [hostKey] @returns {Promise<string>} its code
 */
export async function createRoom(settings, hostKey) {
  const body = JSON.stringify({ language, ...settings });
  const response = await request("", { method: "POST", token: hostKey, body, type: "application/json" });
  const { code, hostToken } = await response.json();
  rememberHostedRoom(code, hostToken, settings.kind ?? "friends");
  return code;
}

/** @param {object} solve @param {string} [hostKey] @returns {Promise<{code: string, hostToken: string, token: string}>} */
export async function createChallenge(solve, hostKey) {
  return (await call("api/challenges", { method: "POST", token: hostKey, body: JSON.stringify({ language, ...solve }), type: "application/json" })).json();
}

/** @param {string} code @returns {Promise<Snapshot>} */
export async function fetchSnapshot(code) {
  return parseAnswer(await request(`/${encodeURIComponent(code)}`));
}

/**
 * Waits for a finished round's shortest solution. Resolves with null if there is none to be had, or
 * once `wanted` says that nobody is looking any more.
 * @param {string} code @param {number} round @param {() => boolean} [wanted]
 * @param {() => void} [onSearching] called each time that the answer is still to come
 * @returns {Promise<Par | null>}
 */
export async function fetchPar(code, round, wanted = () => true, onSearching) {
  for (let waitMs = 300; waitMs < 60_000 && wanted(); waitMs *= 1.5) {
    /** @type {Par} */
    const par = await request(`/${code}/rounds/${round}/par`, { token: hostToken(code) })
      .then((response) => response.json())
      .catch((error) => ({ state: error.code === "no_round" || error.code === "no_room" ? "none" : "searching" }));
    if (par.state !== "searching") return par.state === "found" ? par : null;
    onSearching?.();
    await pause(waitMs);
  }
  return null;
}

/**
 * Waits for the shortest solution of a board that `letters` solve. Throws if the server does not come to an answer.
 * @param {{width: number, height: number, tiles: number[]}} board @param {string} letters @returns {Promise<Par>}
 */
export async function fetchSoloPar({ width, height, tiles }, letters) {
  const body = JSON.stringify({ width, height, tiles, letters });
  for (let waitMs = 300; waitMs < 60_000; waitMs *= 1.5) {
    const par = await (await call("api/par", { method: "POST", body, type: "application/json" })).json();
    if (par.state !== "searching") return par;
    await pause(waitMs);
  }
  throw new ApiError("unavailable", t("connection.unreachable"));
}

/** The taught method's next step for an unsolved board. @param {number[]} tiles @param {number} width @returns {Promise<Hint>} */
export async function fetchHint(tiles, width) {
  const board = tiles.map((tile, cell) => (cell === 0 ? tile : `${cell % width ? "+" : "/"}${tile}`)).join("");
  return (await call(`api/hint?board=${board}`)).json();
}
