import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, pickName, press, racing, solution, solve } from "../harness/play.js";
import { hostOf, openSockets } from "../harness/sockets.js";

async function classroom(server, device, settings) {
  const room = await server.createRoom({ kind: "classroom", ...settings });
  const teacher = await hostOf(server, room);
  return { ...room, teacher };
}

test("pupils pick names from the list, race on hidden boards, and end on a podium", async ({ server, device }) => {
  const { code, hostToken, teacher } = await classroom(server, device, { names: "list", hideBoards: true, plan: [{ seed: "friday" }] });
  await server.api(`/${code}/roster`, { method: "PUT", token: hostToken, body: "Ada Byron\nZoë Ng\nCy Young\n" });
  const [ada, zoe, newDevice] = await Promise.all([device(PHONE), device(PHONE), device()]);
  await pickName(ada, server, code, "Ada Byron");
  await pickName(zoe, server, code, "Zoë Ng");
  await newDevice.goto(`${server.url}r/${code}`);
  await expect(newDevice.locator(".free-names button")).toHaveText(["Cy Young"]);

  await teacher({ type: "start" });
  await racing(ada);
  await expect(ada.getByText("boards are hidden")).toBeVisible();
  await expect(ada.locator(".rival view-board")).toBeHidden();
  await racing(zoe);
  await press(zoe, "L");
  await solve(ada);
  await expect(zoe.locator(".rival")).toContainText("✓");
  await expect(ada.getByRole("heading", { name: "Practice" }), "with no boards to watch").toBeVisible();

  await teacher({ type: "handOver", racer: 2 });
  await button(newDevice, "Zoë Ng").click();
  await solve(newDevice);
  await expect(ada.getByRole("heading", { name: "You are the champion!" })).toBeVisible();
  await expect(newDevice.locator("#deed")).toContainText("You solved it in");
  await expect(newDevice.locator("#room"), "of two, that is last").not.toContainText("2nd", { useInnerText: true });
  await expect(ada.getByRole("list", { name: "Podium" }).locator(".name")).toHaveText(["Ada Byron"]);
  await expect(ada.getByRole("link", { name: "Replay" })).toBeHidden();
});

test("a pupil sees what they did against their last try, and no zero, last place or jargon", async ({ server, device }) => {
  const { code, teacher } = await classroom(server, device, { rush: true });
  const pages = await Promise.all([device(PHONE), device(PHONE), device()]);
  const [ada, bob, cy] = pages;
  for (const [i, name] of ["Ada", "Bob", "Cy"].entries()) await join(pages[i], server, code, name);
  const names = (page, table) => page.getByRole("table", { name: table }).locator(".name");
  const rush = async (...counts) => {
    await teacher({ type: "start" });
    await racing(cy);
    await expect(cy.locator("#boards")).toHaveText("–");
    for (const [i, count] of counts.entries()) {
      await racing(pages[i]);
      for (let solved = 0; solved < count; solved++) await solve(pages[i]);
      if (count) await expect(pages[(i + 1) % 3].locator(".rival", { hasText: ["Ada", "Bob", "Cy"][i] })).toContainText(`${count} board`);
    }
    await expect(cy.locator("#room")).not.toContainText(/\b0 (boards|moves)|3rd/, { useInnerText: true });
    await button(cy, "Give up").click();
    await teacher({ type: "end" });
    await expect(cy.locator("#deed")).toBeVisible();
    await expect(cy.getByRole("dialog"), "the question goes with its round").toHaveCount(0);
    await expect(cy.locator("#results-note")).toHaveText("Your teacher ended the round.");
  };

  await button(cy, "Learn to solve it").click();
  await expect(cy.getByRole("dialog")).toBeVisible();
  await rush(2, 1, 0);
  await expect(cy.getByRole("dialog"), "the countdown takes over from Learn").toHaveCount(0);
  await expect(bob.locator("#deed")).toHaveText("You solved 1 board.");
  await expect(cy.locator("#deed")).toHaveText("Join in next time!");
  await expect(names(cy, "Results")).toHaveText(["Ada", "Bob"]);

  await rush(1, 3, 2);
  await bob.reload();
  await expect(bob.locator("#last-try")).toHaveText("That beats your last try of 1 board!");
  await expect(ada.locator("#last-try")).toHaveText("Last time you solved 2 boards.");
  await expect(names(bob, "Results")).toHaveText(["Bob", "Cy"]);
  await expect(names(ada, "Results")).toHaveText(["Bob", "Cy", "Ada"]);
  await expect(ada.locator("#room")).not.toContainText(/↻|total time/i, { useInnerText: true });
  await expect(ada.locator("#results .mine .place")).toHaveCount(0);
  for (const page of pages) await expect(page.locator("#room")).not.toContainText(/TPS|\b(pts|par|seed|0 points|3rd)\b|\+\d/i, { useInnerText: true });
  await expectAccessible(bob);
  await button(ada, "More detail").click();
  await ada.reload();
  await expect(ada.locator("#results thead")).toContainText("Pts");
});

test("the Hint button calls to a pupil who gets nowhere, until they do", async ({ server, device }) => {
  const { code, teacher } = await classroom(server, device, { rush: true, hints: true });
  const page = await device(PHONE);
  await page.clock.install();
  await join(page, server, code, "Ada");
  await teacher({ type: "start" });
  await racing(page);
  await expect(button(page, "Hint")).not.toHaveClass(/calling/);
  await page.clock.fastForward(15_000);
  await expect(button(page, "Hint")).toHaveClass(/calling/);
  await solve(page);
  await expect(button(page, "Hint")).not.toHaveClass(/calling/);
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
  const { code, teacher } = await classroom(server, device, { kind: "friends", seed: "friday" });
  const hellos = Array.from({ length: 70 }, (_, i) => ({ role: "racer", name: `Pupil ${i}` }));
  const page = await device();
  const sendAs = await openSockets(server, code, hellos);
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
