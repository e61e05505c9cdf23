// What keeps a racer going: a rush, hints, head starts, and something to do after the finish.

import { answer, endRound } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { boardText, button, join, joinAsHost, KEYS, press, racing, readBoard, resultRows, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { hostOf } from "../harness/sockets.js";

const rival = (page) => page.locator(".rival");
const records = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("sliderace.records.3×3"))?.recent ?? []);

/** Ada hosts on a laptop, and Bob joins on a phone, through `site`. */
async function friends(server, device, settings, site = server) {
  const [ada, bob, room] = await Promise.all([device(), device(PHONE), server.createRoom(settings)]);
  await joinAsHost(ada, server, room, "Ada");
  await join(bob, site, room.code, "Bob");
  return { ada, bob, room };
}

test("a rush goes on to the next board at once, also offline and after a reload", async ({ server, launch, device }) => {
  const proxy = await launch(new Proxy([server]));
  const { ada, bob } = await friends(server, device, { width: 2, height: 2, winBy: "moves", limitSeconds: 600 }, proxy);
  await button(ada, "Settings").click();
  await expect(ada.getByLabel("Head starts")).toBeDisabled();
  await expect(ada.getByRole("option", { name: "Easy", exact: true })).toHaveAttribute("disabled");
  await ada.getByRole("radio", { name: /^Rush/ }).check();
  await expect(ada.getByLabel("Difficulty")).toBeHidden();
  await expect(ada.getByLabel("Time limit")).toHaveValue("60");
  await ada.getByLabel("Time limit").selectOption("5 min");
  await answer(ada, "Save");
  await expect(bob.locator("#next-rules")).toContainText("3×3 · Rush · 5 min");
  await button(ada, "Start the race").click();
  await solve(bob);
  await expect(rival(ada)).toContainText("1 board");

  const mend = proxy.cut();
  const letters = await solution(bob);
  await press(bob, letters.slice(0, -1));
  const lastKey = `document.dispatchEvent(new KeyboardEvent("keydown", { code: "${KEYS[letters.at(-1)]}" }))`;
  const sameFrame = await bob.evaluate(`${lastKey}, (${boardText})()`);
  expect(sameFrame).not.toBe("1 2 3/4 5 6/7 8 0");
  await solve(bob);
  await press(bob, (await solution(bob))[0]);
  await expect(bob.locator("#boards")).toHaveText("3");
  const board = await readBoard(bob);
  proxy.dropsUpgrade = true;
  mend();
  await bob.reload();
  await racing(bob);
  expect(await readBoard(bob)).toBe(board);
  await solve(bob);
  await expect(bob.locator("#boards")).toHaveText("4");
  await expect(rival(ada)).toContainText("1 board");
  proxy.dropsUpgrade = false;
  await bob.evaluate(() => dispatchEvent(new Event("online")));
  await expect(rival(ada)).toContainText("4 boards");

  await solve(ada);
  await solve(ada);
  expect(await readBoard(ada), "all have the same row").toBe(sameFrame);
  await expectAccessible(bob);
  await endRound(ada);
  await expect(bob.locator("#verdict")).toContainText("You Win!You solved 4 boards.");
  expect((await resultRows(ada)).map((row) => row[2].match(/\d+/)[0])).toEqual(["4", "2"]);
});

test("the host's hint shows whatever the setting, hints solve the board, and they are counted and set no record", async ({ server, device }) => {
  const { ada, bob, room } = await friends(server, device);
  const sendAsHost = await hostOf(server, room);
  await button(ada, "Start the race").click();
  await racing(bob);
  await sendAsHost({ type: "sendHint", round: 1, racer: 2 });
  await expect(bob.locator("#hint-text")).toContainText("A hint from the host");
  await expect(button(bob, "Hint")).toBeHidden();
  await sendAsHost({ type: "settings", settings: { hints: true } });
  await expect(button(bob, "Hint")).toBeVisible();
  await expectAccessible(bob);

  const arrow = bob.locator(".arrow");
  let hints = 1;
  while ((await readBoard(bob)) !== "1 2 3/4 5 6/7 8 0") {
    if ((await arrow.count()) === 0) {
      await button(bob, "Hint").click();
      hints++;
    }
    await press(bob, await arrow.getAttribute("data-letter"));
  }
  await expect(bob.locator("#verdict")).toContainText(`${hints} hints`);
  await solve(ada);
  expect((await resultRows(ada)).map((row) => row[1])).toEqual([`Bob${hints} hints`, "Adayou"]);
  await ada.reload();
  await resultRows(ada);
  expect([await records(ada), await records(bob)]).toEqual([[expect.any(Number)], []]);
});

