// Open rounds on the racer's page: challenges, homework, and a round that friends keep open.

import { answer } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, pickName, press, racing, readBoard, resultRows, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { hostOf } from "../harness/sockets.js";

const DAY = 86_400;
const BACK = { U: "D", D: "U", L: "R", R: "L" };
const ghost = (page, name) => page.locator(".ghost").filter({ hasText: name });
const picture = (card) => card.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const names = async (page) => (await resultRows(page)).map(([place, name]) => `${place} ${name}`);

/** Ada's solo solve. It dithers with a move a second for five minutes, longer than any test. */
async function challengeOf(server, page) {
  await page.goto(`${server.url}?size=3x3&depth=8&seed=friday`);
  await expect(page.locator(".tile")).toHaveCount(8);
  const shortest = await solution(page);
  const letters = (shortest[0] + BACK[shortest[0]]).repeat(146) + shortest;
  const at = [...letters].map((_, i) => (i + 1) * 1000);
  const body = JSON.stringify({ name: "Ada", seed: "friday", width: 3, height: 3, depth: 8, letters, at });
  return (await fetch(`${server.directUrl}api/challenges`, { method: "POST", body })).json();
}

/** The one tap at a link's door. */
async function accept(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Start my run").click();
}

async function giveUp(page) {
  await button(page, "Give up").click();
  await answer(page, "Give up");
}

test("a challenge goes from a race to two friends, and no two browsers are ever open together", async ({ server, device }) => {
  test.slow();
  const room = await server.createRoom({ depth: 8 });
  const first = await device();
  await joinAsHost(first, server, room, "Ada");
  await button(first, "Start the race").click();
  await racing(first);
  const [board, letters] = [await readBoard(first), await solution(first)];
  // Her ghost rests long enough to be seen at the start.
  await expect(first.locator("#time")).toHaveText(/^([3-9]|\d\d)\./);
  await press(first, letters);
  await button(first, "Challenge a friend").click();
  const link = await first.getByRole("dialog").getByText(/^http/).textContent();
  const code = link.split("/").at(-1);
  const storageState = await first.context().storageState();
  await first.context().close();

  const bob = await device(PHONE);
  await bob.goto(link);
  await expect(bob.locator("#door")).toContainText("Ada challenges you!");
  await expect(bob.getByLabel("Your name")).not.toHaveValue("");
  await expectAccessible(bob);
  expect((await server.api(`/${code}`)).racers, "opening the link starts nothing").toHaveLength(1);
  await accept(bob, link, "Bob");
  await racing(bob);
  expect(await readBoard(bob)).toBe(board);
  await expect(ghost(bob, "Ada")).toContainText("ghost");
  await expect(ghost(bob, "Ada")).toHaveClass(/solved/, { timeout: 60_000 });
  await expectAccessible(bob);
  await press(bob, letters);
  await expect(bob.locator("#open-deed")).toContainText("Ada wins this one.");
  expect(await names(bob)).toEqual(["1 Ada", "2 Bobyou"]);
  await expectAccessible(bob);
  await bob.context().close();

  const cy = await device();
  await accept(cy, link, "Cy");
  await racing(cy);
  await expect(cy.locator(".ghost")).toHaveCount(2);
  await giveUp(cy);
  await expect(cy.locator("#verdict")).toContainText("You gave up");
  await cy.reload();
  expect(await names(cy)).toEqual(["1 Ada", "2 Bob", "3 Cyyou"]);
  await expect(button(cy, "Start my run")).toBeHidden();
  await cy.context().close();

  const ada = await device({ storageState });
  await ada.goto(link);
  await expect(ada.locator("#open-deed")).toHaveText("Nobody has beaten you!");
  expect(await names(ada)).toEqual(["1 Adayou", "2 Bob", "3 Cy"]);
  await button(ada, "Share the link again").click();
  await expect(ada.getByRole("dialog")).toContainText(link);
  await answer(ada, "Close");
  await button(ada, "Close it now").click();
  await answer(ada, "Close it now");
  await expect(ada.locator("#results-title")).toHaveText("Your challenge: final results");
  await ada.context().close();

  const late = await device(PHONE);
  await late.goto(link);
  expect(await names(late)).toEqual(["1 Ada", "2 Bob", "3 Cy"]);
  await join(late, server, code, "Dee");
  await expect(late.locator("#results-note")).toHaveText("This round closed before you had a run.");
});

