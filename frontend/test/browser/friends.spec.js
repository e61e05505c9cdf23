import { expect, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, readBoard, resultRows, solve } from "../harness/play.js";

const dialog = (page) => page.getByRole("dialog");

test("friends set a room up, race, give up, and have a rematch with a running score", async ({ server, device }) => {
  const [host, friend] = await Promise.all([device({ ...LAPTOP, ...MOVING }), device({ ...PHONE, ...MOVING })]);
  await host.goto(`${server.url}?size=4x4`);
  await host.getByRole("button", { name: "Friends" }).click();
  await button(host, "Settings").click();
  await host.getByLabel("Size").selectOption("3×3");
  await host.getByText("More settings").click();
  await host.getByLabel("Next round's seed").fill("friday");
  await host.getByLabel("Classic").check();
  await button(host, "Save").click();
  const code = host.url().split("/").at(-1);
  await join(friend, server, code);
  await expect(friend.locator("#next")).toContainText("3×3");
  await expect(button(friend, "Start the race")).toBeHidden();

  await button(host, "Start the race").click();
  await racing(host);
  await host.getByRole("button", { name: /^1,/ }).click();
  expect(await readBoard(host), "classic moves no far tile").toBe("0 2 1/6 7 5/4 3 8");
  await host.getByRole("button", { name: /^2,/ }).click();
  const letters = await solve(friend);
  await expect(friend.locator("#verdict")).toContainText("You Win!");
  await expect(friend.locator(".tile:disabled")).toHaveCount(8);
  await button(host, "Give up").click();
  await button(dialog(host), "Give up").click();
  expect((await resultRows(host))[1][2]).toBe("gave up");
  await expect(friend.getByRole("table", { name: "Results" }).locator("tbody tr").first(), "a phone shows who won without scrolling").toBeInViewport({ ratio: 1 });
  expect(await server.metric("sliderace_moves_total")).toBe(letters.length + 1);
  expect(await server.metric("sliderace_solves_total")).toBe(1);
  await expect(host.getByRole("link", { name: "Replay" })).toHaveAttribute("href", `${server.url}r/${code}/replay/1#beside-room`);
  await expect(host.getByRole("link", { name: "Try this scramble again" })).toHaveAttribute("href", `${server.url}?size=3x3&seed=friday`);

  const openReplay = async () => (await Promise.all([friend.context().waitForEvent("page"), friend.getByRole("link", { name: "Replay" }).click()]))[0];
  const left = await openReplay();
  await left.getByRole("link", { name: "Back to the room" }).dispatchEvent("click").catch(() => {}); // the tab may be gone before the answer
  await expect.poll(() => left.isClosed()).toBe(true);
  const watched = await openReplay();
  await expect(watched.getByRole("table", { name: "Results" })).toBeVisible();

  await button(host, "Rematch").click();
  await expect.poll(() => watched.isClosed()).toBe(true);
  await racing(friend);
  await expect(friend.locator("#moves")).toHaveText("0");
  await button(host, "End round").click();
  await button(host, "End it").click();
  await expect(friend.locator("#verdict")).toContainText("Round over");
  await expect(friend.getByRole("table", { name: "Standings" }).locator(".mine td").last()).toHaveText("2");
});

test("a second tab can join as someone else, or take the seat over", async ({ server, device }) => {
  const [first, room] = await Promise.all([device(), server.createRoom()]);
  await joinAsHost(first, server, room, "Ada");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await button(second, "Join as someone else").click();
  await second.getByLabel("Your name").fill("ada");
  await button(second, "Join the race").click();
  await expect(second.getByRole("alert")).toContainText("already called Ada");
  await second.getByLabel("Your name").fill("<img src=x>");
  await button(second, "Join the race").click();
  await expect(first.locator("#seat-list .name")).toHaveText(["Ada", "<img src=x>"]);
  await expect(second.locator("#waiting")).toContainText("Waiting for the host");

  const third = await first.context().newPage();
  await third.goto(first.url());
  await button(third, "Play here instead").click();
  await expect(button(third, "Start the race")).toBeVisible();
  await expect(first.getByRole("heading", { name: "You are playing somewhere else" })).toBeVisible();
});

test("a removed racer can return under a better name, a banned one cannot, and a deleted room says so", async ({ server, device }) => {
  const [host, friend, room] = await Promise.all([device(), device(PHONE), server.createRoom()]);
  await Promise.all([joinAsHost(host, server, room, "Ada"), join(friend, server, room.code, "Rude")]);
  await button(host, "Remove Rude").click();
  await button(dialog(host), "Remove").click();
  await button(friend, "Join again").click();
  await friend.getByLabel("Your name").fill("Polite");
  await button(friend, "Join the race").click();
  await button(friend, "Change name").click();
  await dialog(friend).getByLabel("Your name").fill("Rude again");
  await button(friend, "Save").click();
  await button(host, "Remove Rude again").click();
  await host.getByLabel("Ban them too").check();
  await button(dialog(host), "Remove").click();
  await expect(friend.getByText("banned you")).toBeVisible();
  await friend.reload();
  await expect(friend.getByText("banned you")).toBeVisible();

  await button(host, "Start the race").click();
  await solve(host);
  expect(await resultRows(host)).toHaveLength(1);
  await server.api(`/${room.code}`, { method: "DELETE", token: room.hostToken });
  await expect(host.getByRole("heading", { name: "This room is gone" })).toBeVisible();
});

test("a latecomer is told so, watches, and races the next round", async ({ server, device }) => {
  const [host, late, room] = await Promise.all([device(), device(PHONE), server.createRoom({ seed: "friday" })]);
  await joinAsHost(host, server, room, "Ada");
  await button(host, "Start the race").click();
  await racing(host);
  await join(late, server, room.code, "Bob");
  await expect(late.getByText("began before you came")).toBeVisible();
  const picture = () => late.locator(".rival canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await press(host, "L");
  await expect(late.locator(".rival")).toContainText("1 move");
  await expect.poll(picture).not.toBe(before);
  await solve(host);
  await button(host, "Rematch").click();
  await racing(late);
});
