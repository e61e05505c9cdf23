import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, racing, resultRows, solve } from "../harness/play.js";

/** Presses Tab until the element has the focus, then Enter. */
async function reachAndPress(page, target) {
  await expect(target).toBeVisible();
  for (let tabs = 0; !(await target.evaluate((element) => element === document.activeElement)); tabs++) {
    expect(tabs, "presses of Tab").toBeLessThan(40);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

test("a keyboard alone gets from home to a rematch, and axe finds nothing on the way", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=3x3`);
  await expectAccessible(page);
  await reachAndPress(page, page.getByRole("button", { name: "Friends" }));
  await reachAndPress(page, button(page, "Add a bot"));
  await page.keyboard.press("ArrowLeft");
  await reachAndPress(page, button(page, "Add"));
  await expect(page.locator("#seats-title")).toHaveText("2 racers");
  await expectAccessible(page);
  await reachAndPress(page, button(page, "Settings"));
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await reachAndPress(page, button(page, "Start the race"));
  await racing(page);
  await expect(page.locator("play-board")).toBeFocused();
  await expectAccessible(page);
  await solve(page);
  await resultRows(page);
  await expectAccessible(page);
  await reachAndPress(page, button(page, "Rematch"));
  await expect(page.getByRole("heading", { name: "Round 2" })).toBeVisible();
});

test("axe finds nothing on a phone's way in, or on a missing page", async ({ server, device }) => {
  const [page, { code }] = await Promise.all([device(PHONE), server.createRoom()]);
  await page.goto(`${server.url}r/222222`);
  await expectAccessible(page);
  await page.goto(`${server.url}r/${code}`);
  await expect(button(page, "Join the race")).toBeVisible();
  await expectAccessible(page);
  await join(page, server, code, "W".repeat(20));
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});