test("a head start is shown to all, outlasts a reload, and counts only the racer's own moves", async ({ server, device }) => {
  const { ada, bob } = await friends(server, device, { countdownSeconds: 2 });
  await button(ada, "Start the race").click();
  await solve(ada);
  await press(bob, (await solution(bob))[0]);
  await expect(rival(ada)).toContainText("1 move");
  await endRound(ada);
  await expect(button(bob, "Use head starts")).toBeHidden();
  await button(ada, "Use head starts").click();
  await expect(ada.locator("#next-rules")).toContainText("Head starts");
  await expect(button(ada, "Use head starts")).toBeHidden();
  await button(ada, "Settings").click();
  await ada.getByLabel("Head starts").uncheck();
  await ada.getByLabel("Difficulty").selectOption("4");
  await ada.getByLabel("Head starts").check();
  await expect(ada.getByLabel("Difficulty")).toHaveValue("0");
  await ada.getByRole("radio", { name: /^Rush/ }).check();
  await answer(ada, "Save");
  await expect(ada.locator("#next-rules")).toContainText("Rush");
  await button(ada, "Settings").click();
  await ada.getByRole("radio", { name: /^Race/ }).check();
  await expect(ada.getByLabel("Head starts")).toBeChecked();
  await ada.getByLabel("Head starts").uncheck();
  await expect(ada.getByLabel("Difficulty"), "a race's choices outlast a rush").toHaveValue("4");
  await ada.getByLabel("Head starts").check();
  await answer(ada, "Save");
  await button(ada, "Rematch").click();
  await expect(bob.locator("#countdown")).toContainText("% head start");
  const headStart = await bob.locator(".head-start").textContent();
  await expect(rival(ada)).toContainText(headStart);
  await Promise.all([racing(ada), racing(bob)]);
  const start = await readBoard(bob);
  expect(start).not.toBe(await readBoard(ada));

  await bob.addInitScript(() => Object.keys(localStorage).filter((key) => key.startsWith("sliderace.run.")).forEach((key) => localStorage.removeItem(key)));
  await bob.reload();
  await racing(bob);
  expect(await readBoard(bob)).toBe(start);
  const letters = await solve(bob);
  await solve(ada);
  await expect(ada.locator("#results-table caption")).toContainText("Par is");
  const [, name, , moves] = (await resultRows(ada))[0];
  expect([name, moves]).toEqual([`Bob${headStart}`, String(letters.length)]);
  expect(await records(bob)).toEqual([]);

  await button(bob, "Challenge a friend").click();
  const link = await bob.getByRole("dialog").getByText(/^http/).textContent();
  await ada.goto(link);
  await button(ada, "Start my run").click();
  await racing(ada);
  expect(await readBoard(ada), "a friend begins where the sender did").toBe(start);
  await solve(ada);
  await bob.goto(link);
  await button(bob, "Close it now").click();
  await answer(bob, "Close it now");
  await expect(bob.locator("#results-links a"), "no seed gives this board").toHaveText([/replay/i]);
});

test("a finisher watches the others or practises, under a clock that all were warned of", async ({ server, device }) => {
  const { ada, bob } = await friends(server, device, { depth: 8, finishSeconds: 120 });
  await button(ada, "Start the race").click();
  await expect(bob.locator("#finish-rule")).toHaveText("Ends 2 min after the first finish");
  await button(bob, "Hide rivals").click();
  await bob.reload();
  await racing(bob);
  await expect(rival(bob)).toHaveCount(0);
  await expect(bob.locator("#place")).toBeHidden();

  await solve(ada);
  await expect(bob.locator("#time-left")).toHaveText(/^[12]:\d\d left$/);
  await expect(bob.locator("#time-bar")).toBeVisible();
  await expect(button(ada, "Play a practice board")).toBeVisible();
  const width = async (selector) => (await ada.locator(selector).boundingBox()).width;
  expect(await width(".rival view-board")).toBeGreaterThan(1.5 * (await width("play-board")));
  await expectAccessible(ada);
  await button(ada, "Play a practice board").click();
  const letters = await solution(ada);
  expect(letters).toHaveLength(8);
  await press(ada, letters);
  await button(ada, "Another").click();
  await solve(bob);
  await expect(ada.locator("#verdict")).toContainText("You Win!");
  expect((await resultRows(ada))[0][3], "practice is no part of the run").toMatch(/^8\b/);

  await button(bob, "Play a practice board").click();
  await press(bob, (await solution(bob))[0]);
  await button(ada, "Rematch").click();
  await Promise.all([racing(ada), racing(bob)]);
  expect(await readBoard(bob)).toBe(await readBoard(ada));
});
