// Builds the server and the pupils once for the whole run, unless a variable already names a binary.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const PROGRAMS = { SLIDERACE_BINARY: "./cmd/sliderace", SLIDERACE_PUPILS: "./frontend/test/pupils" };

export default function build() {
  const folder = mkdtempSync(join(tmpdir(), "sliderace-build-"));
  for (const [variable, source] of Object.entries(PROGRAMS)) {
    if (process.env[variable]) continue;
    process.env[variable] = join(folder, basename(source));
    execFileSync("go", ["build", "-o", process.env[variable], source], { cwd: new URL("../../..", import.meta.url), stdio: "inherit" });
  }
  return () => rmSync(folder, { recursive: true, force: true });
}
