// Sound, Ready and reactions.

import { openConsole, openWall, Pupils } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, solution, solve } from "../harness/play.js";
import { hostOf, openSockets } from "../harness/sockets.js";
import { TUNES } from "../../static/js/sound/tunes.js";

test.use({ muted: false });

/** In the page: keeps every audio context, and every note that is started. */
function listen() {
  const ear = (globalThis.ear = { contexts: [], notes: [], ringing: 0 });
  globalThis.AudioContext = class extends AudioContext {
    constructor() {
      super();
      ear.contexts.push(this);
    }
  };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    ear.notes.push(Math.round(12 * Math.log2(this.frequency.value / 261.63)));
    ear.ringing++;
    this.addEventListener("ended", () => ear.ringing--);
    start.call(this, at);
  };
}

async function listening(device, options) {
  const page = await device(options);
  await page.context().addInitScript(listen);
  return page;
}

/** The names of the tunes that a page has played since it loaded. */
async function heard(page) {
  const notes = await page.evaluate(() => globalThis.ear.notes);
  const tunes = Object.entries(TUNES).sort(([, a], [, b]) => b.notes.length - a.notes.length);
  const names = [];
  while (notes.length > 0) {
    const [name, tune] = tunes.find(([, each]) => each.notes.every(([semitones], i) => semitones === notes[i]));
    notes.splice(0, tune.notes.length);
    names.push(name);
  }
  return names;
}

const hears = (page, name) => expect.poll(() => heard(page)).toContain(name);
const canSound = (page) => expect.poll(() => page.evaluate(() => globalThis.ear.contexts.at(-1)?.state)).toBe("running");
const soundIs = (page, on) => expect(button(page, "Sound")).toHaveAttribute("aria-pressed", String(on));

async function wake(page) {
  await page.mouse.click(2, 2);
  await canSound(page);
}

test("each sound is short and soft, and all at once, as often as they may, do not clip", async ({ server, device }) => {
  const page = await device();
  await page.goto(server.url);
  const { each, all } = await page.evaluate(async (url) => {
    const { schedule, TUNES: tunes } = await import(url);
    const render = async (fill) => {
      const context = new OfflineAudioContext(1, 5 * 44_100, 44_100);
      fill(context);
      const samples = (await context.startRendering()).getChannelData(0).map(Math.abs);
      return { peak: samples.reduce((a, b) => Math.max(a, b)), seconds: samples.findLastIndex((sample) => sample > 0) / 44_100 };
    };
    const crowd = (context) => Object.values(tunes).forEach((tune) => Array.from({ length: 4 / tune.gap }, (_, i) => schedule(context, tune, i * tune.gap)));
    return { each: await Promise.all(Object.entries(tunes).map(async ([name, tune]) => ({ name, ...(await render((context) => schedule(context, tune, 0))) }))), all: await render(crowd) };
  }, `${server.url}static/js/sound/tunes.js`);
  for (const { name, peak, seconds } of each) {
    expect(peak, name).toBeGreaterThan(0.03);
    expect(peak, name).toBeLessThan(0.35);
    expect(seconds, name).toBeLessThan({ slide: 0.1, champion: 2.5 }[name] ?? 0.7);
  }
  expect(all.peak).toBeLessThan(0.8);
});

test("solo play sounds, a burst of moves piles nothing up, and the mute holds in other tabs and in Learn", async ({ server, device }) => {
  const page = await listening(device);
  await page.goto(`${server.url}?size=3x3&seed=friday`);
  await soundIs(page, true);
  await wake(page);
  await page.locator("play-board").evaluate((board) => Array.from({ length: 200 }, (_, i) => board.play("LR"[i % 2])));
  const burst = await heard(page);
  expect(new Set(burst)).toEqual(new Set(["slide"]));
  const seconds = await page.evaluate(() => globalThis.ear.contexts[0].currentTime);
  expect(burst.length).toBeLessThanOrEqual(1 + seconds / TUNES.slide.gap);
  await press(page, await solution(page));
  await hears(page, "solve");
  await expect.poll(() => page.evaluate(() => globalThis.ear.ringing)).toBe(0);

  const learn = await page.context().newPage();
  await learn.goto(`${server.url}learn`);
  await wake(learn);
  await learn.locator(".tile.lit").click();
  await hears(learn, "solve");
  await button(learn, "Sound").click();
  await soundIs(page, false);
  const before = await heard(page);
  await button(page, "New scramble").click();
  await page.locator(".tile.movable").first().click();
  expect(await heard(page)).toEqual(before);
  await page.reload();
  await soundIs(page, false);
});

