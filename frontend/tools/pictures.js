// `npm run pictures`: plays real races, and takes the pictures in docs/pictures.

import { setTimeout as pause } from "node:timers/promises";
import { openConsole, openWall, Pupils, sampleNames } from "../test/harness/classroom.js";
import { expect, PHONE, test } from "../test/harness/fixtures.js";
import { lendFont } from "../test/harness/font.js";
import { button, joinAsHost, press, racing } from "../test/harness/play.js";
import { Server } from "../test/harness/servers.js";
import { film, save, shoot } from "./camera.js";

const SCREEN = { viewport: { width: 1280, height: 720 } };
const RIVALS = ["Bruno", "Chloé", "Dev", "Elif", "Finn", "Grace"];
const FRIENDS = { width: 4, height: 4, countdownSeconds: 3, limitSeconds: 180, seed: "friday" };

const publicServer = () => new Server({ args: ["--public-url", "https://race.example.org"] });

/** A good solution of the friends' board that goes row by row, as a shortest one does not, and is no rival's. */
async function rehearse(server, launch, device) {
  const room = await server.createRoom({ ...FRIENDS, kind: "classroom", countdownSeconds: 1 });
  const teacher = await openConsole(await device(), server, room);
  const pupils = await launch(new Pupils(server, room.code, sampleNames(20)));
  await button(teacher, "Start round 1").click();
  await pupils.play(1);
  await expect(button(teacher, "Start round 2")).toBeVisible();
  await teacher.close();
  const { runs } = await server.api(`/${room.code}/rounds/1`, { token: room.hostToken });
  return runs.filter(({ racer }) => racer > RIVALS.length).map(({ letters }) => letters).sort((a, b) => a.length - b.length)[0];
}

/** Presses keys in short bursts, `gapMs` apart on average however slow the machine. */
async function playAtPace(page, letters, gapMs) {
  let due = performance.now();
  for (const [i, letter] of [...letters].entries()) {
    due += gapMs * (i % 6 ? 0.8 : 2);
    await pause(Math.max(0, due - performance.now()));
    await press(page, letter);
  }
}

test("a class", async ({ launch, device }) => {
  const server = await launch(publicServer());
  const room = await server.createRoom({ kind: "classroom", plan: ["monday", "tuesday", "friday"].map((seed) => ({ seed, limitSeconds: 180 })) });
  const [teacher, wall] = await Promise.all([device(SCREEN).then(lendFont), device(SCREEN).then(lendFont)]);
  await openConsole(teacher, server, room);
  await openWall(wall, server, room.code);
  const pupils = await launch(new Pupils(server, room.code, sampleNames(24)));
  await expect(wall.locator(".names li")).toHaveCount(24);
  save("wall-lobby", await shoot(wall));

  await button(teacher, "Start round 1").click();
  const played = pupils.play(1, { gapMs: 600 });
  await expect.poll(() => wall.locator(".slot.solved").count(), { intervals: [50], timeout: 120_000 }).toBeGreaterThan(3);
  const shots = await Promise.all([shoot(wall), shoot(teacher)]);
  await played;
  save("wall-race", shots[0]);
  save("console", shots[1]);

  await expect(button(teacher, "Start round 2")).toBeVisible();
  await teacher.goto(`${server.url}r/${room.code}/replay/1`);
  await expect(button(teacher, "One move on")).toBeVisible();
  const scrub = teacher.getByRole("slider");
  await scrub.fill(String(Math.round((await scrub.getAttribute("max")) * 0.5)));
  await scrub.blur();
  await teacher.getByRole("banner").scrollIntoViewIfNeeded();
  save("replay", await shoot(teacher));
});

test("friends on phones", async ({ launch, device }) => {
  const server = await launch(publicServer());
  const letters = await rehearse(server, launch, device);
  const room = await server.createRoom(FRIENDS);
  const page = await lendFont(await device(PHONE));
  await joinAsHost(page, server, room, "Ada");
  const rivals = await launch(new Pupils(server, room.code, RIVALS.slice(0, 3)));
  await expect(page.locator("#seats-title")).toHaveText("4 racers");
  const lobby = await shoot(page);
  await button(page, "Start the race").click();
  rivals.play(1, { gapMs: 200 });
  await racing(page);
  await playAtPace(page, letters.slice(0, 50), 200);
  await page.locator("play-board").blur();
  const race = await shoot(page);
  await playAtPace(page, letters.slice(50), 200);
  await expect(page.getByText("Par is")).toBeVisible({ timeout: 120_000 });
  save("phones", lobby, race, await shoot(page));
});

test("a race, filmed", async ({ server, launch, device }) => {
  const letters = await rehearse(server, launch, device);
  const room = await server.createRoom(FRIENDS);
  const page = await lendFont(await device({ viewport: { width: 880, height: 604 } }));
  await joinAsHost(page, server, room, "Ada");
  const rivals = await launch(new Pupils(server, room.code, RIVALS));
  await button(page, "Start the race").click();
  await page.mouse.move(0, 0);
  await expect(page.locator("#countdown")).toHaveText(/^2/);
  const cut = await film(page);
  rivals.play(1, { gapMs: 145 });
  await racing(page);
  await playAtPace(page, letters, 125);
  await pause(2600);
  await cut("race");
});
