// Browsers and networks as schools set them up.

import { once } from "node:events";
import { createServer } from "node:http";
import { answer, openConsole } from "../harness/classroom.js";
import { expect, LAPTOP, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, racing, resultRows, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { Server } from "../harness/servers.js";
import { blockSiteData } from "../harness/site-data.js";

/** What is on the clipboard, read as a person would: by pasting it. */
async function paste(page, site) {
  await page.goto(site.url);
  await page.getByLabel("Got a code?").press("ControlOrMeta+V");
  return page.getByLabel("Got a code?").inputValue();
}

test("a proxy that drops Upgrade is named within seconds, and the page gets in once it is mended", async ({ server, launch, device }) => {
  const [proxy, page, { code }] = await Promise.all([launch(new Proxy([server])), device(PHONE), server.createRoom()]);
  proxy.dropsUpgrade = true;
  await page.goto(`${proxy.url}r/${code}`);
  await button(page, "Join the race").click();
  await expect(page.locator("#connection-sign")).toContainText(/blocks.*technician.*WebSockets.*race\.test/, { timeout: 8000 });
  proxy.dropsUpgrade = false;
  await expect(page.locator("#room")).toBeVisible();
  await expect(page.locator("#connection-sign")).toBeEmpty();
});

test("in an outage a page tries one socket, then only knocks, and blames no proxy", async ({ server, launch, device }) => {
  const [proxy, page, { code }] = await Promise.all([launch(new Proxy([server])), device(), server.createRoom()]);
  await join(page, proxy, code, "Ada");
  await server.kill();
  for (let knocks = 0; knocks < 3; knocks++) await page.waitForResponse(`${proxy.url}ws/${code}`);
  await expect(page.locator("#connection-sign")).toContainText("Connection lost");
  expect(proxy.handshakes).toBe(2);
  await server.start();
  await expect(page.locator("body")).toHaveAttribute("data-connection", "open");
});

test("with site data blocked, whoever creates a room hosts it through a reload, and is told to keep the private link", async ({ server, device }) => {
  const page = await device();
  await page.addInitScript(blockSiteData);
  await page.goto(server.url);
  await page.getByRole("button", { name: "Classroom" }).click();
  await expect(page.getByRole("dialog")).toContainText("Keep your private host link");
  await answer(page, "Copy the link");
  await expect(page.getByText("Link copied")).toBeVisible();
  await expect(page.locator("#console")).toBeVisible();
  const address = page.url();
  expect(address).toMatch(/\/host$/);
  await page.reload();
  await expect(page.locator("#console")).toBeVisible();
  expect(await paste(page, server)).toMatch(new RegExp(`^${address}#\\w{26}$`));
  await button(page, "Join").click();
  await expect(page.locator("#console")).toBeVisible();

  await page.goto(server.url);
  await page.getByRole("button", { name: "Friends" }).click();
  await answer(page, "Not now");
  await expect(button(page, "Start the race")).toBeVisible();

  await page.goto(`${server.url}?size=3x3`);
  await page.locator("#bot-levels button").first().click();
  await racing(page);
  expect(page.url()).not.toContain("#");
  await page.reload();
  await solve(page);
  await expect(page.locator("#verdict")).not.toBeEmpty();
  expect((await server.api(`/${page.url().split("/").at(-1)}`)).racerCount).toBe(2);
});

test("a secret link that cannot be copied comes on screen only when the host asks", async ({ server, device }) => {
  const [page, room] = await Promise.all([device(), server.createRoom({ kind: "classroom" })]);
  await page.addInitScript(() => (document.execCommand = () => false));
  await openConsole(page, server, room);
  await button(page, "Private host link").click();
  await answer(page, "Copy the link");
  await expect(page.getByRole("dialog")).toContainText("nobody else can see this screen");
  expect(await page.content()).not.toContain(room.hostToken);
  await answer(page, "Show the link");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(`${server.url}r/${room.code}/host#${room.hostToken}`);
});

test("a busy room is asked again when it says, a few times, and only for what changes nothing", async ({ server, device }) => {
  const [page, { code }] = await Promise.all([device(), server.createRoom()]);
  const asked = [];
  let refusals = Infinity;
  await page.route("**/api/rooms{,/*}", (route) => {
    asked.push({ method: route.request().method(), at: Date.now() });
    if (refusals-- <= 0) return route.continue();
    return route.fulfill({ status: 429, headers: { "Retry-After": "1" }, json: { code: "rate_limited", message: "Too busy." } });
  });
  await page.goto(server.url);
  await page.getByRole("button", { name: "Friends" }).click();
  await expect(page.locator("#toasts")).toHaveText("Too busy.");
  await page.getByLabel("Got a code?").fill(code);
  await button(page, "Join").click();
  await expect(page.locator("#code-problem")).toHaveText("Too busy.");
  expect(asked.map(({ method }) => method)).toEqual(["POST", "GET", "GET", "GET", "GET"]);
  expect(asked[2].at - asked[1].at).toBeGreaterThanOrEqual(1000);
  refusals = 1;
  await button(page, "Join").click();
  await expect(button(page, "Join the race")).toBeVisible();
});

test("a link or a code out of a chat opens its room", async ({ server, device }) => {
  const [page, { code, hostToken }] = await Promise.all([device(), server.createRoom()]);
  await page.goto(`${server.url}r/${code}.`);
  await expect(button(page, "Join the race")).toBeVisible();
  await page.goto(`${server.url}r/${code}/host#${hostToken}).`);
  await expect(page.locator("#console")).toBeVisible();
  for (const [pasted, path] of [[`The code is ${code.toLowerCase()}!`, ""], [`(${server.url}r/${code}/watch).`, "/watch"]]) {
    await page.goto(server.url);
    await page.getByLabel("Got a code?").fill(pasted);
    await button(page, "Join").click();
    await expect(page).toHaveURL(`${server.url}r/${code}${path}`);
  }
});

test("in high contrast, every button has an edge and every chosen option stands out", async ({ server, device }) => {
  const [page, room] = await Promise.all([device({ ...LAPTOP, forcedColors: "active" }), server.createRoom()]);
  const unseen = () =>
    page.evaluate(() => {
      const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
      const backdrop = getComputedStyle(document.body).backgroundColor.match(/\d+/g).slice(0, 3).join();
      const isBackdrop = (colour) => colour.match(/\d+/g).slice(0, 3).join() === backdrop || /^rgba.*, 0\)$/.test(colour);
      const edgeless = shown("button:not(.tile, .text-button), .button").filter((element) => {
        const { borderTopWidth, borderTopColor } = getComputedStyle(element);
        return borderTopWidth === "0px" || isBackdrop(borderTopColor);
      });
      const unmarked = shown(".segments label:has(:checked), .pips .on").filter((element) => isBackdrop(getComputedStyle(element).backgroundColor));
      return [...edgeless, ...unmarked].map((element) => element.outerHTML);
    });
  await page.goto(server.url);
  await expect(page.locator(".pips .on").first()).toBeVisible();
  expect(await unseen()).toEqual([]);
  await joinAsHost(page, server, room, "Ada");
  await button(page, "Add a bot").click();
  await expect(page.getByRole("dialog").getByRole("radio", { checked: true })).toBeAttached();
  expect(await unseen()).toEqual([]);
  await openConsole(page, server, room);
  await expect(page.locator(".seat")).toBeVisible();
  expect(await unseen()).toEqual([]);
});

