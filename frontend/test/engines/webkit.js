// WebKitGTK's MiniBrowser on a virtual screen, driven over WebDriver. It has the methods of firefox.js.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { findProgram } from "../harness/chromium.js";
import { freePort } from "../harness/servers.js";

/** WebDriver's names for keys. */
const KEYS = { Control: "\uE009", ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015" };

/** In the page: the errors since the last call. This WebDriver has no log, so the first call starts listening. */
function takeFaults() {
  if (!window.faults) {
    window.faults = [];
    addEventListener("error", ({ message }) => window.faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
  }
  return window.faults.splice(0);
}

export class WebKit {
  output = "";
  /** The errors that pages' scripts threw. */
  faults = [];
  #gate;
  #folder = mkdtempSync(join(tmpdir(), "sliderace-webkit-"));
  #driver;
  #url;

  constructor(gate) {
    this.#gate = gate;
  }

  async start() {
    if (!findProgram("WebKitWebDriver")) throw new Error("These tests need WebKitWebDriver. `make test-engines` installs it on Debian.");
    const port = await freePort();
    const home = this.#folder;
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, XDG_RUNTIME_DIR: home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1", WEBKIT_DISABLE_DMABUF_RENDERER: "1" };
    const command = ["dbus-run-session", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`];
    // In a process group of its own, so that the screen and the browser end with it.
    this.#driver = spawn("xvfb-run", ["--auto-servernum", "--server-args=-screen 0 1280x900x24", ...command], { env, detached: true });
    for (const stream of [this.#driver.stdout, this.#driver.stderr]) stream.on("data", (text) => (this.output += text));
    await once(this.#driver, "spawn");
    this.#url = `http://127.0.0.1:${port}`;
    await expect(() => this.#call("GET", "/status")).toPass({ timeout: 60_000, intervals: [100] });

    const proxy = `127.0.0.1:${this.#gate.port}`;
    const alwaysMatch = {
      proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy },
      "webkitgtk:browserOptions": { args: ["--automation", "--geometry=1280x900"] },
    };
    const { sessionId } = await this.#call("POST", "/session", { capabilities: { alwaysMatch } });
    this.#url += `/session/${sessionId}`;
    return this;
  }

  async dispose() {
    if (this.#driver?.pid && this.#driver.exitCode === null) {
      const ended = once(this.#driver, "close");
      process.kill(-this.#driver.pid, "SIGTERM");
      await ended;
    }
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }

  goto(url) {
    return this.#load("/url", { url });
  }

  reload() {
    return this.#load("/refresh", {});
  }

  async evaluate(action, ...args) {
    const script = `return { faults: (${takeFaults})(), result: (${action})(...arguments) };`;
    const { result, faults } = await this.#call("POST", "/execute/sync", { script, args });
    this.faults.push(...faults);
    return result;
  }

  clickAt(x, y) {
    const actions = [{ type: "pointerMove", x, y, duration: 0 }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    return this.#call("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Holds the keys down in turn, and lets them go. */
  press(...keys) {
    const values = keys.map((key) => KEYS[key] ?? key);
    const actions = [...values.map((value) => ({ type: "keyDown", value })), ...values.reverse().map((value) => ({ type: "keyUp", value }))];
    return this.#call("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** The driver can answer before the new page's modules have run. */
  async #load(path, body) {
    await this.evaluate(() => (window.leaving = true));
    await this.#call("POST", path, body);
    const isLoaded = () => this.evaluate(() => !window.leaving && document.readyState === "complete").catch(() => false);
    await expect.poll(isLoaded, { intervals: [50] }).toBe(true);
  }

  async #call(method, path, body) {
    const response = await fetch(this.#url + path, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }
}