test("a ghost moves at its own pace, after a reload and with the server down, and a claimed time says so", async ({ server, device }) => {
  const page = await device(PHONE);
  const { code } = await challengeOf(server, page);
  await accept(page, `${server.url}r/${code}`, "Bob");
  const ada = ghost(page, "Ada");
  const expectMoving = async () => {
    await expect(ada).toContainText("To beat: 5:00.00");
    await expect(ada.locator("canvas")).toHaveAttribute("width");
    const before = await picture(ada);
    await expect.poll(() => picture(ada), { intervals: [300] }).not.toBe(before);
  };
  const seconds = async () => (await page.locator("#time").textContent()).split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  await expectMoving();
  await expect.poll(seconds).toBeGreaterThan(5);
  await page.reload();
  await racing(page);
  expect(await seconds(), "a reload does not restart the clock").toBeGreaterThan(4);
  await expectMoving();
  await server.kill();
  await expect(page.locator("#race-alert")).toContainText("You are offline");
  await expectMoving();
  await server.start();
  await solve(page);
  await expect(page.locator("#open-table tbody tr")).toHaveCount(2);
  await expect(page.locator("#open-table tr", { hasText: "Ada" })).toContainText("time not checked");
});

test("who beats the sender is told so, even if the solve was made offline", async ({ server, launch, device }) => {
  const [page, proxy] = await Promise.all([device(), launch(new Proxy([server]))]);
  const { code } = await challengeOf(server, page);
  await accept(page, `${proxy.url}r/${code}`, "Bob");
  await racing(page);
  const mend = proxy.cut();
  await solve(page);
  await expect(page.locator("#race-alert")).toContainText("before your time is up");
  mend();
  await expect(page.locator("#open-deed")).toContainText("You beat Ada!");
  expect(await names(page)).toEqual(["1 Bobyou", "2 Adatime not checked"]);
});

test("the table so far keeps no place for a run that is on, and a link passed on promises no ghost", async ({ server, device }) => {
  const [bob, cy] = await Promise.all([device(), device(PHONE)]);
  const { code } = await challengeOf(server, bob);
  await accept(bob, `${server.url}r/${code}`, "Bob");
  await racing(bob);
  await press(bob, (await solution(bob)).slice(0, -1));
  await accept(cy, `${server.url}r/${code}`, "Cy");
  await racing(cy);
  await giveUp(cy);
  await expect.poll(() => names(cy)).toEqual(["1 Adatime not checked", "2 Cyyou"]);
  await solve(bob);
  await expect.poll(async () => (await names(cy))[2]).toBe("3 Cyyou");
  await button(cy, "Challenge a friend").click();
  await expect(cy.getByRole("dialog")).toContainText("gets one run on the same board");
  await expect(cy.getByRole("dialog")).not.toContainText("ghost");
});

test("a solve gets a new link once its challenge is closed, in a dialog that fits a phone", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.goto(`${server.url}?size=3x3&depth=4`);
  await expect(page.locator(".tile")).toHaveCount(8);
  await press(page, await solution(page));
  await button(page, "Challenge a friend").click();
  await answer(page, "Get the link");
  const link = page.getByRole("dialog").getByText(/^http/);
  const first = await link.textContent();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await answer(page, "Close");
  const room = await page.context().newPage();
  await room.goto(first);
  await button(room, "Close it now").click();
  await answer(room, "Close it now");
  await expect(room.locator("#results-title")).toHaveText("Your challenge: final results");
  await button(page, "Challenge a friend").click();
  await expect(link).not.toHaveText(first);
});