test("a course page that is allowed to can show a room in a frame, without site data", async ({ launch, device }) => {
  const course = createServer().listen(0, "127.0.0.1").unref();
  await once(course, "listening");
  const origin = `http://localhost:${course.address().port}`;
  const [server, page] = await Promise.all([launch(new Server({ args: ["--frame-ancestors", origin] })), device()]);
  course.on("request", (_, response) => response.setHeader("Content-Type", "text/html").end(`<iframe src="${server.url}?size=3x3" width="1000" height="700"></iframe>`));
  await page.addInitScript(blockSiteData);
  await page.goto(origin);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Friends" }).click();
  await answer(frame, "Copy the link");
  await expect(frame.getByText("Link copied")).toBeVisible();
  await frame.getByRole("button", { name: /^Learn/ }).click();
  await expect(frame.frameLocator("iframe").locator("#board .tile").first()).toBeVisible();
  await button(frame, "Back to the room").click();
  await button(frame, "Start the race").click();
  await solve({ locator: (selector) => frame.locator(selector), keyboard: page.keyboard });
  expect(await resultRows(frame)).toHaveLength(1);
  course.close();
});

test("a browser that is too old is told so at once, even if it runs no module", async ({ server, browser }) => {
  const [page, { code }] = await Promise.all([browser.newPage(), server.createRoom()]);
  await page.addInitScript(() => delete window.HTMLDialogElement);
  const paths = ["", `r/${code}`, `r/${code}/watch`, `r/${code}/host`, `r/${code}/replay/1`];
  for (const path of paths) {
    if (path === paths.at(-1)) await page.route("**/static/js/**", (route) => route.abort());
    await page.goto(server.url + path);
    await expect(page.locator("body > *")).toHaveText([/too old.*Safari 15\.4/]);
    await expect(page.getByRole("alert")).toBeVisible();
  }
  await page.close();
});
