// A stand-in for a device that has never seen the site: it fetches what a browser did, and takes a seat.
// Two cores cannot be thirty browsers.

import { on, once } from "node:events";
import http from "node:http";
import WebSocket from "ws";

/** A browser's limit for one host. */
const CONNECTIONS = 6;
const HEADERS = { "Accept-Encoding": "gzip, deflate", "Accept-Language": "en" };

/**
 * Resolves once the server has welcomed it.
 * @param {number} port @param {string} code of the room @param {string} name
 * @param {string[][]} waves paths: those of one wave are asked for together, once the last wave has come
 */
export async function standIn(port, code, name, waves) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  for (const paths of waves) {
    await Promise.all(paths.map(async (path) => {
      const [response] = await once(http.get({ agent, host: "127.0.0.1", port, path, headers: HEADERS }), "response");
      if (response.statusCode !== 200) throw new Error(`GET ${path}: ${response.statusCode}`);
      await once(response.resume(), "end");
    }));
  }
  agent.destroy();
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws/${code}`).once("upgrade", (response) => response.socket.unref());
  await once(socket, "open");
  socket.on("error", () => {}).send(JSON.stringify({ type: "hello", role: "racer", name }));
  for await (const [data] of on(socket, "message", { close: ["close"] })) if (data.includes('"welcome"')) return;
  throw new Error(`${name} was not let in`);
}
