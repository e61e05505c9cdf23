// Playing alone at a level, with hints, and in a rush.

import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, press, readBoard, solution } from "../harness/play.js";

const level = (page) => page.locator('#levels [aria-pressed="true"]');
const records = (page) =>
  page.evaluate(() => Object.fromEntries(Object.entries(localStorage).flatMap(([key, value]) => (key.includes(".records.") ? [[key.split(".records.")[1], JSON.parse(value)]] : []))));
const finish = async (page) => press(page, await solution(page));

test("a newcomer gets a very easy board and sees the ways on, and a choice is kept with records of its own", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.goto(server.url);
  await expect(level(page)).toHaveText("Very easy");
  for (const way of await page.locator(".way b").all()) await expect(way).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("link", { name: /^Learn/ })).toHaveAttribute("href", /learn$/);
  const letters = await solution(page);
  expect(letters).toHaveLength(4);
  await press(page, letters[0]);
  await expect(page.locator("#time"), "a time of 0.00 is no record").not.toHaveText("0.0");
  await press(page, letters.slice(1));
  await expect(page.locator("#records")).toContainText("fewest moves 4");

  await button(page, "Medium").click();
  await page.reload();
  await expect(level(page)).toHaveText("Medium");
  expect(await solution(page)).toHaveLength(14);
  await expect(page.locator("#records")).not.toContainText("Best");
  await button(page, "Smaller board").click();
  await expect(level(page)).toHaveText("Full");
  await expect(page.locator("#levels :disabled")).toHaveText(["Easy", "Medium", "Rush"]);
});

test("a browser from before there were levels keeps its size, its records and its begun board", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}healthz`);
  await page.evaluate(() => {
    const game = { id: "old", width: 3, height: 3, seed: "a", style: "uniform", counts: true, linked: false };
    const begun = [{ game, tiles: [1, 2, 3, 4, 5, 6, 0, 7, 8], moves: 30, watch: { ms: 20_000, date: Date.now() }, left: true }];
    const stored = { size: "3×3", begun, "records.3×3": { recent: [50_000], bestMs: 50_000, bestMoves: 44 } };
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(`sliderace.${key}`, JSON.stringify(value));
  });
  await page.goto(server.url);
  await expect(level(page)).toHaveText("Full");
  await expect(page.locator("#records")).toHaveText("Best 50.00 · fewest moves 44");
  await press(page, "LL");
  await expect(page.locator("#verdict")).toContainText(/32 moves.*A new personal best/);
});

test("hints solve a board, are counted through a reload, and keep it out of the records", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=3x3&depth=8`);
  const hint = async () => {
    await Promise.all([page.waitForResponse(/api\/hint/), button(page, "Hint").click()]);
    await expect(page.locator(".hint-sentence")).toBeVisible();
  };
  const follow = async () => {
    while (await page.locator(".arrow").count()) await press(page, await page.locator(".arrow").getAttribute("data-letter"));
    await expect(page.locator(".hint-sentence")).toBeHidden();
  };
  await hint();
  await hint();
  await expect(page.locator("#hints")).toHaveText("1");
  await expectAccessible(page);
  await follow();
  await page.reload();
  await expect(page.locator("#records")).toHaveText("With a hint, this board sets no record.");
  await button(page, "New scramble").click();
  let hints = 0;
  for (; !(await page.locator("play-board.solved").count()); hints++) await hint().then(follow);
  await expect(page.locator("#verdict")).toContainText(`moves · ${hints} hint`);
  expect(await records(page)).toEqual({});

  await button(page, "Play again").click();
  await server.kill();
  await button(page, "Hint").click();
  await expect(page.locator("#toasts")).toContainText("The server cannot be reached");
  await expect(page.locator("#hints")).toHaveText("0");
});

test("a rush deals the next board at once, outlasts a reload, ends on time and keeps a best", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.clock.install();
  await page.goto(server.url);
  await button(page, "Rush").click();
  const rush = async (boards) => {
    for (let solved = 0; solved < boards; solved++) await finish(page);
    await page.clock.fastForward(60_000);
  };
  await expect(page.locator("#time")).toHaveText("1:00");
  const playable = await page.locator("play-board").evaluate((board, letters) => {
    for (const letter of letters) board.play(letter);
    return !board.disabled;
  }, await solution(page));
  expect(playable, "in the same frame").toBe(true);
  const second = await readBoard(page);
  await page.reload();
  await expect(page.locator("#boards")).toHaveText("1");
  expect(await readBoard(page)).toBe(second);
  await rush(1);
  await expect(page.locator("#verdict")).toHaveText("Time's up!2 boardsPlay againChallenge a friendWatch it again");
  await expect(page.locator(".tile:disabled")).toHaveCount(8);

  await button(page, "Play again").press("Enter");
  await rush(3);
  await expect(page.locator("#verdict")).toContainText("3 boardsA new personal best!");
  await button(page, "Play again").press("Enter");
  await button(page, "Hint").click();
  await expect(page.locator(".arrow")).toBeAttached();
  await rush(4);
  await expect(page.locator("#verdict")).toHaveText("Time's up!4 boards · 1 hintPlay againChallenge a friendWatch it again");
  expect(await records(page)).toEqual({ "3×3.rush60": { bestRush: { boards: 3, ms: expect.any(Number) } } });
});

test("a link names a depth or a rush, an old one gives what it gave, and a bad one says why", async ({ server, device }) => {
  const page = await device();
  for (const [query, name] of [["size=3x3&seed=a&depth=11", "11 moves deep"], ["size=4x4&seed=a&rush=1", "Rush"]]) {
    await page.goto(`${server.url}?${query}`);
    await expect(level(page)).toHaveText(name);
    await button(page, "Copy a link to it").click();
    await expect(page.getByText("Link copied")).toBeVisible();
    await page.locator("#code-input").press("ControlOrMeta+v");
    await expect(page.locator("#code-input")).toHaveValue(`${server.url}?${query}`);
  }
  await page.goto(`${server.url}?depth=1`);
  expect(await solution(page)).toHaveLength(1);
  await page.goto(`${server.url}?size=3x3&seed=friday`);
  expect(await readBoard(page)).toBe("0 2 1/6 7 5/4 3 8");
  const bad = { "depth=21": "0 to 20", "depth=easy": "0 to 20", "size=2x2&depth=7": "0 to 6", "rush=yes": "not 1 or 0", "size=2x2&rush=1": "too small", "size=3x3&rush=1&depth=4": "only one", "seed=a&style=swaps&depth=4": "only one" };
  for (const [query, why] of Object.entries(bad)) {
    await page.goto(`${server.url}?${query}`);
    await expect(page.locator("#toasts")).toContainText(why);
    await expect(page.locator(".tile").first()).toBeEnabled();
  }
});

test("a room from home plays what the board does, and only friends are cut short by a finish", async ({ server, device }) => {
  const page = await device();
  const create = async (query, way) => {
    await page.goto(`${server.url}?${query}`);
    await page.getByRole("button", { name: way }).click();
    await page.waitForURL(/\/r\/\w{6}$/);
    return (await server.api(`/${page.url().split("/").at(-1)}`)).settings;
  };
  expect(await create("size=3x3&depth=8", "Friends")).toMatchObject({ width: 3, depth: 8, finishSeconds: 30, hints: true });
  expect(await create("size=4x4&rush=1", "Friends")).toMatchObject({ width: 4, rush: true, limitSeconds: 60 });
  expect(await create("size=3x3&depth=8", "Beginner")).toMatchObject({ depth: 8, finishSeconds: 0, hints: true });
});
