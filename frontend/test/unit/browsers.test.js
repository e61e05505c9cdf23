import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import { englishTexts } from "../harness/catalogue.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const eslint = new ESLint({ cwd: fileURLToPath(new URL("../..", import.meta.url)) });

/** The sources that the rules for the oldest browsers would let into a file. */
async function accepted(filePath, sources) {
  const results = await Promise.all(sources.map((source) => eslint.lintText(source, { filePath })));
  return sources.filter((_, i) => !results[i][0].messages.some(({ fatal, ruleId }) => fatal || ruleId.includes("/")));
}

test("a script may use nothing that Safari 15.4 lacks", async () => {
  const fine = ["a.at(-1)", "a.arcTo()", "a.requestSubmit?.()", "class A { #b() {} }"];
  const tooNew = ["a.roundRect()", "a.requestSubmit()", "a.toSorted()", "Object.groupBy(a, b)", "/(?<=a)b/", "class A { static {} }", "new OffscreenCanvas(1, 1)", "AbortSignal.timeout(1)"];
  assert.deepEqual(await accepted("static/js/ui/planted.js", [...fine, ...tooNew]), fine);
});

test("a style may use what Safari 15.4 lacks only inside @supports", async () => {
  const fine = ["a:has(b) { height: 1svh; }", "@supports (container-type: size) { a { container-type: size; } }"];
  const tooNew = ["a { container-type: size; }", "a { width: 1cqw; }", "a { overflow: clip; }", "a { color: color-mix(in srgb, red, blue); }", "a { & b { top: 0; } }"];
  assert.deepEqual(await accepted("static/css/planted.css", [...fine, ...tooNew]), fine);
});

test("the check for old browsers may use no newer syntax", async () => {
  assert.deepEqual(await accepted("static/browser-check.js", ["var a;", "let a;", "a(() => 1);", "a(`b`);"]), ["var a;"]);
});

test("the notice and the docs name the browserslist's versions", () => {
  for (const query of JSON.parse(read("package.json")).browserslist) {
    const [name, version] = query.replace("ios_saf", "safari").split(" >= ");
    assert.match(englishTexts["oldBrowser.versions"], new RegExp(`${name} ${version}\\b`, "i"));
    assert.match(read("../docs/browsers.md"), new RegExp(`^\\|.*${name}.*\\| ${version} \\|`, "im"));
  }
});
