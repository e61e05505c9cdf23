// What brings a lone visitor back to the home page: the daily puzzle, challenges and their answers.

import { answer } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, PHONE, test } from "../harness/fixtures.js";
import { button, press, readBoard, solution } from "../harness/play.js";
import { Server } from "../harness/servers.js";
import { openSockets } from "../harness/sockets.js";

const status = (page) => page.locator("#daily-status");
const finish = async (page) => {
  await press(page, await solution(page));
  await expect(page.locator("#verdict strong")).toBeVisible();
};

/** The home page in a time zone, with a clock that runs on from the given time. */
async function homeAt(device, server, time, timezoneId = "Europe/Berlin") {
  const page = await device({ ...LAPTOP, timezoneId });
  await page.clock.setSystemTime(time);
  await page.goto(server.url);
  return page;
}

async function startDaily(page) {
  await page.locator("#daily").click();
  await answer(page, "Start");
  await expect(status(page)).toHaveText("Your clock is running");
  return readBoard(page);
}

/** Closes the challenge's dialog, and returns its room's code. */
async function takeCode(page) {
  const link = await page.locator(".share-preview span").textContent();
  await answer(page, "Copy link");
  return link.split("/").at(-1);
}

test("a date has one puzzle everywhere, with one clock that nothing restarts", async ({ server, device }) => {
  const page = await homeAt(device, server, "2027-01-20T10:00+01:00");
  const board = await startDaily(page);
  const far = await homeAt(device, server, "2027-01-20T23:00-08:00", "America/Los_Angeles");
  await far.goto(`${server.url}?size=4x4&seed=daily-2027-01-20`);
  await expect(far.getByRole("dialog")).toContainText("Daily puzzle for January 20");
  expect(await readBoard(far), "its seed does not show it early").not.toBe(board);
  await answer(far, "Start");
  await expect.poll(() => readBoard(far)).toBe(board);

  await page.keyboard.press("Space");
  await expect(page.getByText("Space does not skip")).toBeVisible();
  await expect(button(page, "Same scramble again")).toBeHidden();
  await page.reload();
  await expect.poll(() => readBoard(page)).toBe(board);
  await button(page, "Hint").click();
  await expect(page.locator("#hints")).toHaveText("1");
  await button(page, "New scramble").click();
  await expect(page.locator("#size")).toHaveText("3×3");
  await page.clock.setSystemTime("2027-01-20T11:30:30+01:00");
  await page.goto(`${server.url}?daily`);
  await expect.poll(() => readBoard(page)).toBe(board);
  const other = await page.context().newPage();
  await other.goto(`${server.url}?daily`);
  await expect.poll(() => readBoard(other)).toBe(board);
  await other.close();
  await finish(page);
  await expect(page.locator("#verdict")).toContainText(/9\d:\d\d\.\d\d · \d+ moves · 1 hint1-day streak/);
  const result = await page.locator("#verdict").textContent();

  await button(page, "Same scramble again").click();
  await finish(page);
  await page.reload();
  await page.locator("#daily").click();
  await expect(page.locator("#verdict")).toHaveText(result);
  // A new server first builds its tables for the 4×4.
  await expect(page.locator("#records")).toHaveText(/^Par is 36 moves/, { timeout: 150_000 });
  await expectAccessible(page);
  await button(page, "Share your result").click();
  await answer(page, "Copy");
  await expect(page.getByText("Copied", { exact: true })).toBeVisible();
  await page.locator("#code-input").press("ControlOrMeta+v");
  await expect(page.locator("#code-input")).toHaveValue(/^sliderace daily, January 20 · [\d:.]+ · \d+ moves \(par \d+\) · 1 hint http:\S+\/\?daily$/);
  await button(page, "Challenge a friend").click();
  await answer(page, "Get the link");
  expect((await server.api(`/${await takeCode(page)}`)).racers).toMatchObject([{ state: "solved", hints: 1 }]);
});

test("a solve past midnight counts for its own day, needs no server, and a missed day ends the streak", async ({ server, device }) => {
  const page = await homeAt(device, server, "2027-03-27T23:50+01:00");
  const first = await startDaily(page);
  await page.clock.setSystemTime("2027-03-28T00:05+01:00");
  await page.reload();
  await expect.poll(() => readBoard(page)).toBe(first);
  await finish(page);
  await expect(status(page)).toHaveText("Keep your 1-day streak");
  expect(await startDaily(page)).not.toBe(first);
  await server.kill();
  await finish(page);
  await expect(status(page)).toHaveText("✓ 2-day streak");
  await expect(page.locator("#records")).toHaveText("Daily puzzle for March 28");
  await server.start();
  for (const [time, text] of [["2027-03-29T23:50+02:00", "Keep your 2-day streak"], ["2027-03-30T00:10+02:00", "One run a day"]]) {
    await page.clock.setSystemTime(time);
    await page.reload();
    await expect(status(page)).toHaveText(text);
  }
});

