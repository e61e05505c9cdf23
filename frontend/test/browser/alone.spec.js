import { answer } from "../harness/classroom.js";
import { expect, test } from "../harness/fixtures.js";
import { button, press, readBoard, solution } from "../harness/play.js";

const MINUTE = 60_000;

const recent = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("sliderace.records.3×3"))?.recent ?? []);
const finish = async (page) => {
  await press(page, await solution(page));
  await expect(page.locator("#verdict")).toContainText("You Win!");
};
const begin = async (page) => {
  await press(page, (await solution(page))[0]);
  await expect(page.locator("#moves")).toHaveText("1");
  return readBoard(page);
};

/** The page is out of sight while the date moves and performance.now() does not. */
const leap = (page, ms) =>
  page.evaluate((ms) => {
    const show = (hidden) => Object.defineProperty(document, "hidden", { value: hidden, configurable: true }).dispatchEvent(new Event("visibilitychange"));
    const { now } = Date;
    show(true);
    Date.now = () => now() + ms;
    show(false);
  }, ms);

test("a begun board outlasts a reload, Back and its tab, and counts once", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=3x3`);
  const board = await begin(page);
  await page.reload();
  await expect(page.locator("#moves")).toHaveText("1");
  expect(await readBoard(page)).toBe(board);
  await page.goto(`${server.url}healthz`);
  await page.goBack();
  await expect.poll(() => readBoard(page)).toBe(board);

  const other = await page.context().newPage();
  await other.goto(server.url);
  expect(await begin(other), "a second tab has a board of its own").not.toBe(board);
  await finish(other);
  await expect(page.locator("#records")).toContainText("Best");
  await page.goto("about:blank");
  await other.reload();
  await expect.poll(() => readBoard(other)).toBe(board);
  await finish(other);
  await page.goBack();
  await expect(page.locator("#moves")).toHaveText("0");
  await begin(page);
  await page.reload();
  await button(page, "New scramble").click();
  expect(await recent(page)).toEqual([expect.any(Number), expect.any(Number), null]);

  await button(page, "Clear records").click();
  await answer(page, "Clear them");
  await expect(other.locator("#records")).toHaveText("Put the tiles in order.");
  expect(await recent(page)).toEqual([]);
});

test("sleep counts, a new date does not, and a board whose time is unknown sets no record", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=3x3`);
  await begin(page);
  await leap(page, 5 * MINUTE);
  await leap(page, -600 * MINUTE);
  await finish(page);
  await expect(page.locator("#records")).toContainText(/Best 5:\d\d\.\d\d/);

  await button(page, "New scramble").click();
  await begin(page);
  await leap(page, 1440 * MINUTE);
  await expect(page.locator("#records")).toContainText("The clock lost track");
  await page.reload();
  await expect(page.locator("#records")).toContainText("The clock lost track");
  await finish(page);
  expect(await recent(page)).toEqual([expect.any(Number), null]);
});

test("no 2×2 is dealt that one slide solves, and an old best of 0.00 is dropped", async ({ server, device }) => {
  const page = await device();
  await page.addInitScript(() => localStorage.setItem("sliderace.records.2×2", JSON.stringify({ recent: [0, 1500], bestMs: 0, bestMoves: 1 })));
  await page.goto(`${server.url}?size=2x2`);
  await expect(page.locator("#records")).toContainText("Best 1.50");
  const dealt = await button(page, "New scramble").evaluate((deal) =>
    Array.from({ length: 200 }, () => {
      deal.click();
      return document.querySelector("play-board").tiles.join("");
    }),
  );
  expect(new Set(dealt).size).toBe(9);
  expect(dealt.filter((tiles) => tiles === "1203" || tiles === "1032")).toEqual([]);
});
