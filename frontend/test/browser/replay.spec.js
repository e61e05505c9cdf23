import { answer, endRound, openConsole, Pupils } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button } from "../harness/play.js";

test("a classroom's replay is the host's until shared, and can be played, paused, scrubbed and sped up", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday" });
  const [teacher, page] = await Promise.all([device(), device({ ...PHONE, reducedMotion: "reduce" })]);
  const address = `${server.url}r/${room.code}/replay/1`;
  await openConsole(teacher, server, room);
  const pupils = await launch(new Pupils(server, room.code, ["Ada", "Bob"]));
  const slow = await launch(new Pupils(server, room.code, ["Slow"]));
  await button(teacher, "Start round 1").click();
  await slow.play(1, { moves: 1 });
  await pupils.play(1, { gapMs: 30 });
  await expect(teacher.getByText("2 of 3 solved")).toBeVisible();
  await endRound(teacher);

  await page.goto(address);
  await expect(page.getByText("The host has not shared this room's replays.")).toBeVisible();
  await teacher.getByRole("radio", { name: "Round 1" }).check();
  const [own] = await Promise.all([teacher.context().waitForEvent("page"), teacher.getByRole("link", { name: "Replay" }).click()]);
  await expect(own.getByRole("region", { name: "Shortest solution" })).toContainText(/(\d+) of \1 moves/);
  await expect(own.locator(".slot.solved"), "it plays by itself").toHaveCount(2);
  await button(teacher, "Share replay").click();
  await answer(teacher, "Share and copy the link");
  await expect(teacher.getByLabel("Share replays")).toBeChecked();

  await page.clock.install();
  await page.goto(address);
  await expect(page.getByText(/Par is \d+ moves?/)).toBeVisible();
  await expect(page.locator(".plot polyline")).toHaveCount(3);
  await expectAccessible(page);
  await page.clock.pauseAt(Date.now() + 600_000);
  const scrub = page.getByRole("slider", { name: "Time" });
  const now = async () => Number(await scrub.inputValue());
  const picture = () => page.locator("#boards canvas").evaluate((canvas) => canvas.toDataURL());
  const start = await picture();

  await button(page, "Play").click();
  await page.clock.runFor(320);
  await button(page, "Pause").click();
  await page.clock.runFor(320);
  expect(Math.abs((await now()) - 320)).toBeLessThan(20);
  await page.getByRole("radio", { name: "2×" }).check();
  await button(page, "Play").click();
  await page.clock.runFor(160);
  expect(Math.abs((await now()) - 640)).toBeLessThan(60);

  await page.clock.resume();
  await scrub.press("End");
  await expect(page.locator(".slot.solved")).toHaveCount(2);
  await expect(page.getByRole("button", { name: "Slow" })).toContainText("unfinished");
  expect(await picture()).not.toBe(start);
  await scrub.press("Home");
  await expect(page.locator(".slot.solved")).toHaveCount(0);
  expect(await picture()).toBe(start);
  await page.getByRole("button", { name: "Bob" }).click();
  await expect(page.locator("polyline.picked")).toHaveCount(1);

  await page.goto(`${server.url}r/${room.code}/replay/2`);
  await expect(page.getByRole("heading", { name: /No replay to show|A piece is missing/ })).toBeVisible();
});
