// The pages in Firefox and WebKit. `make test-engines` runs them. Playwright is only the test runner
// here, since it can drive no Firefox or WebKit but its own builds.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: ".",
  globalSetup: "../harness/build.js",
  forbidOnly: true,
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
});
