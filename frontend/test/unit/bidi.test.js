import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { forSharing } from "../../static/js/bidi.js";
import { readCard } from "../../static/js/room/card.js";
import { formatSize, sizeKey } from "../../static/js/ui/format.js";
import { readCode } from "../../static/js/ui/typed-code.js";
import { splitVerbatim, verbatim } from "../../static/js/verbatim.js";

const SIZE = { width: 4, height: 3 };

async function inLanguage(language, direction, texts = {}) {
  globalThis.catalogue = { language, direction, texts };
  return import(`../../static/js/words.js?${language}`);
}

/** Shows the isolates: ( runs its own way, < from left to right, and [ from right to left. */
function marks(text) {
  return text.replace(/[\u2066-\u2069]/g, (mark) => "<[()"[mark.charCodeAt(0) - 0x2066]);
}

test("a right-to-left page sets every argument apart, and keeps figures whole", async () => {
  const { t, facts } = await inLanguage("ar", "rtl", { "a.won": "فاز {{name}}", "a.up": "+{{percent}}%", "a.of": "{{page}} / {{pages}}" });
  assert.equal(marks(t("a.won", { name: "Ada!" })), "فاز (Ada!)");
  assert.deepEqual([t("a.up", { percent: 3 }), t("a.of", { page: 3, pages: 5 })].map(marks), ["<+(3)%)", "<(3) / (5))"]);
  assert.equal(marks(facts("Ada", false, t("a.won", { name: "Bob" }))), "(Ada) · [فاز (Bob))");
  assert.deepEqual([formatSize(SIZE), sizeKey(SIZE)].map(marks), ["<4×3)", "4×3"]);
});

test("a shared text has no isolates, and still runs from right to left", async () => {
  const { t } = await inLanguage("ar-EG", "rtl", { "a.join": "{{title}} غرفة {{code}}: {{link}}" });
  const text = t("a.join", { title: "Class 4b", code: "7KXP4M", link: "https://race.test/r/7KXP4M" });
  assert.equal(marks(forSharing(text)), "\u200fClass 4b غرفة 7KXP4M: https://race.test/r/7KXP4M");
  assert.equal(forSharing(forSharing(text)), forSharing(text));
  assert.equal(forSharing(t("a.join", { title: "الصف", code: "7", link: "L" })), "الصف غرفة 7: L");
  assert.equal(forSharing("https://race.test/"), "https://race.test/");
});

test("a left-to-right page sets only right-to-left pieces apart, once", async () => {
  const { t, facts, list, say } = await inLanguage("de", "ltr", { "a.up": "{{name}} +{{percent}}%" });
  assert.equal(facts(t("a.up", { name: "Ada", percent: 3 }), formatSize(SIZE), list(["A", "B", "C"])), "Ada +3% · 4×3 · A, B, C");
  const said = say({ message: "", phrase: { id: "a.up", args: { name: "ليلى", percent: 3 } } });
  assert.equal(marks(facts(said, list(["نور", "Ada"]))), "(ليلى) +3% · (نور), Ada");
});

test("Chinese has its own commas, and no spaces between sentences", async () => {
  const { list, sentences } = await inLanguage("zh-Hans", "ltr");
  assert.deepEqual([list(["甲", "乙", "丙"]), sentences("好。", false, "走！", "Go.", "来")], ["甲、乙、丙", "好。走！Go. 来"]);
});

test("dates have Latin digits and the Gregorian calendar, whatever the country", async () => {
  Object.defineProperty(globalThis, "navigator", { value: { languages: ["fa-IR"] }, configurable: true });
  const { formatDate } = await inLanguage("fa", "rtl");
  assert.match(formatDate("2026-03-15T12:00Z", { dateStyle: "long", timeZone: "UTC" }), /^15\D+2026$/);
});

test("codes and cards may be typed with Arabic-Indic and full-width digits", () => {
  assert.deepEqual(["٧kxp٤m", "غرفة ۷KXP۴M", "房间码：７ｋｘ'ｐ４ｍ"].map((typed) => readCode(typed).code), Array(3).fill("7KXP4M"));
  assert.equal(readCard("٧ＫＸＰ-４M٣C"), "7KXP4M3C");
});

test("what a user typed is found in a sentence, as whole words and at its longest", () => {
  for (const text of ["Rose", "Rose Red", "小明", "3"]) verbatim(text);
  assert.deepEqual(splitVerbatim("Rose Red beat Rose, and 3 Roses"), ["", "Rose Red", " beat ", "Rose", ", and 3 Roses"]);
  assert.deepEqual(splitVerbatim("恭喜小明获胜"), ["恭喜", "小明", "获胜"]);
});
