// People whose screens a test does not look at: bare sockets, which cost far less than pages.

import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import WebSocket from "ws";

async function greet(url, hello) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  socket.on("error", () => {}); // A test may kill the server.
  socket.send(JSON.stringify({ type: "hello", ...hello }));
  await once(socket, "message");
  return socket;
}

/** Two solves in one millisecond would tie, whichever was sent first. */
async function nextMillisecond() {
  for (const began = Date.now(); Date.now() <= began; ) await pause(1);
}

/**
 * Opens a socket to a room for each hello, and waits for their welcomes. They end with the server.
 * Returns `send(message, index)`, which waits until the server has read it, and has `close()`.
 */
export async function openSockets(server, code, hellos) {
  const sockets = await Promise.all(hellos.map((hello) => greet(`${server.directUrl.replace("http", "ws")}ws/${code}`, hello)));
  const send = (message, index = 0) =>
    new Promise((resolve, reject) => {
      const socket = sockets[index];
      const done = () => resolve(void socket.off("pong", done).off("close", done));
      socket.on("pong", done).on("close", done).send(JSON.stringify(message), (error) => error && reject(error));
      socket.ping();
    }).then(nextMillisecond);
  return Object.assign(send, { close: () => sockets.forEach((socket) => socket.close()) });
}

/** Returns a function that sends a message as the room's host. */
export function hostOf(server, { code, hostToken }) {
  return openSockets(server, code, [{ role: "spectator", hostToken }]);
}
