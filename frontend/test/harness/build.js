// Builds the server once for the whole run, unless SLIDERACE_BINARY names one.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function build() {
  if (process.env.SLIDERACE_BINARY) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "sliderace-build-"));
  process.env.SLIDERACE_BINARY = join(folder, "sliderace");
  execFileSync("go", ["build", "-o", process.env.SLIDERACE_BINARY, "./cmd/sliderace"], {
    cwd: new URL("../../..", import.meta.url),
    stdio: "inherit",
  });
  return () => rmSync(folder, { recursive: true, force: true });
}
