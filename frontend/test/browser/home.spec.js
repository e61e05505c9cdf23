import { LANGUAGES } from "../harness/catalogue.js";
import { expect, LAPTOP, test } from "../harness/fixtures.js";
import { button, press, racing, readBoard, resultRows, solution, solve } from "../harness/play.js";
import { Server } from "../harness/servers.js";

test("solo play keeps records, and repeats or shares a scramble without counting it", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=4x4`);
  await button(page, "Smaller board").click();
  const scramble = await readBoard(page);
  const letters = await solution(page);
  await press(page, letters);
  await expect(page.locator("#verdict")).toContainText("You Win!");
  await expect(page.locator("#moves")).toHaveText(String(letters.length));
  await expect(page.locator(".tile:disabled")).toHaveCount(8);
  const best = `Best ${await page.locator("#time").textContent()} · fewest moves ${letters.length}`;
  await expect(page.locator("#records")).toContainText(best);

  await button(page, "Same scramble again").click();
  expect(await readBoard(page)).toBe(scramble);
  await press(page, letters);
  await button(page, "Copy a link to it").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  await page.locator("#code-input").press("ControlOrMeta+v");
  const link = new URL(await page.locator("#code-input").inputValue());
  await page.reload();
  await expect(page.locator("#records")).toContainText(best);

  await page.goto(server.url + link.search);
  expect(await readBoard(page)).toBe(scramble);
  await page.goto(`${server.url}?size=40x4&seed=a`);
  await expect(page.getByText("size is not 2×2 to 10×10")).toBeVisible();
});

test("one click starts a race against a bot", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}?size=3x3`);
  await button(page, "Expert").click();
  await racing(page);
  await expect(page.locator(".rival .badge")).toHaveText("bot");
  await expect(page.locator(".rival p").first()).toHaveText(/^[1-9]\d* moves?|✓/);
  await solve(page);
  expect(await resultRows(page)).toHaveLength(2);
});

test("a wrong code is explained, and a right one opens the room however it is typed", async ({ server, device }) => {
  const [page, { code }] = await Promise.all([device(), server.createRoom()]);
  await page.goto(server.url);
  for (const [typed, problem] of [["AB", "6 letters and numbers"], ["222222", /no room/i]]) {
    await page.getByLabel("Got a code?").fill(typed);
    await button(page, "Join").click();
    await expect(page.locator("#code-problem")).toContainText(problem);
  }
  await page.goto(`${server.url}r/222222`);
  await page.getByLabel("Got a code?").fill(` ${code.slice(0, 3)} ${code.slice(3)}`.toLowerCase());
  await button(page, "Join").click();
  await expect(button(page, "Join the race")).toBeVisible();
});

test("a classroom needs the host key, and is listed at home", async ({ launch, device }) => {
  const server = await launch(new Server({ args: ["--host-key", "open-sesame-1234"] }));
  const page = await device();
  await page.goto(server.url);
  await page.getByRole("button", { name: "Classroom" }).click();
  await page.getByRole("textbox", { name: "Host key" }).fill("wrong");
  await button(page, "Create the room").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("key");
  await page.getByRole("textbox", { name: "Host key" }).fill("open-sesame-1234");
  await button(page, "Create the room").click();
  await page.waitForURL(/\/r\/\w{6}\/host$/);
  const code = page.url().split("/").at(-2);
  expect((await server.api(`/${code}`)).settings.kind).toBe("classroom");
  await page.goto(server.url);
  await expect(page.getByRole("link", { name: code })).toHaveAttribute("href", `${server.url}r/${code}/host`);
});

test("the first load of home, and of a room, is under 100 KB in every language, and has no other's words", async ({ server, device }) => {
  const [{ code }, page] = await Promise.all([server.createRoom(), device(LAPTOP)]);
  const devTools = await page.context().newCDPSession(page);
  for (const tag of LANGUAGES) {
    for (const [name, path, ready] of [["home", "", ".tile"], ["room", `r/${code}`, "#door input"]]) {
      await devTools.send("Network.clearBrowserCache");
      await page.goto(`${server.url}${path}?lang=${tag}`);
      await expect(page.locator(ready).first()).toBeVisible();
      const files = await page.evaluate(() => performance.getEntries().map(({ name, transferSize = 0 }) => ({ name, transferSize })));
      const bytes = files.reduce((sum, { transferSize }) => sum + transferSize, 0);
      expect.soft(bytes, `${name} in ${tag}`).toBeGreaterThan(30_000);
      expect.soft(bytes, `${name} in ${tag}`).toBeLessThan(100_000);
      expect(files.map((file) => file.name).filter((url) => url.includes("/words/"))).toEqual([`${server.url}static/words/${tag}/${name}.js`]);
    }
  }
});