test("a room that is made during the daily puzzle has the size that was chosen before it", async ({ server, device }) => {
  const page = await homeAt(device, server, "2027-01-20T10:00+01:00");
  await startDaily(page);
  await expect(page.locator("#size")).toHaveText("4×4");
  await page.locator("#create-friends").click();
  await expect(page.locator("#next-rules")).toContainText("3×3");
});

test("a resumed solve makes one challenge, whose answers show at home until it is deleted", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.clock.setSystemTime("2027-01-01T10:00Z");
  await page.goto(`${server.url}?size=3x3&depth=8`);
  const letters = await solution(page);
  await press(page, letters.slice(0, 3));
  await page.clock.setSystemTime("2027-01-01T10:04Z");
  await page.reload();
  await expect(page.locator("#moves")).toHaveText("3");
  await press(page, letters.slice(3));
  await button(page, "Challenge a friend").click();
  await page.getByLabel("Your name").fill("A".repeat(99));
  await button(page, "Get the link").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("name");
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Get the link").click();
  const code = await takeCode(page);
  await button(page, "Challenge a friend").click();
  expect(await takeCode(page)).toBe(code);
  expect((await server.api(`/${code}`)).racers).toMatchObject([{ name: "Ada", moves: 8, claimed: true }]);
  const item = page.locator("#challenge-list a");
  await expect(item).toContainText("No answers yet");

  const send = await openSockets(server, code, [{ role: "racer", name: "Bob" }]);
  await send({ type: "begin", round: 1 });
  await expect(async () => {
    await send({ type: "move", round: 1, n: 0, moves: letters });
    expect((await server.api(`/${code}`)).racers).toMatchObject([{ state: "solved" }, { state: "solved" }]);
  }).toPass();
  await page.reload();
  await expect(item).toHaveText(/^Bob beat you: [\d.]+1 newYours · 3×3 · Jan 1 · 1 answer$/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "1 new answer" }).click();
  await expect(page.locator("#room")).toBeVisible();
  await page.goto(server.url);
  await expect(item).toHaveText(/^Bob beat you: [\d.]+Yours/);
  await expect(page.locator("#news")).toBeHidden();

  const [{ token }] = await page.evaluate(() => JSON.parse(localStorage.getItem("sliderace.hosted")));
  await server.api(`/${code}`, { method: "DELETE", token });
  await page.reload();
  await expect(page.locator("#tagline")).toBeVisible();
  await expect.poll(() => page.evaluate(() => localStorage.getItem("sliderace.rooms"))).toBe("[]");
  await expect(page.locator("#challenges")).toBeHidden();
});

test("a rush is a challenge too, with the host key, and whoever opens it has it listed", async ({ launch, device }) => {
  const [server, page, friend] = await Promise.all([launch(new Server({ args: ["--host-key", "open-sesame-1234"] })), device(), device()]);
  await page.clock.setSystemTime("2027-01-01T10:00Z");
  await page.goto(`${server.url}?size=3x3&rush=1`);
  await press(page, await solution(page));
  await press(page, await solution(page));
  await press(page, (await solution(page))[0]);
  await page.clock.setSystemTime("2027-01-01T10:05Z");
  await button(page, "Challenge a friend").click();
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Get the link").click();
  await page.getByRole("textbox", { name: "Host key" }).fill("open-sesame-1234");
  await button(page, "Create the room").click();
  const code = await takeCode(page);
  expect((await server.api(`/${code}`)).racers).toMatchObject([{ boards: 2 }]);

  await friend.goto(`${server.url}r/${code}`);
  await friend.getByLabel("Your name").press("Enter");
  await expect(friend.locator("#room")).toBeVisible();
  await friend.goto(server.url);
  await expect(friend.locator("#challenge-list a")).toContainText("It is your turnFrom Ada · 3×3 · Rush");
});

test("Space deals the next scramble, and asks before it drops a begun one", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=4x4&depth=8`);
  await expect(page.getByText("Press Space for the next scramble.")).toBeVisible();
  await button(page, "Medium").click();
  await finish(page);
  await page.keyboard.press("Space");
  await expect(page.locator("#verdict")).toBeEmpty();
  await press(page, (await solution(page))[0]);
  const begun = await readBoard(page);
  for (const control of [page.locator("#code-input"), button(page, "Medium")]) for (const key of ["Space", "Space"]) await control.press(key);
  await page.locator("play-board").press("Space");
  expect(await readBoard(page)).toBe(begun);
  await page.keyboard.press("Space");
  await expect(page.getByText("Press Space again")).toBeAttached();
  await expect(page.locator("#moves")).toHaveText("0");
});

test("a small phone's first screen says that this is a race, and has the way to one and the whole board", async ({ server, device }) => {
  const page = await device({ ...PHONE, viewport: { width: 360, height: 640 } });
  await page.goto(server.url);
  for (const part of ["#tagline", ".pitch h1", "#create-friends", "#daily", "#create-classroom", "#board", "#hint"]) await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#space-tip")).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
