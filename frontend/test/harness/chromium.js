// The machine's own Chromium. Nothing is downloaded.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Pages are opened under this name, because `localhost` gets powers that a LAN address lacks. */
export const HOST = "race.test";

const DISABLED_FEATURES = [
  // Each window would start processes for an address bar and a next tab that no test uses.
  "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "SpareRendererForSitePerProcess",
  // This list replaces Playwright's own, so it repeats what matters of that one.
  "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
  "PaintHolding", "MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch",
];

export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launchOptions() {
  const executablePath = process.env.CHROMIUM || findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
  if (!executablePath) throw new Error("The browser tests need Chromium. Install it, or set CHROMIUM to its path.");
  return {
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
      `--disable-features=${DISABLED_FEATURES}`,
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1`,
    ],
  };
}
