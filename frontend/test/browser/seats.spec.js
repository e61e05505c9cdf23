// Pupils find their own seats on whichever devices they are given.

import { wordsIn } from "../harness/catalogue.js";
import { answer, openWall, sampleNames } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, PHONE, PROJECTOR, test } from "../harness/fixtures.js";
import { button, join, pickName, solve } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";

const TABLET = { viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true };
const WEEK_MS = 7 * 86_400_000;

async function classroom(server, device, settings, names) {
  const room = await server.createRoom({ kind: "classroom", title: "Class 4b", depth: 4, ...settings });
  if (names) await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: names.join("\n") });
  const racers = async () => ((await server.api(`/${room.code}`)).racers ?? []).filter(({ connected }) => connected).map(({ name }) => name).sort();
  return { ...room, link: `${server.url}r/${room.code}`, teacher: await hostOf(server, room), racers };
}

const heading = (page, name) => page.getByRole("heading", { name });
const isSeatedAs = (page, name) => expect(page.locator("#whose:visible .name")).toHaveText(name);
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, history.state]));

async function playRound(teacher, ...pages) {
  await teacher({ type: "start" });
  for (const page of pages) await solve(page);
  for (const page of pages) await expect(page.locator("#deed")).toBeVisible();
}

test("two pupils swap tablets for the second lesson, and each has their own seat and progress", async ({ server, device }) => {
  const { code, link, teacher } = await classroom(server, device, { names: "list", shareReplays: true }, sampleNames(28));
  const [first, second, wall] = await Promise.all([device(TABLET), device(PHONE), device(PROJECTOR)]);
  await second.goto(link);
  await expect(button(second, "Ada")).toBeEnabled();
  await pickName(first, server, code, "Ada");
  await expect(button(second, "Ada")).toBeDisabled();
  await expectAccessible(second);
  await button(second, "Bruno").click();
  await isSeatedAs(second, "Bruno");
  await playRound(teacher, first, second);

  await second.goto(server.url);
  await teacher({ type: "newLesson" });
  await expect(first.getByText("A new lesson has begun")).toBeVisible();
  expect(await stored(first)).not.toContain("Ada");
  await second.getByRole("link", { name: /Class 4b/ }).click();
  await button(second, "Ada").click();
  await button(first, "Bruno").click();
  await isSeatedAs(first, "Bruno");
  await expect(second.getByText(/You're in, .?Ada/)).toBeVisible();
  await expect(second).toHaveTitle("Class 4b · sliderace");
  await openWall(wall, server, code);
  await expect(heading(wall, /Class 4b.* · Lesson 2/)).toBeVisible();
  await playRound(teacher, second, first);
  await expect(heading(first, "Round 1")).toBeVisible();
  await expect(first.locator("#last-try"), "the tablet's last try was Ada's").toBeEmpty();
  await expect(wall.locator("#results-title")).toContainText("round 1");

  await button(second, "My progress").click();
  await expect(second.getByRole("dialog")).toContainText("You have solved 2 boards so far.");
  await expect(second.getByRole("dialog").getByRole("listitem")).toHaveText([/^Lesson 1/, /^Lesson 2/]);
  await expectAccessible(second);

  await teacher({ type: "newLesson" });
  await expect(heading(second, "Pick your name")).toBeVisible();
  await expect(second.getByRole("dialog"), "the next child does not see it").toBeHidden();
  await wall.goto(`${link}/replay/2`);
  await expect(wall).toHaveTitle("Replay of round 1 · Class 4b · sliderace");
  await expect(wall.locator("#room-title")).toContainText("Lesson 2");
  await expect(wall.locator("#other-rounds a")).toHaveCount(0);
});

test("a wrong pick is undone, and a tablet asks whose it is after a week", async ({ server, device }) => {
  const { code, link, teacher, racers } = await classroom(server, device, { names: "list" }, ["Ada", "Bob", "Cy"]);
  const tablet = await device(PHONE);
  await pickName(tablet, server, code, "Bob");
  await button(tablet, "Not you?").click();
  await answer(tablet, "Give it back");
  await expect(button(tablet, "Bob")).toBeEnabled();
  await tablet.reload();
  await button(tablet, "Ada").click();
  await isSeatedAs(tablet, "Ada");
  await playRound(teacher, tablet);

  await tablet.clock.setSystemTime(Date.now() + WEEK_MS);
  await expect(heading(tablet, /Are you .?Ada/), "with the page left open").toBeVisible();
  await tablet.getByRole("button", { name: /^Yes/ }).click();
  await isSeatedAs(tablet, "Ada");
  await tablet.goto(server.url);
  await tablet.clock.setSystemTime(Date.now() + 2 * WEEK_MS);
  await tablet.goto(link);
  await button(tablet, "No, I'm someone else").click();
  await expect(button(tablet, "Ada"), "for her to pick elsewhere").toBeEnabled();
  await button(tablet, "Cy").click();
  await expect.poll(racers).toEqual(["Cy"]);
  expect((await server.api(`/${code}`)).racers.find(({ name }) => name === "Ada").points).toBeGreaterThan(0);
});

test("a name typed without its accent leads to the old seat", async ({ server, device }) => {
  const { code, teacher, racers } = await classroom(server, device, {});
  const tablet = await device();
  await join(tablet, server, code, "José");
  await playRound(teacher, tablet);
  await teacher({ type: "newLesson" });
  await button(tablet, "I'm new").click();
  await expect(tablet.getByLabel("Your name")).toHaveValue("");
  await tablet.getByLabel("Your name").fill("jose");
  await button(tablet, "Join the race").click();
  await tablet.getByRole("button", { name: /^Yes, I'm .?José/ }).click();
  await expect.poll(racers).toEqual(["José"]);
});

test("a card takes its seat, typed or by its link, and is not kept", async ({ server, device }) => {
  const { code, hostToken, link, teacher, racers } = await classroom(server, device, { names: "cards" }, ["Ada", "Bob"]);
  const [ada, bob] = (await server.api(`/${code}/cards`, { token: hostToken })).cards;
  const [phone, tablet] = await Promise.all([device(PHONE), device(LAPTOP)]);
  const cardLink = ({ url }) => link + new URL(url).hash;
  await openWall(tablet, server, code);
  await expect(tablet.getByText("the code on your card")).toBeVisible();
  await phone.goto(link);
  for (const [typed, problem] of [["7KX", "has 8 letters"], ["3333 3333", "does not fit this room"]]) {
    await phone.getByLabel("The code on your card").fill(typed);
    await button(phone, "Join the race").click();
    await expect(phone.getByRole("alert")).toContainText(problem);
  }
  await expectAccessible(phone);
  await phone.getByLabel("The code on your card").fill(` ${ada.card.toLowerCase()}`);
  await phone.locator("#language").click();
  await answer(phone, "Español");
  await expect(phone.locator('html[lang="es"] [name="card"]')).toHaveValue(` ${ada.card.toLowerCase()}`);
  await phone.locator('[name="card"]').press("Enter");
  await isSeatedAs(phone, "Ada");

  await tablet.goto(cardLink(ada));
  await isSeatedAs(tablet, "Ada");
  await expect(phone.getByText(wordsIn("es")("room.door.moved"))).toBeVisible();
  await tablet.goto(cardLink(bob));
  await isSeatedAs(tablet, "Bob");
  await expect(tablet).toHaveURL(link);
  await expect.poll(racers).toEqual(["Bob"]);
  for (const page of [phone, tablet]) for (const { card } of [ada, bob]) expect((await stored(page)).toUpperCase()).not.toContain(card.slice(0, 4));
  await tablet.reload();
  await isSeatedAs(tablet, "Bob");

  await teacher({ type: "newCard", pupil: bob.pupil });
  await expect(heading(tablet, "Use your card")).toBeVisible();
  await tablet.goto(cardLink(bob));
  await expect(tablet.getByRole("alert")).toContainText("does not fit this room");
});

test("a token that has lost its seat makes no new pupil where names are generated", async ({ server, device }) => {
  const { code, link, teacher, racers } = await classroom(server, device, { names: "generated" });
  const [old, fresh] = await Promise.all([device(), device()]);
  await join(old, server, code);
  const [name] = await racers();
  await old.goto(server.url);
  await teacher({ type: "handOver", racer: 1 });
  await pickName(fresh, server, code, name);
  await old.goto(link);
  await expect(old.getByText("no longer has that seat")).toBeVisible();
  await expect.poll(async () => (await server.api(`/${code}`)).racerCount).toBe(1);
});

test("home keeps a room while the server cannot be reached, and asks once about one that is gone", async ({ server, device }) => {
  const [room, page] = await Promise.all([server.createRoom({ title: "Friday club" }), device()]);
  await join(page, server, room.code, "Ada");
  const [listed, api] = [page.getByRole("link", { name: /Friday club/ }), `**/api/rooms/${room.code}`];
  await page.route(api, (route) => route.abort());
  await Promise.all([page.waitForEvent("requestfailed"), page.goto(server.url)]);
  await server.api(`/${room.code}`, { method: "DELETE", token: room.hostToken });
  await expect(listed).toBeVisible();
  await page.unroute(api);
  await page.reload();
  await expect(page.locator("#hosted")).toBeHidden();
  expect(await stored(page)).not.toContain(room.code);
});
