// A stand-in for a device that has never seen the site: it fetches what a browser did, and takes a seat.
// Two cores cannot be thirty browsers.

import { on, once } from "node:events";
import http from "node:http";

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
  const headers = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64") };
  const [, socket] = await once(http.get({ host: "127.0.0.1", port, path: `/ws/${code}`, headers }), "upgrade");
  const hello = Buffer.from(JSON.stringify({ type: "hello", role: "racer", name }));
  // One short text frame, with a mask of zeros.
  socket.on("error", () => {}).write(Buffer.concat([Buffer.from([0x81, 0x80 | hello.length, 0, 0, 0, 0]), hello]));
  for await (const [data] of on(socket, "data", { close: ["close"] })) if (data.includes('"welcome"')) return void socket.unref();
  throw new Error(`${name} was not let in`);
}
