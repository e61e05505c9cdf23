// Builds the server, a server that also has the pseudo-language, and the pupils, once for the whole
// run, unless a variable already names a binary.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ENGLISH_FILE, PSEUDO, pseudoCatalogue } from "./catalogue.js";

/** Returns a file for `go build -overlay`, which then sees the pseudo-language beside English. */
function writeOverlay(folder) {
  const [catalogue, overlay] = [join(folder, "catalogue.json"), join(folder, "overlay.json")];
  writeFileSync(catalogue, JSON.stringify(pseudoCatalogue()));
  writeFileSync(overlay, JSON.stringify({ Replace: { [fileURLToPath(new URL(`${PSEUDO}.json`, ENGLISH_FILE))]: catalogue } }));
  return overlay;
}

export default function build() {
  const folder = mkdtempSync(join(tmpdir(), "sliderace-build-"));
  const programs = [
    ["SLIDERACE_BINARY", "sliderace", "./cmd/sliderace"],
    ["SLIDERACE_PSEUDO_BINARY", "sliderace-pseudo", "-overlay", writeOverlay(folder), "./cmd/sliderace"],
    ["SLIDERACE_PUPILS", "pupils", "./frontend/test/pupils"],
  ];
  for (const [variable, name, ...args] of programs) {
    if (process.env[variable] || (process.env.SLIDERACE_TOUR_LANGUAGE && args.includes("-overlay"))) continue;
    process.env[variable] = join(folder, name);
    execFileSync("go", ["build", "-ldflags=-w", "-o", process.env[variable], ...args], { cwd: new URL("../../..", import.meta.url), stdio: "inherit" });
  }
  return () => rmSync(folder, { recursive: true, force: true });
}
