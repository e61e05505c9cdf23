// The machine's own Firefox, driven over WebDriver BiDi. It has the methods of webkit.js.

import puppeteer from "puppeteer-core";
import { findProgram } from "../harness/chromium.js";

/** Firefox calls home whatever it is told, so every name leads to loopback and every request to the gate. */
function preferences(gate) {
  return {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": gate.port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": gate.port,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.forceResolve": "127.0.0.1",
    "network.dns.native_https_query": false,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.manage-offline-status": false,
    "dom.security.https_first": false,
    "app.update.enabled": false,
    "toolkit.telemetry.enabled": false,
    "datareporting.healthreport.uploadEnabled": false,
  };
}

export class Firefox {
  output = "";
  /** The errors that pages' scripts threw. */
  faults = [];
  #gate;
  #browser;
  #page;

  constructor(gate) {
    this.#gate = gate;
  }

  async start() {
    const executablePath = process.env.FIREFOX || findProgram("firefox-esr", "firefox");
    if (!executablePath) throw new Error("These tests need Firefox. Install it, or set FIREFOX to its path.");
    const defaultViewport = { width: 1280, height: 800 };
    this.#browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: preferences(this.#gate), defaultViewport, timeout: 120_000 });
    this.#page = await this.#browser.newPage();
    this.#page.setDefaultTimeout(60_000);
    // Firefox reports a socket that fails in the same way.
    this.#page.on("pageerror", (error) => String(error).includes(" ws://") || this.faults.push(String(error)));
    return this;
  }

  async dispose() {
    await this.#browser?.close();
  }

  async goto(url) {
    await this.#page.goto(url);
  }

  async reload() {
    await this.#page.reload();
  }

  evaluate(action, ...args) {
    return this.#page.evaluate(action, ...args);
  }

  clickAt(x, y) {
    return this.#page.mouse.click(x, y);
  }

  /** Holds the keys down in turn, and lets them go. */
  async press(...keys) {
    for (const key of keys) await this.#page.keyboard.down(key);
    for (const key of keys.reverse()) await this.#page.keyboard.up(key);
  }
}
