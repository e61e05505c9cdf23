import { answer } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { button, press, solution } from "../harness/play.js";

const UNDO = { U: "D", D: "U", L: "R", R: "L" };
const link = (page, name) => page.getByRole("link", { name, exact: true });
const rows = (page) => page.getByRole("table", { name: "Every solve" }).locator("tbody tr");

/** Solves the board in two moves more than it needs, with a wait that the clock can show. */
async function finish(page) {
  const letters = await solution(page);
  await press(page, letters[0]);
  await expect(page.locator("#time")).not.toHaveText("0.0");
  await press(page, UNDO[letters[0]] + letters);
  await expect(page.locator("#verdict")).toContainText("You Win!");
}

test("a solve is watched again beside the shortest, also when the server is slow or away", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.goto(`${server.url}?size=3x3&depth=8`);
  await finish(page);
  const time = await page.locator("#time").textContent();
  await page.route("**/api/par", (route) => route.abort(), { times: 1 });
  await link(page, "Watch it again").click();
  await expect(page.locator("#watch-facts")).toContainText(`3×3 · Easy · ${time} · 10 moves`);
  await expect(page.getByText("The server did not send the shortest solution.")).toBeVisible();
  await button(page, "Play").click();
  await expect(page.locator(".slot.solved")).toContainText(time);

  await page.route("**/api/par", (route) => route.fulfill({ json: { state: "searching" } }));
  await button(page, "Ask again").click();
  const shortest = page.getByRole("region", { name: "Shortest solution" });
  await expect(shortest).toContainText("Still looking");
  await page.unroute("**/api/par");
  await expect(shortest).toContainText("8 of 8 moves");
  await expect(page.getByText("You made 2 moves more than the shortest solution.")).toBeVisible();
  await page.getByRole("slider", { name: "Time" }).fill("0");
  await button(page, "One move on").click();
  await expect(shortest).toContainText("1 of 8 moves");
  await expect(page.locator(".slot.solved")).toHaveCount(0);
  await expectAccessible(page);

  const stranger = await device();
  await stranger.goto(page.url());
  await expect(stranger.getByRole("heading", { name: "No replay to show" })).toBeVisible();
  await link(stranger, "Your solves").click();
  await expect(stranger.getByText("3×3 · Easy: no solves yet")).toBeVisible();
  await expectAccessible(stranger);

  await page.goto(`${server.url}?size=6x6&depth=4`);
  await finish(page);
  await link(page, "Watch it again").click();
  await expect(page.locator("#par-note")).toHaveText(/only on small boards/);
});

test("the list has two tabs' solves after an earlier release's, with hints and dropped boards", async ({ server, device }) => {
  const list = await device();
  await list.goto(`${server.url}?size=3x3&depth=4`);
  await list.evaluate(() => localStorage.setItem("sliderace.records.3×3.depth4", JSON.stringify({ recent: [300_000, 240_000, 180_000], bestMs: 20, bestMoves: 4, bestAo5: 2500 })));
  await link(list, "Your solves").click();
  await expect(rows(list)).toHaveCount(3);
  const [one, two] = [await list.context().newPage(), await list.context().newPage()];
  for (const page of [one, two]) await page.goto(server.url);
  await press(two, (await solution(two))[0]);
  await finish(one);
  await expect(rows(list)).toHaveCount(4);
  await button(two, "New scramble").click();
  await button(two, "Hint").click();
  await expect(two.locator("#hints")).toHaveText("1");
  await finish(two);

  await expect(rows(list)).toHaveText([/1 hint.*not counted/, /unfinished.*4:00\.00/, /\d\.\d\d/, /earlier3:00\.00/, /earlier4:00\.00/, /earlier5:00\.00/]);
  await expect(list.locator("#scores > div")).toHaveText(["Last solveunfinishedBest 0.02", "ao54:00.00Best 2.50", "ao12–7 to go"]);
  await expect(one.locator("#records"), "home agrees").toContainText("ao5 4:00.00");
  expect((await list.locator('path[data-series="single"]').getAttribute("d")).match(/M/g)).toHaveLength(4);
  await expectAccessible(list);
  await link(list, "Watch solve 5").click();
  await button(list, "Play").click();
  await expect(list.locator(".slot")).toContainText("unfinished");
  await list.goBack();
  await button(one, "Clear records").click();
  await answer(one, "Clear them");
  await expect(list.getByText("no solves yet")).toBeVisible();
});

test("a rush is listed by its boards, and replayed through them", async ({ server, device }) => {
  const page = await device({ ...LAPTOP, ...MOVING });
  await page.clock.install();
  await page.goto(`${server.url}?size=3x3&rush=1`);
  for (let boards = 0; boards < 2; boards++) await press(page, await solution(page));
  await page.clock.fastForward(61_000);
  await link(page, "Watch it again").click();
  await expect(page.locator(".slot.solved")).toContainText("2 boards");
  await link(page, "Your solves").click();
  await expect(page.locator("#scores > div").first()).toHaveText("Last rush2Best 2");
});

for (const [storage, sabotage] of Object.entries({
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
  blocked: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
})) {
  test(`with storage ${storage} play goes on, and no replay is promised`, async ({ server, device }) => {
    const page = await device();
    await page.addInitScript(sabotage);
    await page.goto(server.url);
    await finish(page);
    await expect(link(page, "Watch it again")).toHaveCount(0);
    await button(page, "Play again").click();
    await finish(page);
    await link(page, "Your solves").click();
    await expect(page.getByText("new solves are not kept")).toBeVisible();
  });
}
