import { expect, PHONE, test } from "../harness/fixtures.js";
import { button, join, openSockets, press, racing, solution, solve } from "../harness/play.js";

async function classroom(server, device, settings) {
  const room = await server.createRoom({ kind: "classroom", ...settings });
  const teacher = await openSockets(await device(), server, room.code, [{ role: "spectator", hostToken: room.hostToken }]);
  return { ...room, teacher };
}

async function pickName(page, server, code, name) {
  await page.goto(`${server.url}r/${code}`);
  await page.getByLabel("Your name").selectOption(name);
  await button(page, "Join the race").click();
  await expect(page.locator("#room")).toBeVisible();
}

test("pupils pick names from the list, race on hidden boards, and end on a podium", async ({ server, device }) => {
  const { code, hostToken, teacher } = await classroom(server, device, { names: "list", hideBoards: true, plan: [{ seed: "friday" }] });
  await server.api(`/${code}/roster`, { method: "PUT", token: hostToken, body: "Ada Byron\nZoë Ng\nCy Young\n" });
  const [ada, zoe, newDevice] = await Promise.all([device(PHONE), device(PHONE), device()]);
  await pickName(ada, server, code, "Ada Byron");
  await pickName(zoe, server, code, "Zoë Ng");
  await newDevice.goto(`${server.url}r/${code}`);
  await expect(newDevice.getByRole("option")).toHaveText(["Pick your name", "Cy Young"]);

  await teacher({ type: "start" });
  await racing(ada);
  await expect(ada.getByText("boards are hidden")).toBeVisible();
  await expect(ada.locator(".rival view-board")).toBeHidden();
  await racing(zoe);
  await press(zoe, "L");
  await solve(ada);
  await expect(zoe.locator(".rival")).toContainText("✓");

  await teacher({ type: "handOver", racer: 2 });
  await newDevice.getByLabel("Your name").selectOption("Zoë Ng");
  await button(newDevice, "Join the race").click();
  await solve(newDevice);
  await expect(ada.getByRole("heading", { name: "You are the champion!" })).toBeVisible();
  await expect(newDevice.getByRole("heading", { name: "You came 2nd overall" })).toBeVisible();
  await expect(ada.getByRole("list", { name: "Podium" }).locator(".name")).toHaveText(["Ada Byron", "Zoë Ng"]);
  await expect(ada.getByRole("link", { name: "Replay" })).toBeHidden();
});

test("a late pupil gets a generated name, is let in, and is not waited for once removed", async ({ server, device }) => {
  const { code, teacher } = await classroom(server, device, { names: "generated" });
  const [early, late] = await Promise.all([device(PHONE), device(PHONE)]);
  await join(early, server, code);
  await expect(early.locator("#seat-list .name")).toHaveText(/\w+ \w+/);
  await expect(button(early, "Change name")).toBeHidden();
  await teacher({ type: "start" });
  await racing(early);
  await join(late, server, code);
  await teacher({ type: "admit", racer: 2 });
  await solve(late);
  await teacher({ type: "remove", racer: 1 });
  await expect(early.getByRole("heading", { name: "You were removed" })).toBeVisible();
  await expect(late.getByRole("table", { name: "Results" })).toBeVisible();
});

test("in a big room a racer sees some rivals, its place among all, and whom it picks", async ({ server, device }) => {
  const { code, teacher } = await classroom(server, device, { seed: "friday" });
  const hellos = Array.from({ length: 70 }, (_, i) => ({ role: "racer", name: `Pupil ${i}` }));
  const [page, others] = await Promise.all([device(), device()]);
  const sendAs = await openSockets(others, server, code, hellos);
  await join(page, server, code, "Ada");
  await expect(page.locator("#seats-title")).toHaveText("71 racers");
  await teacher({ type: "start" });
  await racing(page);
  const moves = await solution(page);
  await press(page, "LR");
  for (const pupil of [40, 41]) await sendAs({ type: "move", round: 1, n: 0, moves }, pupil);
  await expect(page.locator(".rival.solved")).toHaveCount(2);
  await expect(page.locator("#place")).toHaveText("3rd");

  const shown = await page.locator(".rival .name").allTextContents();
  const { name } = hellos.find((hello) => !shown.includes(hello.name));
  await button(page, "Follow another racer").click();
  await page.getByRole("combobox", { name: "Racer" }).selectOption({ label: name });
  await button(page, "Follow").click();
  await expect(page.locator(".rival").getByText(name, { exact: true })).toBeAttached();
});
