// Real processes on loopback: sliderace, and redis-server.

import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { HOST } from "./chromium.js";

/** Whether we now listen on the port. The listener does not keep the process alive. */
async function listenOn(port) {
  const listener = createServer().listen(port, "127.0.0.1").unref();
  return (await once(listener, "listening").catch(() => false)) && listener;
}

/**
 * Below the ports that the system hands out by itself, so that none is taken while its program
 * restarts. Listening on the odd port above it keeps other workers off it.
 */
export async function freePort() {
  for (;;) {
    const port = 20_000 + 2 * randomInt(6000);
    const trial = (await listenOn(port + 1)) && (await listenOn(port));
    if (!trial) continue;
    trial.close();
    return port;
  }
}

/** A program with a port and a folder of its own, which it keeps across restarts. */
class Program {
  output = "";
  folder = mkdtempSync(join(tmpdir(), "sliderace-test-"));
  #child;

  async start() {
    this.port ??= await freePort();
    const [command, ...args] = this.commandLine();
    const child = (this.#child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"] }));
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.output += text));
    await once(child, "spawn");
    while (!(await this.ready())) {
      if (child.exitCode !== null) throw new Error(`${command} stopped:\n${this.output}`);
      await pause(20);
    }
    return this;
  }

  /** kill -9, unless another signal is named. `start` brings it back. */
  async kill(signal = "SIGKILL") {
    if (this.#child?.kill(signal)) await once(this.#child, "exit");
  }

  async dispose() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export class Redis extends Program {
  get url() {
    return `redis://127.0.0.1:${this.port}`;
  }

  commandLine() {
    return ["redis-server", "--bind", "127.0.0.1", "--port", String(this.port), "--dir", this.folder, "--save", ""];
  }

  async ready() {
    const socket = connect(this.port, "127.0.0.1");
    return once(socket, "connect").then(() => true, () => false).finally(() => socket.destroy());
  }
}

export class Server extends Program {
  constructor({ redis, args = [], binary = process.env.SLIDERACE_BINARY } = {}) {
    super();
    this.binary = binary;
    this.args = [...(redis ? ["--redis", redis.url] : ["--data", this.folder]), ...args];
  }

  /** The site's root for browsers. */
  get url() {
    return `http://${HOST}:${this.port}/`;
  }

  /** The site's root for Node and other programs, which do not know HOST. */
  get directUrl() {
    return `http://127.0.0.1:${this.port}/`;
  }

  commandLine() {
    return [this.binary, "--addr", `127.0.0.1:${this.port}`, ...this.args];
  }

  ready() {
    return fetch(`${this.directUrl}readyz`).then((response) => response.ok, () => false);
  }

  /** Calls api/rooms + path, and returns the JSON of a good answer. */
  async api(path, { token, body, method = body ? "POST" : "GET" } = {}) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${this.directUrl}api/rooms${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  /** Returns {code, hostToken}. Rounds are 3x3 with a 1 s countdown, unless the settings differ. */
  createRoom(settings = {}) {
    return this.api("", { body: JSON.stringify({ width: 3, height: 3, countdownSeconds: 1, ...settings }) });
  }

  /** The sum of a metric's series. */
  async metric(name) {
    const lines = (await (await fetch(`${this.directUrl}metrics`)).text()).split("\n");
    const series = lines.filter((line) => line.split(/[ {]/)[0] === name);
    return series.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
  }
}
