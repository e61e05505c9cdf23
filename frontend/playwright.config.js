import { defineConfig } from "@playwright/test";
import { launchOptions } from "./test/harness/chromium.js";

export default defineConfig({
  testDir: "test/browser",
  globalSetup: "./test/harness/build.js",
  forbidOnly: true,
  fullyParallel: true,
  workers: 5,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: launchOptions(), contextOptions: { reducedMotion: "reduce" }, muted: true, actionTimeout: 20_000 },
});
