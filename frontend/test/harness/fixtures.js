// What every browser test starts from. A page error or a breach of the Content-Security-Policy fails the test.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { findProgram } from "./chromium.js";
import { Redis, Server } from "./servers.js";

export { expect };

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** Browser tests run without animations, which keep the compositor busy. A device with this has them. */
export const MOVING = { reducedMotion: "no-preference" };

/** In the page: as if Sound had been switched off. A wall is silent anyway until it is clicked. */
function mute() {
  try {
    if (!location.pathname.endsWith("/watch")) localStorage.setItem("sliderace.sound", "false");
  } catch {
    // A blank page has no storage.
  }
}

export const test = base.extend({
  /** Whether devices start with the sound off. A page with sound keeps three threads awake. */
  muted: [false, { option: true }],

  /** `await launch(program)` starts a Server or a Redis, and ends it with the test. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  launch: async ({}, use, testInfo) => {
    const programs = [];
    await use((program) => {
      programs.push(program);
      return program.start();
    });
    for (const program of programs.reverse()) {
      await program.dispose();
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("output", { body: program.output });
    }
  },

  /** One instance, on the embedded back end. */
  server: async ({ launch }, use) => use(await launch(new Server())),

  /** `await startRedis()`; then `launch(new Server({ redis }))` for each instance. */
  startRedis: async ({ launch }, use) => {
    await use(() => {
      test.skip(!findProgram("redis-server") && !process.env.SLIDERACE_TEST_STRICT, "redis-server is not installed");
      return launch(new Redis());
    });
  },

  /** `await device(PHONE)` is a page in a browser of its own, with its own storage. */
  device: async ({ browser, muted }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (options = LAPTOP) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      if (muted) await context.addInitScript(mute);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

const AXE = readFileSync(new URL("../../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

/** In the page: a line for each fault that axe finds by the given rules, or by all. */
async function findViolations(runOnly) {
  // Preloading copies imported style sheets into the page, which the Content-Security-Policy forbids.
  const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Runs axe on the page as it is now, in light and in dark. The page stays light and without motion. */
export async function expectAccessible(page) {
  // Loading axe costs more than running it, so a document gets it once.
  if (await page.evaluate(() => !window.axe)) await page.evaluate(`${AXE};0`);
  // Only colours differ between the two.
  for (const [colorScheme, rules] of [["dark", ["color-contrast"]], ["light"]]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    expect(await page.evaluate(findViolations, rules), colorScheme).toEqual([]);
  }
}
