import { expect, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { button, readBoard } from "../harness/play.js";

const FRIDAY = "?size=3x3&seed=friday";
const START = "0 2 1/6 7 5/4 3 8";

async function centre(page, row, column) {
  const { x, y, width, height } = await page.locator(".tiles").boundingBox();
  return { x: x + (width * (column - 0.5)) / 3, y: y + (height * (row - 0.5)) / 3 };
}

test("clicks, keys and hovering slide tiles, and the choice of controls is remembered", async ({ server, device }) => {
  const page = await device({ ...LAPTOP, ...MOVING });
  await page.goto(server.url + FRIDAY);
  await page.getByRole("button", { name: /^7,/ }).click();
  expect(await readBoard(page)).toBe(START);
  await page.getByRole("button", { name: /^1,/ }).click();
  expect(await readBoard(page)).toBe("2 1 0/6 7 5/4 3 8");
  await page.keyboard.press("w");
  await page.keyboard.press("ArrowRight");
  expect(await readBoard(page)).toBe("2 1 5/6 0 7/4 3 8");
  await expect(page.locator("#announcer")).toHaveText("7 right. Blank at row 2, column 2.");
  await page.getByRole("button", { name: /^3,/ }).press("Enter");
  await page.keyboard.press("b");
  await expect(page.locator("#announcer")).toHaveText("Row 1: 2, 1, 5, Row 2: 6, 3, 7, Row 3: 4, blank, 8");
  await expect(page.locator("#moves")).toHaveText("5");

  await button(page, "Controls").click();
  await page.getByLabel("Hover").check();
  await page.getByLabel("Move the blank").check();
  await page.mouse.move(0, 0);
  await page.reload();
  await page.keyboard.press("ArrowUp");
  const { x, y } = await centre(page, 2, 3);
  await page.mouse.move(x, y);
  await expect.poll(() => readBoard(page)).toBe("2 1 5/6 7 0/4 3 8");
});

test("a tap or a swipe makes exactly one slide, and neither scrolls nor zooms", async ({ server, device }) => {
  const page = await device({ ...PHONE, ...MOVING });
  await page.goto(server.url + FRIDAY);
  const { x, y } = await centre(page, 1, 2);
  await page.touchscreen.tap(x, y);
  await expect.poll(() => readBoard(page)).toBe("2 0 1/6 7 5/4 3 8");

  const touch = await page.context().newCDPSession(page);
  const from = await centre(page, 3, 3);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const up of [30, 90, 180]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...from, y: from.y - up }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.locator("#moves")).toHaveText("2");
  expect(await readBoard(page)).toBe("2 7 1/6 0 5/4 3 8");
  expect(await page.evaluate(() => [scrollY, visualViewport.scale, document.documentElement.scrollWidth])).toEqual([0, 1, 390]);
});

test("a move shows in the very next frame", async ({ server, device }) => {
  const page = await device({ ...LAPTOP, ...MOVING });
  await page.goto(server.url + FRIDAY);
  const shift = await page.getByRole("button", { name: /^2,/ }).evaluate((tile) => {
    const before = tile.getBoundingClientRect().left;
    document.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft" }));
    return new Promise((resolve) => requestAnimationFrame(() => resolve(tile.getBoundingClientRect().left - before)));
  });
  expect(shift).toBeLessThan(-10);
});
