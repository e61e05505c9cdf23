// Choosing a language: a device's own, and a room's.

import { once } from "node:events";
import { createServer } from "node:http";
import { textsOf, wordsIn } from "../harness/catalogue.js";
import { answer, openConsole, openWall, save } from "../harness/classroom.js";
import { SMALL_PHONE } from "../harness/fit.js";
import { expect, expectAccessible, LAPTOP, test } from "../harness/fixtures.js";
import { button, press, racing, readBoard, solution } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { Server } from "../harness/servers.js";
import { blockSiteData } from "../harness/site-data.js";
import { hostOf } from "../harness/sockets.js";
import { hearTexts } from "../harness/texts.js";

const [english, spanish, german, chinese] = ["en", "es", "de", "zh-Hans"].map(wordsIn);

const roomLanguage = (page) => page.locator('select[name="language"]');

async function pick(page, name) {
  await page.locator("#language").click();
  await answer(page, name);
}

/** Waits until a page or a frame is in a language, and its script has run. */
async function isIn(page, tag) {
  await expect(page.locator("html")).toHaveAttribute("lang", tag);
  await page.waitForLoadState();
}

test("a language picked by keyboard holds on every page, until it is taken back", async ({ server, launch, device }) => {
  const [site, { code }, page] = await Promise.all([launch(new Proxy([server], { prefix: "/games/" })), server.createRoom(), device({ ...SMALL_PHONE, locale: "es-MX" })]);
  await page.goto(site.url);
  await isIn(page, "es");
  expect(await page.context().cookies()).toEqual([]);
  await page.getByLabel(spanish("code.label")).fill("7KX");
  await button(page, spanish("language.label")).press("Enter");
  await expect(page.getByRole("dialog").getByRole("button", { pressed: true })).toHaveText(spanish("language.browser"));
  await expect(button(page, spanish("language.browser"))).toBeFocused();
  await expect(button(page, "Deutsch")).toHaveAttribute("lang", "de");
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await expect(button(page, "Deutsch")).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await isIn(page, "en");
  for (const [name, tag] of [["Deutsch", "de"], ["English", "en"]]) {
    await pick(page, name);
    await isIn(page, tag);
  }
  await expect(page.getByLabel("Got a code?")).toHaveValue("7KX");
  await expect(page).toHaveURL(site.url);
  expect(await page.context().cookies()).toMatchObject([{ name: "sliderace.language", value: "en", path: "/games/" }]);

  for (const path of ["practice", "nowhere", `r/${code}`, `r/${code}/host`, `r/${code}/watch`, `r/${code}/replay/1`, "learn"]) {
    await page.goto(site.url + path);
    await expect(button(page, "Language"), path).toBeInViewport({ ratio: 1 });
    await button(page, "Language").click();
    await expect(button(page, "Español")).toBeVisible();
  }
  await answer(page, english("language.browser"));
  await isIn(page, "es");
  expect(await page.context().cookies()).toEqual([]);
  await page.goBack();
  await expect(page).toHaveURL(/replay/);
  await isIn(page, "es");
});

test("in a portal's frame, with no site data, a change of language keeps the seat and the moves made offline", async ({ launch, device }) => {
  const course = createServer().listen(0, "127.0.0.1").unref();
  await once(course, "listening");
  const origin = `http://localhost:${course.address().port}`;
  const server = await launch(new Server({ args: ["--frame-ancestors", origin] }));
  const [site, room, page] = await Promise.all([launch(new Proxy([server], { prefix: "/games/" })), server.createRoom({ seed: "languages" }), device()]);
  course.on("request", (_, response) => response.setHeader("Content-Type", "text/html").end(`<iframe src="${site.url}r/${room.code}" width="1000" height="700"></iframe>`));
  await page.addInitScript(blockSiteData);
  const heard = [];
  await hearTexts(page, (text) => heard.push(text));
  await page.goto(origin);
  const frame = page.mainFrame().childFrames()[0];
  await frame.getByLabel("Your name").fill("Ada");
  await button(frame, "Join the race").click();
  await expect(frame.locator("#room")).toBeVisible();
  await (await hostOf(server, room))({ type: "start" });
  await racing(frame);
  const letters = await solution(frame);
  await press(page, letters.slice(0, 2));

  const mend = site.cut();
  await pick(frame, "Deutsch");
  await expect.poll(() => heard).toContainEqual(expect.stringMatching(english("language.unreachable")));
  await press(page, letters.slice(2, 5));
  await expect(frame.locator("#moves")).toHaveText("5");
  const board = await readBoard(frame);
  // Pages come again, but no socket: the last moves are still the page's alone.
  site.dropsUpgrade = true;
  mend();
  await pick(frame, "Deutsch");
  await isIn(frame, "de");
  site.dropsUpgrade = false;
  await racing(frame);
  await expect.poll(() => readBoard(frame)).toBe(board);
  await press(page, letters.slice(5));
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers).toMatchObject([{ name: "Ada", state: "solved", moves: letters.length }]);

  await frame.locator(".logo").click();
  await expect(frame.locator("#create-friends")).toBeVisible();
  await isIn(frame, "de");
  course.close();
});

