// The tools borrow the browser tests' harness. They measure and take pictures, and are no tests.

import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.js";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: ["bench.js", "pictures.js", "preview.js"],
  globalSetup: "../test/harness/build.js",
  outputDir: "../test-results",
  workers: 1,
  timeout: 300_000,
  // Without animations and sound, the pages would measure faster than they are.
  use: { ...tests.use, contextOptions: {}, muted: false },
});
