import { openWall, Pupils, sampleNames } from "../harness/classroom.js";
import { expect, PHONE, PROJECTOR, test } from "../harness/fixtures.js";
import { button } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";
import { SPANISH_CLASS } from "../harness/spanish.js";

/** The names that are cut off by their box, or that read the same as another. */
function unclear(tags) {
  const texts = tags.map((tag) => tag.textContent);
  return texts.filter((text, i) => tags[i].scrollWidth > tags[i].clientWidth || texts.indexOf(text) !== i);
}

test("28 long names stay distinct, the spotlight leaves the clock, and only solves get medals", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday", winBy: "moves", plan: [{}] });
  const [wall, send] = await Promise.all([device(PROJECTOR), hostOf(server, room)]);
  const winner = await launch(new Pupils(server, room.code, SPANISH_CLASS.slice(0, 1)));
  await launch(new Pupils(server, room.code, SPANISH_CLASS.slice(1)));
  await openWall(wall, server, room.code);
  await send({ type: "start" });
  await winner.play(1);
  await expect(wall.getByText("1 of 28 solved")).toBeVisible();
  await expect(wall.locator("#latest")).toContainText("1st so far");
  for (const screen of [PHONE.viewport, { width: 640, height: 360 }, PROJECTOR.viewport]) {
    await wall.setViewportSize(screen);
    for (const part of [".slot", "#leaders"]) await expect.poll(() => wall.locator(`${part} .name`).evaluateAll(unclear)).toEqual([]);
    await wall.locator(".slot").last().click();
    const [spotlight, clock] = await Promise.all([wall.getByRole("dialog").boundingBox(), wall.locator("#clock").boundingBox()]);
    expect(spotlight.y).toBeGreaterThanOrEqual(clock.y + clock.height);
    await wall.keyboard.press("Escape");
    await expect(wall.locator(".slot").last()).toBeFocused();
  }

  await send({ type: "end" });
  await expect(wall.getByText("Your teacher ended the round.")).toBeVisible();
  await expect(wall.locator(".podium li")).toHaveCount(1);
  await expect(wall.getByRole("heading", { name: "is the champion!" })).toBeVisible();
  await expect(wall.locator(".podium li")).toHaveCount(1);
  await expect(wall.locator("#standings .place[data-place]")).toHaveCount(1);

  const steps = await wall.evaluate(async () => {
    const { podium } = await import("/static/js/ui/tables.js");
    const tied = [1, 1, 3, 3, 3, 3].map((place, id) => ({ id, name: "ABCDEF"[id], place, detail: "" }));
    return [...podium(tied).children].map((step) => [...step.querySelectorAll(".name, b, .podium-step")].map((part) => part.textContent));
  });
  expect(steps, "ties share a step").toEqual([["A", "B", "1"], ["4 racers", "3"]]);
});

test("a crowded wall counts truly, shows moving boards, and drops a name at once", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday" });
  const [wall, send] = await Promise.all([device(PHONE), hostOf(server, room)]);
  const names = sampleNames(100);
  const rude = await launch(new Pupils(server, room.code, ["Rude"]));
  const quick = await launch(new Pupils(server, room.code, names.slice(0, 34)));
  const slow = await launch(new Pupils(server, room.code, names.slice(34, 99)));
  await openWall(wall, server, room.code);
  await expect(wall.getByText("100 racers here")).toBeVisible();
  await expect(wall.getByText("65 names are not shown.")).toBeVisible();

  await send({ type: "start" });
  await rude.play(1);
  await Promise.all([quick.play(1, { gapMs: 15 }), slow.play(1, { moves: 2 })]);
  await launch(new Pupils(server, room.code, ["Late"]));
  await expect(wall.getByText("35 of 100 solved")).toBeVisible();
  await expect(wall.getByText("65 racers not shown")).toBeVisible();
  await expect(wall.locator(".slot:not(.solved)")).toHaveCount(25);

  await send({ type: "end" });
  const shown = wall.locator("#results");
  await expect(wall.getByRole("heading", { name: "Rude wins round 1!" })).toBeVisible();
  await expect(wall.locator("#standings")).toContainText("Rude");
  await send({ type: "rename", racer: 1, name: "Ruth" });
  for (const part of ["#results-title", "#podium", "#standings"]) await expect(wall.locator(part)).toContainText("Ruth");
  await expect(shown).not.toContainText("Rude");
  await send({ type: "ban", racer: 1 });
  await expect(wall.getByRole("heading", { name: "Round 1 is over" })).toBeVisible();
  await expect(wall.locator("#standings li")).toHaveCount(5);
  await expect(shown).not.toContainText("Ruth");
});

