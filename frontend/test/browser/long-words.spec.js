// German, whose words are the longest, on the narrowest phone. lesson-languages.spec.js has a pupil's
// screens, and `npm run tour` measures all the others.

import { wordsIn } from "../harness/catalogue.js";
import { openConsole } from "../harness/classroom.js";
import { misfits, SMALL_PHONE } from "../harness/fit.js";
import { expect, test } from "../harness/fixtures.js";
import { lendFont } from "../harness/font.js";
import { frontButton, solve } from "../harness/play.js";
import { openSockets } from "../harness/sockets.js";

const words = wordsIn("de");
const GERMAN_PHONE = { ...SMALL_PHONE, locale: "de" };

const press = (page, id) => frontButton(page, words(id)).click();

/** Waits for `selector`, and measures the page. */
async function fits(page, selector) {
  await expect(page.locator(selector).first()).toBeVisible();
  expect.soft(await misfits(page), selector).toEqual([]);
}

test("German fits at 360 px in Learn, alone, a friends' room and its replay", async ({ server, device }) => {
  const [page, room] = await Promise.all([device(GERMAN_PHONE).then(lendFont), server.createRoom({ depth: 4, seed: "2024" })]);
  await page.goto(`${server.url}learn`);
  await fits(page, ".tile");

  // Here it is French that has the longest heading.
  await page.clock.install();
  await page.goto(`${server.url}?size=3x3&rush=1&lang=fr`);
  await page.locator(".tile.movable").first().click();
  await page.clock.fastForward(60_000);
  await fits(page, ".verdict strong");

  await openConsole(page, server, room);
  await page.goto(`${server.url}r/${room.code}`);
  await page.getByLabel(words("room.name.label")).fill("Johanna");
  await press(page, "room.door.join");
  await fits(page, "#settings");
  await press(page, "settings.title");
  await fits(page, "dialog details[open]");
  await press(page, "dialog.cancel");

  const send = await openSockets(server, room.code, [{ role: "racer", name: "Maximilian", hostToken: room.hostToken }]);
  await send({ type: "start" });
  await solve(page);
  await fits(page, ".verdict strong");
  await send({ type: "giveUp", round: 1 });
  await fits(page, "#results-table .par");

  await page.goto(`${server.url}r/${room.code}/replay/1`);
  await fits(page, "#results .par");
  await expect(page.locator("#results .under"), "the longest note is in the table").toHaveText(words("score.tilesHome"));
});

test("German fits at 360 px on the console, and in its plan of rounds", async ({ server, device }) => {
  const [page, room] = await Promise.all([device(GERMAN_PHONE).then(lendFont), server.createRoom({ kind: "classroom", depth: 4 })]);
  await openConsole(page, server, room);
  await fits(page, ".format");
  await press(page, "console.plan.change");
  await fits(page, ".plan select");
});
