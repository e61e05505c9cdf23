import assert from "node:assert/strict";
import { test } from "node:test";
import { LANGUAGES, textsOf } from "../harness/catalogue.js";
import "../harness/english.js";
import { overallMedallists, resultScore, roundMedallists } from "../../static/js/ui/scores.js";
import { ShortNames } from "../../static/js/ui/short-names.js";

test("a name loses first what tells nobody apart", () => {
  const names = new ShortNames(["María García López", "María García Luna", "Juan de la Cruz Vega"]);
  assert.deepEqual(names.forms("María García López").slice(0, 3), ["María García López", "María García Ló.", "María G. Ló."]);
  assert.equal(names.forms("María García López")[3], "María Ló.");
  assert.ok(names.forms("Juan de la Cruz Vega").includes("Juan"));
});

test("no form of one name is a form of another", () => {
  const all = [
    ...["José García García", "José García López", "José García", "José", "Jose Gil", "Josefa Gil", "María Fernández", "María Fernando", "Mario Fernández"],
    ...["Ana de Luna", "Ana Luna", "Ana del Río", "Maximiliana1", "Maximiliana2", "Pupil 1", "Pupil 11", "Pupil 117", "René", "Rene", "山田太郎左衛門", "山田太郎右衛門"],
  ];
  const names = new ShortNames(all);
  const forms = all.flatMap((name) => names.forms(name));
  assert.deepEqual(forms.filter((form, i) => forms.indexOf(form) !== i), []);
  assert.ok(!new ShortNames(all.slice(0, 2)).forms("José García García").includes("José G."));
  assert.equal(names.forms("Maximiliana2").at(-1), "Max…2");
});

test("a bot's name is shortened to its level, in every language", () => {
  for (const texts of LANGUAGES.map(textsOf)) {
    const name = texts["names.bot.beginner"];
    assert.equal(new ShortNames([name, texts["names.bot.expert"]]).forms(name)[1], texts["bot.beginner"]);
  }
  assert.deepEqual(new ShortNames(["Bot Novato", "Novato"]).forms("Bot Novato"), ["Bot Novato"]);
});

test("medals go to all who share a place, and to nobody without a solve", () => {
  const results = [[1, true], [1, true], [3, true], [3, true], [3, true, true], [6, true], [7, false]].map(([place, solved, banned], racer) => ({ racer, place, solved, banned, ms: 1000 }));
  assert.deepEqual(roundMedallists(results, "time").map(({ id }) => id), [0, 1, 2, 3]);
  assert.deepEqual(roundMedallists([{ racer: 1, place: 1, solved: false }], "time"), []);
  assert.deepEqual(overallMedallists([{ id: 1, standing: 1, points: 3 }, { id: 2, standing: 2 }, { id: 3, standing: 2 }], "points").map(({ id }) => id), [1]);
});

test("an unsolved board is told by its tiles that are home", () => {
  assert.deepEqual([{ home: 5, distance: 12 }, { distance: 12 }].map((result) => resultScore(result, "time")), ["5 tiles home", "unfinished"]);
});