test("a classroom begins in its teacher's language, and its wall, teams and cards follow a change", async ({ server, device }) => {
  const teacher = await device({ ...LAPTOP, locale: "es" });
  await teacher.goto(server.url);
  await teacher.locator("#create-classroom").click();
  await expect(roomLanguage(teacher)).toHaveValue("es");
  const code = teacher.url().split("/").at(-2);
  const [{ token }] = await teacher.evaluate(() => JSON.parse(localStorage.getItem("sliderace.hosted")));
  await server.api(`/${code}/roster`, { token, method: "PUT", body: "Ada\nBob" });
  await (await hostOf(server, { code, hostToken: token }))({ type: "settings", settings: { teams: 2 } });

  const wall = await openWall(await device({ ...LAPTOP, locale: "de" }), server, code);
  await isIn(wall, "es");
  await wall.locator("#stream").click();
  await roomLanguage(teacher).selectOption("zh-Hans");
  await expect(wall.locator("#team-lists .team-badge").first()).toHaveText(chinese("team.1"));
  await answer(wall, spanish("dialog.cancel"));
  await isIn(wall, "zh-Hans");
  const [team] = (await server.api(`/${code}`)).teamNames;
  expect(Object.values(textsOf("zh-Hans"))).toContain(team);
  for (const page of [teacher, wall]) await expect(page.getByText(team).filter({ visible: true }).first()).toBeVisible();
  await teacher.locator("#show-cards").click();
  await expect(teacher.locator(".card-preview .pupil-card-code small")).toHaveText(chinese("console.cards.yourCode"));
  await isIn(teacher, "es");

  await pick(wall, "English");
  await isIn(wall, "en");
  await wall.goto(server.url);
  await isIn(wall, "de");
});

test("a host who races changes the room's language in its settings, and downloads in the page's", async ({ server, device }) => {
  const host = await device({ ...LAPTOP, locale: "de" });
  await host.goto(server.url);
  await host.locator("#create-friends").click();
  await host.locator("#settings").click();
  await host.getByText(german("settings.more")).click();
  await expect(roomLanguage(host)).toHaveValue("de");
  await roomLanguage(host).selectOption("es");
  await answer(host, german("dialog.save"));
  const code = host.url().split("/").at(-1);
  await expect.poll(async () => (await server.api(`/${code}`)).settings.language).toBe("es");

  await host.locator("#start").click();
  await racing(host);
  await press(host, await solution(host));
  await expect(host.getByRole("table").first()).toBeVisible();
  const [{ token }] = await host.evaluate(() => JSON.parse(localStorage.getItem("sliderace.hosted")));
  await openConsole(host, server, { code, hostToken: token });
  const { bytes } = await save(host, german("console.results.csv"));
  expect(String(bytes).split(/\r?\n/)[0].split(",")).toContain(textsOf("de")["export.heading.moves"]);

  // The host never typed a name, so the German one is not offered in Spanish.
  const [{ racers }, other] = await Promise.all([server.api(`/${code}`), server.createRoom()]);
  await host.goto(`${server.url}r/${code}?lang=es`);
  await expect(host.locator("#room")).toBeVisible();
  await host.goto(`${server.url}r/${other.code}?lang=es`);
  await expect(host.getByLabel(spanish("room.name.label"))).toHaveValue(await host.locator("body").getAttribute("data-suggested-name"));
  await host.goto(`${server.url}r/${other.code}`);
  await expect(host.getByLabel(german("room.name.label"))).toHaveValue(racers[0].name);
});