test("the wall says why the clock is cut short, and counts only connected racers as here", async ({ server, launch, device }) => {
  const room = await server.createRoom();
  const [wall, send] = await Promise.all([device(), hostOf(server, room)]);
  const [ada, bob, cy] = [await launch(new Pupils(server, room.code, ["Ada"])), await launch(new Pupils(server, room.code, ["Bob"])), await launch(new Pupils(server, room.code, ["Cy"]))];
  await openWall(wall, server, room.code);
  await cy.dispose();
  await expect(wall.locator("#lobby")).toContainText("2 racers here1 more is away.");
  await send({ type: "remove", racer: 3 });
  await send({ type: "start" });
  await Promise.all([ada.play(1), bob.play(1, { moves: 1 })]);
  await bob.dispose();
  await expect(wall.locator("#closing")).toHaveText("Bob is offline, so the clock is shorter. If they come back, so does the time.");
  await expect(wall.locator("#clock")).toHaveText(/^0:[12]\d$/);
  await send({ type: "end" });
  await expect(wall.locator("#closing")).toBeEmpty();
});

test("an open replay keeps up with its room, and covers no board", async ({ server, launch, device }) => {
  const room = await server.createRoom({ seed: "friday" });
  const [page, send] = await Promise.all([device(PHONE), hostOf(server, room)]);
  const [second, first] = [await launch(new Pupils(server, room.code, ["Rude"])), await launch(new Pupils(server, room.code, ["Worse"]))];
  await send({ type: "start" });
  await first.play(1, { gapMs: 5 });
  await second.play(1, { gapMs: 5 });
  await expect.poll(async () => (await server.api(`/${room.code}`)).phase).toBe("results");
  let searching = true;
  await page.route("**/par", (route) => (searching ? route.fulfill({ json: { state: "searching" } }) : route.continue()));
  await page.route("**/rounds/1", async (route) => {
    const json = await server.api(`/${room.code}/rounds/1`);
    Object.assign(json.results[1], { reconnected: true, ms: 9200, clientMs: 1000 });
    await route.fulfill({ json });
  });
  await page.goto(`${server.url}r/${room.code}/replay/1`);
  await expect(page.getByRole("row", { name: "Rude" })).toContainText("8.2 s offline");
  const shortest = page.getByRole("region", { name: "Shortest solution" });
  await expect(shortest).toContainText("Still looking");
  await expect(page.locator("caption")).toContainText("Still looking for par");
  searching = false;
  await button(page, "One move on").click();
  await expect(shortest).toContainText(/1 of \d+ moves/);
  await expect(shortest).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".legend li").first(), "racer 2's colour, though first").toHaveCSS("--colour", "#b195ff");

  await page.getByRole("radio", { name: "½×" }).check();
  await page.keyboard.press("Space");
  await expect(button(page, "Again")).toBeVisible();
  const [tray, stamp] = await Promise.all([".tray", ".stamp"].map((part) => page.locator(`.solved ${part}`).first().boundingBox()));
  expect(stamp.y).toBeGreaterThanOrEqual(tray.y + tray.height);

  await send({ type: "rename", racer: 1, name: "Ruth" });
  await send({ type: "ban", racer: 2 });
  await expect(page.getByText("Ruth")).toHaveCount(3);
  await expect(page.locator("body")).not.toContainText(/Rude|Worse/);
  await expect(page.getByRole("columnheader", { name: "Pts" })).toBeVisible();
  await send({ type: "void", round: 1 });
  await expect(page.getByText("Does not count")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Pts" })).toHaveCount(0);
  await page.getByRole("link", { name: "Back to the room" }).click();
  await expect(button(page, "Join the race")).toBeVisible();
});
