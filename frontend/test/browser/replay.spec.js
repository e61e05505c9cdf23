import { answer, endRound, openConsole, openWall, Pupils } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { button, readBoard, solution } from "../harness/play.js";
import { hostOf, openSockets } from "../harness/sockets.js";

test("a classroom's replay is the host's until shared, and can be played, paused, scrubbed and sped up", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday" });
  const [teacher, page] = await Promise.all([device({ ...LAPTOP, ...MOVING }), device(PHONE)]);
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
  await expect(page.getByRole("table", { name: "Results" }).locator("tbody tr"), "a pupil sees the leader of three").toHaveCount(1);
  await expect(page.getByText("Together you solved 2 boards")).toBeVisible();
  await expect(page.getByRole("region", { name: "Shortest solution" })).toContainText(/0 of \d+ moves/);
  expect(await page.locator("main").innerText()).not.toMatch(/\b(TPS|Pts|par|seed)\b|\+\d/i);
  await page.getByLabel("Show all the details").check();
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

/** The board that a replay's link opens in solo play, and the one that its round began with. */
async function tryAlone(page, server, code, round, link) {
  await page.getByRole("link", { name: link }).click();
  const { tiles } = await server.api(`/${code}/rounds/${round}`);
  await expect.poll(async () => (await readBoard(page)).split(/[ /]/).map(Number)).toEqual(tiles);
}

test("a rush's replay counts boards as it goes, and has no par", async ({ server, launch, device }) => {
  const room = await server.createRoom({ rush: true });
  const [page, send] = await Promise.all([device(PHONE), hostOf(server, room)]);
  const [ada, bob] = [await launch(new Pupils(server, room.code, ["Ada"])), await launch(new Pupils(server, room.code, ["Bob"]))];
  await send({ type: "start" });
  await ada.play(1, { boards: 2 });
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers[0].boards).toBe(2);
  await Promise.all([ada.play(1, { boards: 5, gapMs: 20 }), bob.play(1, { gapMs: 20 })]);
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers.map(({ boards }) => boards)).toEqual([5, 1]);
  await send({ type: "end" });
  await expect.poll(async () => (await server.api(`/${room.code}`)).phase).toBe("results");

  await page.goto(`${server.url}r/${room.code}/replay/1`);
  const [slot, scrub] = [page.getByRole("button", { name: "Ada" }), page.getByRole("slider", { name: "Time" })];
  await scrub.press("End");
  await expect(slot).toContainText("5 boards");
  const { results } = await server.api(`/${room.code}/rounds/1`);
  await scrub.fill(String(results[0].ms - 1));
  await expect(slot, "just before the last solve").toContainText("4 boards");
  await expect(page.getByRole("img", { name: "how many boards each racer had solved" })).toBeVisible();
  expect(await page.locator("main").innerText()).not.toMatch(/\bpar\b|shortest/i);
  await expectAccessible(page);
  await tryAlone(page, server, room.code, 1, "Try this rush");
});

test("a head start shows on the wall and in the replay, whose run begins at its own board", async ({ server, launch, device }) => {
  const room = await server.createRoom({ headStarts: true, finishSeconds: 30, plan: [{ seed: "friday" }, { seed: "monday" }] });
  const [page, send] = await Promise.all([device(PHONE), hostOf(server, room)]);
  const [ada, bob] = [await launch(new Pupils(server, room.code, ["Ada"])), await launch(new Pupils(server, room.code, ["Bob"]))];
  await openWall(page, server, room.code);
  await send({ type: "start" });
  await Promise.all([ada.play(1, { gapMs: 10 }), bob.play(1, { gapMs: 60 })]);
  await expect(page.getByRole("heading", { name: "Ada wins round 1!" })).toBeVisible();
  await send({ type: "start" });
  await expect(page.getByRole("region", { name: "Race" })).toContainText(/Bob.*\d+% head start/);
  await bob.play(2);
  await expect(page.locator("#closing")).toContainText("Someone has finished");
  await expect(page.locator("#clock.hurry")).toHaveText(/^0:[123]\d$/);
  await ada.play(2);
  await expect(page.locator(".podium")).toContainText(/\d+% head start/);

  await page.goto(`${server.url}r/${room.code}/replay/2`);
  await expect(page.getByRole("button", { name: "Bob" })).toContainText(/\d+% head start/);
  await expect(page.getByText("It is for the whole scramble")).toBeVisible();
  const lines = await page.locator(".plot polyline").evaluateAll((all) => all.map(({ points }) => [points[0].y, points[points.length - 1].y]));
  expect(lines.map(([, end]) => end), "both runs end solved").toEqual([0, 0]);
  await tryAlone(page, server, room.code, 2, "Try this scramble");
});

test("an open round's replay starts all runs together, says when it was open, and marks a claimed time", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.goto(`${server.url}?size=3x3&depth=4&seed=a`);
  const letters = await solution(page);
  const body = JSON.stringify({ name: "Ada", seed: "a", width: 3, height: 3, depth: 4, letters, at: [0, 1000, 2000, 50_000] });
  const room = await (await fetch(`${server.directUrl}api/challenges`, { method: "POST", body })).json();
  const send = await openSockets(server, room.code, [{ role: "racer", name: "Bob" }, { role: "spectator", hostToken: room.hostToken }]);
  await send({ type: "begin", round: 1 });
  // Moves are refused until Bob's own countdown is over.
  await expect.poll(async () => {
    await send({ type: "move", round: 1, n: 0, moves: letters });
    return (await server.api(`/${room.code}`)).racers.filter(({ state }) => state === "solved").length;
  }).toBe(2);
  await page.goto(`${server.url}r/${room.code}/replay/1`);
  await expect(page.getByRole("heading", { name: "No replay to show" })).toBeVisible();
  await send({ type: "end" }, 1);

  await expect(page.getByText(/This round was open from .+ until .+ all runs start together/)).toBeVisible();
  await expect(page.locator(".slot")).toHaveText([/^Bob$/, /^Adatime not checked$/]);
  const { results } = await server.api(`/${room.code}/rounds/1`);
  await page.getByRole("slider", { name: "Time" }).fill(String(results[0].ms));
  await expect(page.locator(".slot.solved"), "at its own time, not the round's").toHaveText([/^Bob/]);
  await expect(page.locator("#time")).toContainText("/ 50.0");
});