test("without Web Audio there is no button, and the game plays", async ({ server, device }) => {
  const page = await device();
  await page.addInitScript(() => delete globalThis.AudioContext);
  await page.goto(server.url);
  await press(page, await solution(page));
  await expect(page.locator("#verdict")).toContainText("You Win!");
  await expect(button(page, "Sound")).toBeHidden();
});

test("a match sounds from its countdown to its champion, the wall without slides, and a reload sounds nothing again", async ({ server, device }) => {
  const [ada, wall, room] = await Promise.all([listening(device), listening(device), server.createRoom({ firstTo: 1, countdownSeconds: 3, depth: 4 })]);
  await joinAsHost(ada, server, room, "Ada");
  await openWall(wall, server, room.code);
  await Promise.all([canSound(ada), wake(wall)]);
  await ada.locator("#start").click();
  await solve(ada);
  await Promise.all([hears(ada, "champion"), hears(wall, "champion")]);
  expect([...new Set(await heard(ada))]).toEqual(["count", "go", "slide", "solve", "champion"]);
  expect([...new Set(await heard(wall))].sort()).toEqual(["champion", "count", "go", "solve"]);

  await ada.reload();
  await wake(ada);
  const before = await heard(wall);
  await server.kill();
  for (const page of [ada, wall]) await expect(page.locator("body")).toHaveAttribute("data-connection", "lost");
  await server.start();
  for (const page of [ada, wall]) await expect(page.locator("body")).toHaveAttribute("data-connection", "open");
  await button(wall, "Wow!").click();
  for (const page of [ada, wall]) await expect(page.locator(".floater")).toBeAttached();
  expect(await heard(ada)).toEqual([]);
  expect(await heard(wall)).toEqual(before);
});

test("a pupil's page and its Learn start silent; the wall asks for a click, ticks, and cheers the class's goal once", async ({ server, device, launch }) => {
  const room = await server.createRoom({ kind: "classroom", rush: true, goal: 2, limitSeconds: 20 });
  const [pupil, wall, host] = await Promise.all([listening(device, PHONE), listening(device), hostOf(server, room)]);
  // Playwright's own look at a page counts as a gesture, so the page's first attempt must come before it.
  const tried = wall.waitForEvent("console", (message) => message.text().includes("AudioContext was not allowed"));
  await wall.goto(`${server.url}r/${room.code}/watch`);
  await tried;
  await expect(wall.getByText("Click for sound")).toBeVisible();
  await button(wall, "Sound").click();
  await canSound(wall);
  await soundIs(wall, true);
  await expect(wall.getByText("Click for sound")).toBeHidden();

  await join(pupil, server, room.code, "Ada");
  await soundIs(pupil, false);
  for (const hidden of ["#ready", "#who-is-ready", "#reactions"]) for (const page of [pupil, wall]) await expect(page.locator(hidden)).toBeHidden();
  await pupil.locator("#learn").click();
  await soundIs(pupil.frameLocator("iframe"), false);
  await button(pupil.frameLocator("iframe"), "Sound").click({ trial: true });
  const others = await launch(new Pupils(server, room.code, ["Bob"]));
  await host({ type: "start", round: 1 });
  await solve(pupil);
  await others.play(1, { boards: 2 });
  await hears(wall, "champion");
  await expect(wall.locator("body")).toHaveAttribute("data-scene", "results", { timeout: 40_000 });
  const tunes = await heard(wall);
  expect(tunes).toEqual(expect.arrayContaining(["point", "hurry"]));
  expect(tunes.filter((name) => name === "champion")).toHaveLength(1);
  expect(tunes.filter((name) => name === "hurry").length).toBeLessThanOrEqual(10);
  expect(await pupil.evaluate(() => globalThis.ear.contexts.length)).toBe(0);
  await button(pupil, "Sound").click();
  await canSound(pupil);
});

