import assert from "node:assert/strict";
import { test } from "node:test";
import { looksLikeCard, readCode } from "../../static/js/ui/typed-code.js";

test("a code is found however it is typed or pasted", () => {
  for (const typed of [
    "7kxp4m",
    " 7KX P4M\n",
    "7kx–p4m",
    "7 K X P 4 M",
    "“7KXP4M”.",
    "７ＫＸＰ４Ｍ",
    "\u200e7KXP\u200b4M",
    "Room code: 7KX P4M",
    "Please join 7KXP4M before Friday!",
    "race.test/r/7kxp4m",
    "(http://race.test:8080/r/7KXP4M).",
    "Join me at <HTTPS://RACE.TEST/r/school/R/7KXP4M/?from=chat> today",
    "https://filter.test/?url=https%3A%2F%2Frace.test%2Fr%2F7KXP4M&data=123456",
  ]) {
    assert.deepEqual(readCode(typed), { code: "7KXP4M", page: "" }, typed);
  }
  assert.equal(readCode("Please use cdfhjk, thanks").code, "CDFHJK");
});

test("a link keeps its page, and a private link its token", () => {
  const pages = ["/WATCH)", "/replay/12.", "/host#AB2c.", "/nothing"].map((rest) => readCode(`http://race.test/r/7KXP4M${rest}`).page);
  assert.deepEqual(pages, ["/watch", "/replay/12", "/host#AB2c", ""]);
});

test("no code is made up from other text", () => {
  for (const typed of ["", "7KXP4", "7KXP4MM", "please let me in", "http://race.test/", "http://school1.test/r/7KX"]) assert.equal(readCode(typed), null, typed);
});

test("a card's code is told from a room's, and from a word", () => {
  assert.deepEqual(["7kxp-4m3c", "7KXP4M", "homework"].map(looksLikeCard), [true, false, false]);
});
