// How rounds end, and what racers and hosts are told of it, before and after.

import { englishTexts } from "../harness/catalogue.js";
import { answer, endRound, manage, openConsole, Pupils } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, readBoard, resultRows, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { hostOf } from "../harness/sockets.js";

const alert = (page) => page.locator("#race-alert");
const verdict = (page) => page.locator("#verdict");

test("a friend who goes offline is told the risk, sees why a time grew, and keeps a solve that came too late", async ({ server, launch, device }) => {
  const [proxy, ada, bob, room] = await Promise.all([launch(new Proxy([server])), device(), device(PHONE), server.createRoom({ seed: "friday" })]);
  await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, proxy, room.code, "Bob")]);
  await button(ada, "Settings").click();
  await answer(ada, "Cancel");
  await button(ada, "Start the race").click();
  await racing(bob);
  let mend = proxy.cut();
  await expect(alert(bob)).toContainText(/only if you are back before the round ends\. It can end early/);
  await solve(bob);
  await expect(verdict(bob)).toContainText("Not counted yet");
  const ownTime = await bob.locator("#time").textContent();
  await solve(ada);
  await expect(verdict(ada)).toContainText("You Win!");
  await expect(alert(ada)).toContainText("Bob is offline, so the clock is shorter");
  await expect(ada.locator("#time-left")).toHaveText(/^0:[012]\d left$/);
  mend();
  await expect(bob.locator("#results-note")).toContainText(`Your own clock said ${ownTime}, but your connection held your moves up`);

  await button(ada, "Rematch").click();
  await racing(bob);
  mend = proxy.cut();
  await solve(bob);
  await expect(verdict(bob)).toContainText("Not counted yet");
  const lateTime = await bob.locator("#time").textContent();
  await button(ada, "End round").click();
  await expect(ada.getByRole("dialog")).toContainText("Bob is offline: moves that have not arrived will not count");
  await answer(ada, "End it");
  await expect(verdict(ada)).toContainText(/\d of 8 tiles w\w+ home/);
  mend();
  for (const arrive of [() => {}, () => bob.reload()]) {
    await arrive();
    await expect(bob.locator("#results-note")).toContainText(`The host ended the round. You solved it in ${lateTime}, but`);
    await expect(verdict(bob)).toContainText("Too late to count");
    expect(await readBoard(bob)).toBe("1 2 3/4 5 6/7 8 0");
  }
  await expectAccessible(bob);
});

test("a start that is missed or called off is explained, and Give up outlasts a silent outage", async ({ server, launch, device }) => {
  const [proxy, ada, bob, room] = await Promise.all([launch(new Proxy([server])), device(), device(PHONE), server.createRoom({ countdownSeconds: 4 })]);
  await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, proxy, room.code, "Bob")]);
  await button(ada, "Start the race").click();
  await expect(bob.locator("#countdown")).not.toBeEmpty();
  const mend = proxy.cut();
  await expect(alert(bob)).toContainText("The clock starts without you");
  await expect(verdict(bob)).toContainText("Your board comes when you are back");
  mend();
  await racing(bob);

  proxy.freeze();
  await button(bob, "Give up").click();
  await answer(bob, "Give up");
  await expect(verdict(bob)).toContainText("You gave up");
  await expect(bob.locator("play-board")).toBeFocused();
  await bob.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(ada.locator(".rival")).toContainText("Gave up");
  await solve(ada);

  await button(ada, "Rematch").click();
  await button(ada, "Call it off").click();
  await expect(bob.getByText("The host called the round off")).toBeVisible();
  expect((await resultRows(bob)).map((row) => row[1])).toEqual(["Ada", "Bobyou"]);
  await expect(bob.getByRole("link", { name: "Replay" })).toHaveAttribute("href", /replay\/1#/);
  await expect(verdict(ada)).toContainText("You Win!");
});

test("the host removes a racer in a round, is told what that costs, and lifts a ban", async ({ server, device }) => {
  const [ada, bob, room] = await Promise.all([device(), device(PHONE), server.createRoom({ width: 2, height: 2 })]);
  await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, server, room.code, "Rude")]);
  await button(ada, "Settings").click();
  await ada.getByText("More settings").click();
  await ada.getByLabel("Next round's seed").fill(" friday ");
  await answer(ada, "Save");
  await button(ada, "Start the race").click();
  await ada.route("**/par", (route) => route.fulfill({ json: { state: "searching" } }));
  await solve(bob);
  await solve(ada);
  const caption = ada.locator("#results-table caption");
  await expect(caption).toContainText(englishTexts["results.parComing"]);
  await ada.unroute("**/par");
  await expect(caption).toContainText(/Par is \d/);
  await expect(ada.getByRole("link", { name: "Try this scramble again" })).toHaveAttribute("href", /seed=friday$/);
  await button(ada, "Rematch").click();
  await racing(ada);
  await button(ada, "Remove a racer").click();
  await answer(ada, "Next");
  await expect(ada.getByRole("dialog")).toContainText("out of this round at once. They lose their seat and their 2 points");
  await ada.getByLabel("Ban them too").check();
  await answer(ada, "Remove");
  await expect(bob.getByText("banned you")).toBeVisible();
  await solve(ada);
  await button(ada, "Lift a ban").click();
  await expect(ada.getByLabel("Rude")).toBeChecked();
  await answer(ada, "Lift it");
  await expect(button(ada, "Lift a ban")).toBeHidden();
  await button(bob, "Try again").click();
  await expect(bob.locator("#room")).toBeVisible();
});