test("an open rush outlasts a reload and a change of device, and a second run starts afresh", async ({ server, device }) => {
  test.slow();
  const room = await server.createRoom({ kind: "classroom", names: "list", hints: true, hideBoards: true });
  await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: "Ada\nBob" });
  const [ada, teacher] = await Promise.all([device({ ...PHONE, timezoneId: "Asia/Tokyo", locale: "en-GB" }), hostOf(server, room)]);
  await teacher({ type: "start", round: 1, settings: { openSeconds: DAY, rush: true, limitSeconds: 600 } });
  await pickName(ada, server, room.code, "Ada");
  const { open, racers } = await server.api(`/${room.code}`);
  const hour = new Date(open.closesAt).toLocaleTimeString("en-GB", { timeZone: "Asia/Tokyo", hour: "numeric", minute: "2-digit" });
  await expect(ada.locator("#open")).toContainText(hour);
  await expect(ada.locator("#board")).toBeHidden();
  await expect(ada.locator("#open-title")).toHaveText("Homework for Ada");
  await expectAccessible(ada);
  await button(ada, "Start my run").click();
  await solve(ada);
  await solve(ada);
  await press(ada, (await solution(ada))[0]);
  const board = await readBoard(ada);
  await ada.reload();
  await racing(ada);
  expect(await readBoard(ada)).toBe(board);
  await expect(ada.locator("#boards")).toHaveText("2");
  await button(ada, "Hint").click();
  await expect(ada.locator("#hint-text")).not.toBeEmpty();
  await giveUp(ada);
  await expect(ada.locator("#open-deed")).toContainText("You solved 2 boards.");

  await teacher({ type: "rerun", racer: racers.find(({ name }) => name === "Ada").id });
  await button(ada, "Start my new run").click();
  await racing(ada);
  await ada.reload();
  await racing(ada);
  await expect(ada.locator("#boards")).toHaveText("–");
  await solve(ada);
  await expect(ada.locator("#boards")).toHaveText("1");
  const second = await readBoard(ada);
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers.find(({ name }) => name === "Ada").boards).toBe(1);
  await ada.context().close();

  const tablet = await device();
  await pickName(tablet, server, room.code, "Ada");
  await racing(tablet);
  expect(await readBoard(tablet)).toBe(second);
  await button(tablet, "Not you?").click();
  await expect(tablet.getByRole("dialog")).toContainText("That ends this run");
  await answer(tablet, "Give it back");
  await button(tablet, "Bob").click();
  await button(tablet, "Start my run").click();
  await expect(ghost(tablet, "Ada")).toContainText("1 board", { timeout: 60_000 });
  await expect(ghost(tablet, "Ada").locator("view-board"), "boards are hidden").toBeHidden();
  await teacher({ type: "end" });
  await expect(tablet.locator("#results-title")).toHaveText("Homework: final results");
  expect((await resultRows(tablet))[0].slice(1, 3)).toEqual(["Ada", expect.stringMatching(/^1in/)]);
});

test("friends keep a round open: no head starts, a run that meets its limit, and more time", async ({ server, device }) => {
  const [host, room] = await Promise.all([device(), server.createRoom({ headStarts: true, limitSeconds: 10 })]);
  await joinAsHost(host, server, room, "Ada");
  await button(host, "Settings").click();
  await host.getByLabel("When to race").selectOption("Open for 1 hour");
  await expect(host.getByLabel("Head starts")).toBeHidden();
  await button(host, "Save").click();
  await button(host, "Open a round").click();
  await expect(host.locator("#invite")).toBeVisible();
  await button(host, "Start my run").click();
  await expect(host.locator("#verdict")).toContainText("Time is up", { timeout: 30_000 });
  await expect(button(host, "Start my run")).toBeHidden();
  await button(host, "Keep it open longer").click();
  await answer(host, "Save");
  await expect.poll(async () => Math.round((await server.api(`/${room.code}`)).open.leftMs / 3_600_000)).toBe(25);
});

test("a host who has closed an open round need not wait for a run that was abandoned", async ({ server, device }) => {
  const room = await server.createRoom({ depth: 4, openSeconds: DAY });
  const [ada, bob] = await Promise.all([device(PHONE), device(PHONE)]);
  await joinAsHost(ada, server, room, "Ada");
  await button(ada, "Open a round").click();
  await expect(button(ada, "Close it now")).toBeVisible();
  await bob.goto(`${server.url}r/${room.code}`);
  await button(bob, "Start my run").click();
  await racing(bob);
  await bob.close();
  await button(ada, "Close it now").click();
  await answer(ada, "Close it now");
  await button(ada, "End round").click();
  await answer(ada, "End it");
  await expect(ada.locator("#results-title")).toContainText("final results");
});