test("friends say that they are ready, and ask for a rematch, for all to see", async ({ server, device }) => {
  const [ada, bob, cy, wall, desk, room] = await Promise.all([device(), device(PHONE), device(), device(), device(), server.createRoom()]);
  await joinAsHost(ada, server, room, "Ada");
  await join(bob, server, room.code, "Bob");
  await join(cy, server, room.code, "Cy");
  await Promise.all([openWall(wall, server, room.code), openConsole(desk, server, room)]);
  const allSee = (text) => Promise.all([ada, bob, wall, desk].map((page) => expect(page.locator("#who-is-ready")).toHaveText(text)));
  await allSee("0 of 2 ready");
  await expect(ada.locator("#ready")).toBeHidden();
  for (const page of [bob, cy]) await page.locator("#ready").click();
  await allSee("2 of 2 ready: Bob, Cy");
  await cy.locator("#ready").click();
  await bob.reload();
  await allSee("1 of 2 ready: Bob");
  await expect(bob.getByRole("button", { name: "I'm ready", pressed: true })).toBeVisible();
  await bob.setViewportSize({ width: 360, height: 740 });
  expect(await bob.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expect(wall.locator("#names .ready")).toContainText("Bob");
  await expectAccessible(bob);

  await ada.locator("#start").click();
  await racing(bob);
  await expect(wall.locator("#who-is-ready")).toBeHidden();
  await button(ada, "End round").click();
  await button(ada, "End it").click();
  await allSee("0 of 2 ready");
  await button(cy, "Rematch?").click();
  await allSee("1 of 2 wants a rematch: Cy");
  await cy.close();
  await allSee("0 of 1 ready");
});

test("reactions float with their sender's name, in bounds, never for one who is racing, and until the host turns them off", async ({ server, device }) => {
  const [ada, bob, wall, desk, room] = await Promise.all([device({ ...LAPTOP, ...MOVING }), device({ ...PHONE, ...MOVING }), device(), device(), server.createRoom()]);
  await joinAsHost(ada, server, room, "Ada");
  await join(bob, server, room.code, "Bob");
  await openWall(wall, server, room.code);
  /** Floaters pass quickly, so each page keeps what it has shown and said. */
  const record = (page) =>
    page.evaluate(() => {
      const seen = (globalThis.seen = { floaters: [], spoken: [], toasts: [], most: 0, rested: false });
      new MutationObserver((changes) => {
        for (const { target, addedNodes: [node] } of changes) {
          if (node?.className === "floater") seen.floaters.push(`${node.firstChild.classList[1]} ${node.textContent}`);
          if (node && target.id === "reaction-spoken") seen.spoken.push(node.textContent);
          if (node && target.id === "toasts") seen.toasts.push(node.textContent);
          seen.rested ||= target.ariaDisabled === "true";
        }
        seen.most = Math.max(seen.most, document.querySelectorAll(".floater").length);
      }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-disabled"] });
    });
  const seen = (page) => page.evaluate(() => globalThis.seen);
  await Promise.all([ada, bob, wall].map(record));
  await button(bob, "Well done!").click();
  await expect.poll(() => seen(wall)).toMatchObject({ floaters: ["clap Bob"], spoken: ["Bob says: Well done!"] });
  await button(wall, "On fire!").click();
  await expect.poll(async () => (await seen(ada)).floaters).toEqual(["clap Bob", "fire "]);

  const crowd = await openSockets(server, room.code, Array(20).fill({ role: "spectator" }));
  await Promise.all(Array.from({ length: 20 }, (_, i) => crowd({ type: "react", reaction: "wow" }, i)));
  await expect.poll(async () => (await seen(wall)).floaters.length).toBe(22);
  expect((await seen(wall)).most).toBeLessThanOrEqual(12);
  expect((await seen(wall)).spoken.length).toBeLessThan(10);
  for (const page of [bob, wall]) {
    await button(page, "Oops!").evaluate((oops) => Array.from({ length: 8 }, () => oops.click()));
    await expect.poll(() => seen(page)).toMatchObject({ rested: true, toasts: [] });
    await expect(button(page, "Oops!")).toBeEnabled();
  }
  expect((await seen(bob)).most).toBeLessThanOrEqual(3);
  await expectAccessible(wall);

  await ada.locator("#start").click();
  await solve(bob);
  await expect(ada.locator("#reactions")).toBeHidden();
  await button(bob, "Ha ha!").click();
  await expect.poll(async () => (await seen(wall)).floaters).toContain("laugh Bob");
  await solve(ada);
  await expect(ada.locator("#reactions")).toBeVisible();
  expect((await seen(ada)).floaters).not.toContain("laugh Bob");

  await button(ada, "Settings").click();
  await ada.getByText("More settings").click();
  await ada.getByRole("checkbox", { name: /^Reactions/ }).uncheck();
  await button(ada, "Save").click();
  for (const page of [ada, bob, wall]) await expect(page.locator("#reactions")).toBeHidden();
  await openConsole(desk, server, room);
  await desk.getByRole("checkbox", { name: /^Reactions/ }).check();
  for (const page of [ada, bob, wall]) await expect(page.locator("#reactions")).toBeVisible();
});
