// What goes wrong in the real world: absent hosts, locked phones, wrong clocks, proxies.

import { expect, LAPTOP, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, readBoard, resultRows, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { Server } from "../harness/servers.js";
import { openSockets } from "../harness/sockets.js";

// The server's own waits, 20 s and 30 s, run side by side here.
test("a round does not wait long for a host who left, and then anyone may start", async ({ server, device }) => {
  const [host, friend, room] = await Promise.all([device(), device(PHONE), server.createRoom()]);
  await Promise.all([joinAsHost(host, server, room, "Ada"), join(friend, server, room.code, "Bob")]);
  await button(host, "Start the race").click();
  await racing(host);
  await host.close();
  await expect(friend.locator(".rival")).toContainText("Away");
  await solve(friend);
  await expect(friend.locator("#race-alert")).toContainText("Ada is offline, so the clock is shorter");
  await button(friend, "Rematch").click({ timeout: 60_000 });
  await racing(friend);
});

test("a closed tab gets its seat back in a locked room, and the host's its controls and results", async ({ server, device }) => {
  const [host, friend, stranger, room] = await Promise.all([device(), device(PHONE), device(), server.createRoom()]);
  await Promise.all([joinAsHost(host, server, room, "Ada"), join(friend, server, room.code, "Bob")]);
  await button(host, "Settings").click();
  await host.getByText("More settings").click();
  await host.getByLabel("Lock the room").check();
  await button(host, "Save").click();
  await expect.poll(async () => (await server.api(`/${room.code}`)).settings.locked).toBe(true);
  await stranger.goto(`${server.url}r/${room.code}`);
  await button(stranger, "Join the race").click();
  await expect(stranger.getByRole("alert")).toContainText("locked");

  await button(host, "Start the race").click();
  await racing(friend);
  await solve(host);
  await expect(host.locator("#verdict")).toContainText("You Win!");
  await Promise.all([host.close(), friend.close()]);

  const friendAgain = await friend.context().newPage();
  await friendAgain.goto(server.url);
  await friendAgain.getByLabel("Got a code?").fill(room.code);
  await button(friendAgain, "Join").click();
  await solve(friendAgain);
  const hostAgain = await host.context().newPage();
  await hostAgain.goto(`${server.url}r/${room.code}`);
  expect((await resultRows(hostAgain)).map((row) => row[1])).toEqual(["Adayou", "Bob"]);
  await expect(button(hostAgain, "Rematch")).toBeVisible();
});

test("a phone that wakes with a dead socket replaces it, and loses no move", async ({ server, launch, device }) => {
  const [proxy, phone, room] = await Promise.all([launch(new Proxy([server])), device(PHONE), server.createRoom()]);
  await joinAsHost(phone, proxy, room, "Ada");
  await button(phone, "Start the race").click();
  await racing(phone);
  proxy.freeze();
  const letters = await solve(phone);
  await phone.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  expect(Number.parseInt((await resultRows(phone))[0][3])).toBe(letters.length);
  expect(proxy.tunnels.length).toBeGreaterThan(1);
});

test("a wrong clock, a tab that draws no frames and a held key do not disturb the start", async ({ server, device }) => {
  const [page, room] = await Promise.all([device(), server.createRoom({ seed: "friday", countdownSeconds: 3, limitSeconds: 100 })]);
  await page.addInitScript(() => {
    const [now, nextFrame] = [Date.now, requestAnimationFrame];
    Date.now = () => now() + 300_000;
    window.requestAnimationFrame = (draw) => (window.heldFrames ? window.heldFrames.push(draw) : nextFrame(draw));
  });
  await joinAsHost(page, server, room, "Ada");
  await page.keyboard.down("ArrowLeft");
  // The frames stop at the countdown's first number, as if the tab were hidden then.
  await page.locator("#countdown").evaluate((countdown) => {
    const observer = new MutationObserver(() => {
      if (!countdown.textContent) return;
      observer.disconnect();
      Object.assign(window, { heldFrames: [], firstCount: countdown.textContent });
    });
    observer.observe(countdown, { childList: true });
  });
  await button(page, "Start the race").click();
  await expect.poll(async () => (await server.api(`/${room.code}`)).elapsedMs ?? 0).toBeGreaterThan(2500);
  expect(await page.evaluate(() => window.firstCount)).toMatch(/^[123]Fastest/);
  await page.evaluate(() => {
    const held = window.heldFrames;
    window.heldFrames = null;
    held.forEach((draw) => requestAnimationFrame(draw));
  });
  await racing(page);

  const { leftMs: most } = await server.api(`/${room.code}`);
  const [, minutes, seconds] = /(\d+):(\d+)/.exec(await page.locator("#time-left").textContent()).map(Number);
  const { leftMs: least } = await server.api(`/${room.code}`);
  expect(minutes * 60 + seconds).toBeLessThan(most / 1000 + 2.5);
  expect(minutes * 60 + seconds).toBeGreaterThan(least / 1000 - 1);

  await page.keyboard.down("ArrowLeft"); // A second "down" is the held key's repeat.
  expect(await readBoard(page)).toBe("0 2 1/6 7 5/4 3 8");
  await page.keyboard.up("ArrowLeft");
  await press(page, "L");
  expect(await readBoard(page)).toBe("2 0 1/6 7 5/4 3 8");
});

test("a whole class joins from one address, and all get their seats back at once", async ({ server, device }) => {
  const [page, { code }] = await Promise.all([device(), server.createRoom()]);
  const hellos = Array.from({ length: 35 }, (_, i) => ({ role: "racer", name: `Pupil ${i}`, key: `the-key-of-pupil-number-${i}` }));
  await Promise.all([openSockets(server, code, hellos), join(page, server, code, "Ada")]);
  await Promise.all([openSockets(server, code, hellos), page.reload()]);
  await expect(page.locator("#seats-title")).toHaveText("36 racers");
  await expect(page.locator("#seat-list li:not(.away)")).toHaveCount(36);
});

test("a racer or a wall that is turned away is told why, and can try again", async ({ launch, device }) => {
  const server = await launch(new Server({ args: ["--max-connections-per-address", "1"] }));
  const [first, second, { code }] = await Promise.all([device(), device(PHONE), server.createRoom()]);
  await join(first, server, code, "Ada");
  await second.goto(`${server.url}r/${code}/watch`);
  await expect(second.locator("#ended")).toContainText(/too many/i);
  await second.goto(`${server.url}r/${code}`);
  await button(second, "Join the race").click();
  await expect(second.locator("#door")).toContainText(/too many/i);
  await expect(second.locator("#connection-sign")).toBeEmpty();

  await first.close();
  await expect.poll(() => server.metric("sliderace_connections")).toBe(0);
  await button(second, "Try again").click();
  await expect(second.locator("#room")).toBeVisible();
});

test("everything works behind a TLS proxy under /race/, and a quiet lobby keeps its socket busy", async ({ server, launch, device }) => {
  const proxy = await launch(new Proxy([server], { prefix: "/race/", tls: true }));
  const page = await device({ ...LAPTOP, ignoreHTTPSErrors: true });
  const failed = [];
  page.on("response", (response) => response.status() >= 400 && failed.push(response.url()));
  await page.goto(`${proxy.url}?size=2x2`);
  await page.getByRole("button", { name: "Friends" }).click();
  await expect(button(page, "Start the race")).toBeVisible();
  expect(page.url()).toContain(`${proxy.url}r/`);
  await expect(page.locator(".invite-link")).toHaveAttribute("href", page.url());
  const qr = page.getByAltText("QR code");
  expect(new URL(await qr.getAttribute("src")).searchParams.get("link")).toBe(page.url());
  await qr.evaluate((image) => image.decode());

  const { browser } = proxy.tunnels[0];
  const quietAt = browser.bytesRead;
  await expect.poll(() => browser.bytesRead, "a heartbeat, long before an idle timeout of 60 s").toBeGreaterThan(quietAt);
  await button(page, "Start the race").click();
  await racing(page);
  await press(page, await solution(page));
  await resultRows(page);

  const room = page.url();
  await page.goto(await page.getByRole("link", { name: "Replay" }).getAttribute("href"));
  await expect(page.getByRole("region", { name: "Shortest solution" })).toContainText(/\d+ moves?/);
  await page.goto(`${room}/host`);
  await expect(page.getByRole("table", { name: "Standings" })).toBeVisible();
  await page.goto(`${room}/watch`);
  await expect(page.getByRole("list", { name: "Podium" })).toBeVisible();
  await expect(page.locator("#address")).toHaveText(proxy.url.slice("https://".length, -1));
  expect(failed).toEqual([]);
});

test("a host on localhost is shown a link that other devices can reach", async ({ launch, device }) => {
  const server = await launch(new Server({ args: ["--public-url", "http://192.0.2.7:8080/"] }));
  const [page, { code }] = await Promise.all([device(), server.createRoom()]);
  await join(page, { url: `http://localhost:${server.port}/` }, code);
  const link = `http://192.0.2.7:8080/r/${code}`;
  await expect(page.locator(".invite-link")).toHaveAttribute("href", link);
  const qr = page.getByAltText("QR code");
  expect(new URL(await qr.getAttribute("src")).searchParams.get("link")).toBe(link);
  await qr.evaluate((image) => image.decode());
});
