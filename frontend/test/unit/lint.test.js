import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";

const eslint = new ESLint({ cwd: fileURLToPath(new URL("../..", import.meta.url)) });

/** The sources that would be let into a page's module. */
async function accepted(sources) {
  const results = await Promise.all(sources.map((source) => eslint.lintText(source, { filePath: "static/js/room/planted.js" })));
  return sources.filter((_, i) => !results[i][0].messages.some(({ ruleId }) => ruleId === "no-restricted-syntax"));
}

test("a page's script may hold ids, but no prose", async () => {
  const fine = ['el("p", { class: "soft small" }, t("room.go"))', 'toast(t(won ? "verdict.won" : "verdict.over"))'];
  const prose = [
    'show("Well done")',
    'show("Ready")',
    'show("gave up")',
    "show(`${n} moves`)",
    'throw new Error("That is no code.")',
    'el("span", {}, "away")',
    'el("span", {}, late ? "late" : "")',
    'el("img", { "aria-label": "QR" })',
    'setText(line, done && "ok")',
    "node.textContent = `${n}s`",
  ];
  assert.deepEqual(await accepted([...fine, ...prose]), fine);
});

test("a page's module keeps no state of its own", async () => {
  const fine = ["const SIDES = [2, 3];", "const loop = new Loop();", "function f() { let n = new Map(); }"];
  const loose = ["let n = 0;", "export let n;", "const CARDS = new Map();", "const picks = [];", "const SEEN = {}; SEEN.a = 1;", "const IDS = []; IDS.push(1);"];
  assert.deepEqual(await accepted([...fine, ...loose]), fine);
});

test("a style may not tell left from right", async () => {
  const fine = ["margin-inline: 1px 2px", "padding: 1px 2px 3px", "inset: 0 1px 2px 1px", "left: 50%", "border-radius: 1px 1px 0 0", "--left: 0"];
  const sided = ["margin-left: 0", "right: 0", "border-top-left-radius: 0", "padding: 0 calc(1px + 1em) 0 0", "border-radius: 1px 0", "text-align: right"];
  const [{ messages }] = await eslint.lintText([...fine, ...sided].map((style) => `a { ${style}; }`).join("\n"), { filePath: "static/css/planted.css" });
  assert.deepEqual(messages.filter(({ ruleId }) => ruleId === "direction/logical").map(({ line }) => [...fine, ...sided][line - 1]), sided);
});
