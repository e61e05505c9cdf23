// The web proxy that Firefox and WebKit are given. It leads to one server on loopback, and nowhere else.

import { once } from "node:events";
import http from "node:http";
import { connect } from "node:net";
import { HOST } from "../harness/chromium.js";

const pathOf = ({ url }) => url.replace(/^\w+:\/\/[^/]+/, "");

/** Firefox asks for a tunnel to a WebSocket, but WebKit hands its proxy the handshake. */
function handshake(request) {
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return `GET ${pathOf(request)} HTTP/1.1\r\n${headers.join("")}\r\n`;
}

export class Gate {
  output = "";
  /** How many requests and sockets found the server down. */
  misses = 0;
  #port;
  #listener = http.createServer();
  #sockets = new Set();

  constructor(server) {
    this.#port = server.port;
  }

  get port() {
    return this.#listener.address().port;
  }

  async start() {
    this.#listener.on("connection", (socket) => this.#sockets.add(socket.on("error", () => socket.destroy())));
    this.#listener.on("request", (request, response) => this.#forward(request, response));
    this.#listener.on("connect", (request, socket) => this.#tunnel(request.url, socket, () => socket.write("HTTP/1.1 200 OK\r\n\r\n")));
    this.#listener.on("upgrade", (request, socket) => this.#tunnel(request.headers.host, socket, (upstream) => upstream.write(handshake(request))));
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  dispose() {
    this.#listener.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #admits(host) {
    const ours = [HOST, "localhost"].some((name) => host === `${name}:${this.#port}`);
    if (!ours) this.output += `refused ${host}\n`;
    return ours;
  }

  #forward(request, response) {
    const { method, headers } = request;
    if (!this.#admits(headers.host)) return response.writeHead(403).end();
    const onward = http.request({ host: "127.0.0.1", port: this.#port, agent: false, path: pathOf(request), method, headers });
    onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    onward.on("error", () => {
      this.misses++;
      if (response.headersSent) response.destroy();
      else response.writeHead(502).end();
    });
    request.pipe(onward);
  }

  #tunnel(host, browser, onOpen) {
    if (!this.#admits(host)) return browser.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const upstream = connect(this.#port, "127.0.0.1", () => {
      onOpen(upstream);
      browser.pipe(upstream).pipe(browser);
    });
    upstream.on("error", () => {
      this.misses++;
      browser.destroy();
    });
    browser.on("close", () => upstream.destroy());
  }
}