test("a class waits for whom the console names; a voided round has no points, and is played again", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", plan: [{ seed: "friday" }, { seed: "sunday" }] });
  const [teacher, ada] = await Promise.all([device(), device(PHONE)]);
  await Promise.all([openConsole(teacher, server, room), join(ada, server, room.code, "Ada")]);
  const dead = await launch(new Pupils(server, room.code, ["Bob"]));
  await launch(new Pupils(server, room.code, ["Rude"]));
  const words = teacher.locator("#next-words");
  await button(teacher, "Start round 1").click();
  await racing(ada);
  await dead.dispose();
  await solve(ada);
  await expect(words).toContainText("1 of 3 solved. Waiting for Bob (offline) and Rude (no move yet).");
  await expect(button(teacher, "End round")).toHaveClass(/primary/);
  await endRound(teacher);
  await resultRows(ada);
  const tryAgain = ada.getByRole("link", { name: "Try this scramble again" });
  await teacher.getByLabel("Share replays").check();
  await expect(ada.getByRole("link", { name: "Replay" })).toBeVisible();
  await expect(tryAgain, "while a round is to come").toBeHidden();

  await teacher.getByRole("radio", { name: /^Round 1/ }).check();
  await manage(teacher, "Rude", "Ban");
  for (const table of [teacher.locator("#sheet"), ada.locator("#results-table")]) await expect(table).not.toContainText("Rude");

  await button(teacher, "Start round 2").click();
  await solve(ada);
  await button(teacher, "End round").click();
  await hostOf(server, room).then((send) => send({ type: "end" }));
  await expect(teacher.getByText("All rounds are played")).toBeVisible();
  await expect(teacher.getByRole("dialog"), "the question goes with its round").toHaveCount(0);
  await expect(tryAgain).toBeVisible();
  await teacher.getByLabel("Share replays").uncheck();
  await expect(tryAgain, "the next class may get this seed").toBeHidden();
  await button(teacher, "Void round").click();
  await expect(teacher.getByRole("dialog")).toContainText("played again next, with a new scramble");
  await answer(teacher, "Void it");
  await expect(words).toContainText(/Round 3 of 3 is next.*stands in for a void round/);
  await expect(teacher.locator("#sheet")).toContainText("This round is void");
  await expect(teacher.locator("#sheet thead")).not.toContainText("Pts");
  await button(teacher, "Change rounds").click();
  await expect(teacher.getByLabel("Round 2 seed")).toBeDisabled();
  await teacher.getByLabel("Round 1 seed").fill("monday ");
  await answer(teacher, "Save");
  await expect(words).not.toContainText("stands in");
  await button(teacher, "Start round 3").click();
  await solve(ada);
  expect((await server.api(`/${room.code}`)).race.seed).toBe("monday");
  await button(teacher, "End round").click();
  await teacher.getByLabel("Void it too").check();
  await answer(teacher, "End it");
  await expect(ada.getByRole("heading", { name: "Round 3 does not count" })).toBeVisible();
  await button(ada, "More detail").click();
  await expect(ada.locator("#results-table thead")).toContainText("TPS");
  await expect(ada.locator("#results-table thead")).not.toContainText("Pts");

  await teacher.setViewportSize({ width: 640, height: 360 });
  await button(teacher, "Change rounds").click();
  await expect(button(teacher, "↓ More")).toBeVisible();
  await teacher.getByRole("dialog").evaluate((dialog) => dialog.scrollTo(0, dialog.scrollHeight));
  await expect(button(teacher, "↓ More")).toBeHidden();

  await teacher.route("**/results*", async (route) => route.fulfill({ json: { ...(await server.api(`/${room.code}/results`, { token: room.hostToken })), missing: [4, 5] } }));
  await teacher.reload();
  await expect(teacher.locator("#missing")).toContainText("The server has lost rounds 4 and 5");
});

// The server's own wait, 30 s for the host, runs here.
test("with the host away, a friend who is done hurries one who has stopped, and a move restores the clock", async ({ server, device }) => {
  const [host, ada, bob, room] = await Promise.all([device(), device(PHONE), device(PHONE), server.createRoom({ seed: "friday" })]);
  await openConsole(host, server, room);
  await join(ada, server, room.code, "Ada");
  await ada.goto("about:blank");
  await expect(host.locator("#next-title")).toHaveText("Waiting for racers to join");
  await bob.goto(`${server.url}r/${room.code}`);
  await expect(bob.locator("#door")).toContainText("Nobody else is here right now");
  await Promise.all([ada.goto(bob.url()), join(bob, server, room.code, "Bob")]);
  await host.close();
  await expect(ada.locator("#waiting")).toContainText(/anyone may start in 0:\d\d/);
  await button(ada, "Start the race").click({ timeout: 60_000 });
  await racing(bob);
  const letters = await solution(bob);
  await press(bob, letters[0]);
  await solve(ada);
  await expect(async () => {
    await button(ada, "Hurry them up").click({ timeout: 1000 }).catch(() => {});
    await expect(alert(ada)).toContainText("Bob was asked to hurry", { timeout: 1500 });
  }).toPass();
  await expect(alert(bob)).toContainText("Move a tile");
  await expect(bob.locator("#time-left")).toHaveText(/^0:[012]\d left$/);
  await press(bob, letters[1]);
  await expect(alert(bob)).toBeHidden();
  await expect(bob.locator("#time-left")).toHaveText(/^9:\d\d left$/);
});
