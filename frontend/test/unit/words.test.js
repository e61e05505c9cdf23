import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { aboutWinners, flagText } from "../../static/js/ui/scores.js";
import { say, t, tNodes } from "../../static/js/words.js";

/** words.js as a page in another language has it. */
async function inLanguage(language, texts) {
  globalThis.catalogue = { language, texts };
  return import(`../../static/js/words.js?${language}`);
}

test("the count chooses the language's own plural form, or else the other", async () => {
  const arabic = await inLanguage("ar", { "a.b_zero": "zero", "a.b_two": "two", "a.b_few": "few {{count}}", "a.b_other": "other" });
  assert.deepEqual([0, 2, 3, 11, 100].map((count) => arabic.t("a.b", { count })), ["zero", "two", "few 3", "other", "other"]);
  assert.deepEqual([0, 1, 2].map((count) => t("score.moves", { count })), ["0 moves", "1 move", "2 moves"]);
});

test("decimals and lists follow the language", async () => {
  const german = await inLanguage("de", {});
  assert.deepEqual([german.DECIMAL_SEPARATOR, german.listWithAnd(["Ada", "Bob"])], [",", "Ada und Bob"]);
});

test("an argument stays as it is, be it text or an element", () => {
  assert.equal(t("round.solvedBy", { name: "{{score}} $&", score: "1.00" }), "{{score}} $& solved it: 1.00.");
  const address = { nodeType: 1 };
  assert.deepEqual(tNodes("wall.lobby.goTo", { address }), ["Go to ", address, " and type"]);
});

test("the server's phrase is shown only if all of it is known", () => {
  const around = (title) => ({ message: "As sent.", phrase: { id: "room.titleRacing", args: { title } } });
  assert.equal(say(around({ id: "score.moves", args: { count: 1 } })), "▶ The race is on · 1 move");
  for (const said of [around({ id: "from.later" }), { message: "As sent.", phrase: { id: "from.later" } }, { message: "As sent." }]) {
    assert.equal(say(said), "As sent.");
  }
});

test("each flag is its phrase, or its English where it has none", () => {
  assert.equal(flagText({ flags: ["One.", "Two."], flagPhrases: [{ id: "room.go" }, { id: "from.later" }] }), "Go! Two.");
  assert.equal(flagText({ flags: ["One."] }), "One.");
});

test("one or two winners are named, and more are counted", () => {
  const ids = { single: "wall.won.single", pair: "wall.won.pair", crowd: "wall.won.crowd" };
  const racers = [{ name: "Ada" }, { name: "Bob" }, { name: "Cy" }];
  const headlines = [1, 2, 3].map((count) => aboutWinners(ids, racers.slice(0, count), { round: 2 }));
  assert.deepEqual(headlines, ["Ada wins round 2!", "Ada and Bob share round 2!", "3 racers share round 2!"]);
});
