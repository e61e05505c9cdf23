// `npm run bench`: the pages' speed with the CPU slowed four times. Run it on a quiet machine.

import { setTimeout as pause } from "node:timers/promises";
import { openConsole, openWall, Pupils, sampleNames } from "../test/harness/classroom.js";
import { expect, PHONE, PROJECTOR, test } from "../test/harness/fixtures.js";
import { button, join, racing } from "../test/harness/play.js";
import { Server } from "../test/harness/servers.js";
import { SlowLink } from "./slow-link.js";
import { standIn } from "./stand-in.js";

const SLOWDOWN = 4;
const MOVE_GAP_MS = 200;
const WARM_UP_MS = 3000;
const SPAN_MS = 10_000;
const KEY_PRESSES = 100;
const FRAME_MS = 1000 / 60;
const CLASS = 30;
const SCHOOL_LINK = { megabits: 10, roundTripMs: 50 };

async function slowDown(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await devtools.send("Performance.enable");
  return devtools;
}

/** Starts a 4x4 round, and closes the console so that it costs nothing. */
async function startRound(server, device, room) {
  const teacher = await openConsole(await device(), server, room);
  await button(teacher, "Start round 1").click();
  await expect(button(teacher, "End round")).toBeVisible();
  await teacher.close();
}

const createRoom = (server) => server.createRoom({ kind: "classroom", width: 4, height: 4, seed: "bench" });

function percentiles(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, p99 ${at(0.99)} ms, longest ${at(1)} ms`;
}

/** In the page: the time between one frame and the next, for a span. */
async function frameGaps(spanMs) {
  const times = [];
  while (times.length === 0 || times.at(-1) - times[0] < spanMs) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, i) => time - times[i]);
}

test("a wall of 200 boards", async ({ server, launch, device, browser }) => {
  const room = await createRoom(server);
  const pupils = await launch(new Pupils(server, room.code, sampleNames(200)));
  await startRound(server, device, room);
  const wall = await openWall(await device(PROJECTOR), server, room.code);
  await expect(wall.locator(".slot")).toHaveCount(200);
  const devtools = await slowDown(wall);
  pupils.play(1, { gapMs: MOVE_GAP_MS });
  await pause(WARM_UP_MS);

  const sample = async () => ({
    at: performance.now(),
    busy: (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000,
    moves: await server.metric("sliderace_moves_total"),
  });
  const before = await sample();
  const gaps = await wall.evaluate(frameGaps, SPAN_MS);
  const after = await sample();
  const perMs = (name) => (after[name] - before[name]) / (after.at - before.at);
  console.log(`Chromium ${browser.version()}, CPU slowed ${SLOWDOWN} times`);
  console.log(`Wall at 1920x1080, 200 boards of 4x4, ${(perMs("moves") * 1000).toFixed(0)} moves a second in all:`);
  console.log(`  ${((gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap)).toFixed(1)} frames a second; between frames: ${percentiles(gaps)}`);
  console.log(`  ${gaps.filter((gap) => gap > 1.5 * FRAME_MS).length} of ${gaps.length} frames late; main thread ${(perMs("busy") * 100).toFixed(0)}% busy`);
});

/** In the page: for each key press, whether a tile had moved by the next frame, and when that frame had been drawn. */
function watchKeys() {
  const tiles = [...document.querySelectorAll("play-board .tile")];
  const targets = () => tiles.map((tile) => tile.style.cssText);
  window.presses = [];
  const onKey = ({ timeStamp }) => {
    const before = targets();
    const places = tiles.map((tile) => tile.getBoundingClientRect().left);
    requestAnimationFrame(() => {
      const i = targets().findIndex((target, i) => target !== before[i]);
      const moved = i >= 0 && tiles[i].getBoundingClientRect().left !== places[i];
      // A task queued from a frame callback runs once that frame's rendering is done.
      setTimeout(() => window.presses.push({ moved, ms: performance.now() - timeStamp }));
    });
  };
  addEventListener("keydown", onKey, { capture: true });
}

test("a racer's own move", async ({ server, launch, device }) => {
  const room = await createRoom(server);
  const pupils = await launch(new Pupils(server, room.code, sampleNames(29)));
  const page = await device(PHONE);
  await join(page, server, room.code, "Racer");
  await startRound(server, device, room);
  await racing(page);
  await slowDown(page);
  pupils.play(1, { gapMs: MOVE_GAP_MS });
  // With the blank at the right edge, right and left are possible in turn.
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowLeft");
  await pause(WARM_UP_MS);
  await page.evaluate(watchKeys);
  for (let i = 0; i < KEY_PRESSES; i++) {
    await page.keyboard.press(i % 2 ? "ArrowLeft" : "ArrowRight");
    await pause(MOVE_GAP_MS * (0.6 + (i % 7) / 70));
  }
  const presses = await page.evaluate(() => window.presses);
  console.log("Own moves on a phone's screen, among 29 moving rivals:");
  console.log(`  ${presses.filter(({ moved }) => moved).length} of ${KEY_PRESSES} drawn in the next frame; from key to that frame's end: ${percentiles(presses.map(({ ms }) => ms))}`);
});

/** The paths that a first visit asks for on its way into the lobby: the page, what the page names, and what its script does. */
async function firstVisit(server, page) {
  const { code } = await createRoom(server);
  const waves = [[], [], []];
  page.on("request", (request) => {
    const { pathname, search } = new URL(request.url());
    if (request.url().startsWith(server.url)) waves[{ document: 0, fetch: 2 }[request.resourceType()] ?? 1].push(pathname + search);
  });
  await join(page, server, code, "Scout");
  await page.close();
  return (otherCode) => waves.map((paths) => paths.map((path) => path.replace(code, otherCode)));
}

test("a class opens the link at once", async ({ server, launch, device }) => {
  const wavesFor = await firstVisit(server, await device(PHONE));
  const fresh = await launch(new Server());
  const { code } = await createRoom(fresh);
  const link = await launch(new SlowLink(fresh, SCHOOL_LINK));
  const page = await device(PHONE);
  await slowDown(page);
  const began = performance.now();
  const seconds = async (arrival) => arrival.then(() => (performance.now() - began) / 1000);
  const [own, ...others] = await Promise.all([
    seconds(join(page, link, code, "Racer")),
    ...sampleNames(CLASS - 1).map((name) => seconds(standIn(link.port, code, name, wavesFor(code)))),
  ]);
  console.log(`${CLASS} cold devices on ${SCHOOL_LINK.megabits} Mbit/s with a round trip of ${SCHOOL_LINK.roundTripMs} ms, ${(link.bytesDown / CLASS / 1000).toFixed(0)} KB each:`);
  console.log(`  the browser is in the lobby after ${own.toFixed(1)} s, and the last stand-in after ${Math.max(...others).toFixed(1)} s`);
});
