// A small reverse proxy: round robin over the instances that answer, with TLS and a path prefix if asked.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOST } from "./chromium.js";

function selfSignedCertificate() {
  const cwd = mkdtempSync(join(tmpdir(), "sliderace-tls-"));
  const goRoot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  execFileSync("go", ["run", join(goRoot, "src/crypto/tls/generate_cert.go"), "--host", HOST, "--ecdsa-curve", "P256"], { cwd, stdio: "pipe" });
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => readFileSync(join(cwd, name)));
  rmSync(cwd, { recursive: true });
  return { cert, key };
}

export class Proxy {
  output = "";
  /** Every WebSocket so far: {server, browser, upstream}, the last two being its sockets. */
  tunnels = [];
  /** Whether it passes a WebSocket's handshake on as a plain request, as a badly set up proxy does. */
  dropsUpgrade = false;
  /** How many WebSockets browsers have asked for. */
  handshakes = 0;
  #turns = { page: 0, socket: 0 };
  #listener;

  constructor(servers, { prefix = "/", tls = false } = {}) {
    Object.assign(this, { servers, prefix, tls });
  }

  get url() {
    return `${this.tls ? "https" : "http"}://${HOST}:${this.#listener.address().port}${this.prefix}`;
  }

  async start() {
    this.#listener = this.tls ? https.createServer(selfSignedCertificate()) : http.createServer();
    this.#listener.on("request", (request, response) => this.#forward(request, response).catch(() => response.writeHead(502).end()));
    this.#listener.on("upgrade", (request, socket) => this.#tunnel(request, socket).catch(() => socket.destroy()));
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  /** The open WebSockets carry nothing more, and neither end is told: a phone that was locked. */
  freeze() {
    for (const { browser, upstream } of this.tunnels) {
      browser.unpipe(upstream);
      upstream.unpipe(browser);
    }
  }

  /** Takes down the network behind it. Returns a function that mends it. */
  cut() {
    const servers = this.servers.splice(0);
    for (const { browser, upstream } of this.tunnels) [browser, upstream].forEach((socket) => socket.destroy());
    return () => this.servers.push(...servers);
  }

  dispose() {
    for (const { browser, upstream } of this.tunnels) [browser, upstream].forEach((socket) => socket.destroy());
    this.#listener.close();
    this.#listener.closeAllConnections();
  }

  async #dial(request, kind) {
    if (!request.url.startsWith(this.prefix)) throw new Error(`${request.url} is outside the prefix`);
    for (let tries = 0; tries < this.servers.length; tries++) {
      const server = this.servers[this.#turns[kind]++ % this.servers.length];
      const upstream = connect(server.port, "127.0.0.1");
      const path = request.url.slice(this.prefix.length - 1);
      if (await once(upstream, "connect").catch(() => false)) return { server, upstream, path };
    }
    throw new Error("no instance answers");
  }

  async #forward(request, response) {
    const { upstream, path } = await this.#dial(request, "page");
    const onward = http.request({ createConnection: () => upstream, path, method: request.method, headers: request.headers });
    onward.on("error", () => response.destroy());
    onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    response.on("close", () => upstream.destroy());
    request.pipe(onward);
  }

  async #tunnel(request, browser) {
    browser.on("error", () => browser.destroy());
    this.handshakes++;
    const { server, upstream, path } = await this.#dial(request, "socket");
    if (this.dropsUpgrade) delete request.headers.upgrade;
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.on("error", () => browser.destroy());
    upstream.write(`GET ${path} HTTP/1.1\r\n${headers.join("")}\r\n`);
    browser.pipe(upstream).pipe(browser);
    this.tunnels.push({ server, browser, upstream });
  }
}
