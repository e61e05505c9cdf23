// The tests of deploy/, which need nginx and Prometheus. `make test-deploy` runs them.

import { defineConfig } from "@playwright/test";
import config from "../../playwright.config.js";

export default defineConfig({ ...config, testDir: ".", globalSetup: "../harness/build.js", workers: 1 });
