// What the host's choices do on everyone else's screens.

import { answer, endRound, manage, openConsole, openWall, Pupils } from "../harness/classroom.js";
import { expect, MOVING, PHONE, PROJECTOR, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";

test("a new name, and a ban, reach the results and flags on every page; a voided round prints no points", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday", shareReplays: true });
  const [teacher, wall, ada] = await Promise.all([device(), device({ ...PROJECTOR, ...MOVING }), device(PHONE)]);
  await Promise.all([openConsole(teacher, server, room), openWall(wall, server, room.code), join(ada, server, room.code, "Ada")]);
  const pupils = await launch(new Pupils(server, room.code, ["Rude", "Worse"]));
  await button(teacher, "Start round 1").click();
  await pupils.play(1);
  await solve(ada);
  await teacher.getByRole("radio", { name: /^Round 1/ }).check();
  const screens = [teacher, wall, ada].map((page) => page.locator("body"));
  for (const screen of screens) await expect(screen).toContainText("Rude", { useInnerText: true });

  await manage(teacher, "Rude", "Rename");
  await teacher.getByLabel("New name").fill("Ruth");
  await answer(teacher, "Save");
  await manage(teacher, "Worse", "Ban");
  for (const screen of screens) {
    await expect(screen).not.toContainText(/Rude|Worse/, { useInnerText: true });
    await expect(screen).toContainText("Ruth", { useInnerText: true });
  }
  await expect(teacher.locator("#next-title")).not.toContainText("banned");
  await wall.goto(`${server.url}r/${room.code}/replay/1`);
  await expect(wall.locator("body")).toContainText("Ruth");
  await expect(wall.locator("body")).not.toContainText(/Rude|Worse/);

  await button(teacher, "Lift a ban").click();
  await answer(teacher, "Lift it");
  await expect(button(teacher, "Lift a ban")).toBeHidden();

  await button(teacher, "Void round").click();
  await answer(teacher, "Void it");
  await expect(teacher.locator("#sheet")).toContainText("This round is void");
  await expect(teacher.locator("#sheet thead")).not.toContainText("Pts");
  await teacher.emulateMedia({ media: "print" });
  await teacher.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
  const printed = teacher.getByRole("table", { name: "Results" });
  await expect(printed).toContainText("Ruth");
  await expect(printed).not.toContainText("Pts");
});

// The server's own wait, 10 s for a racer who never moves, runs here.
test("the console, the wall and the racers all see why the clock is shorter", async ({ server, device }) => {
  const room = await server.createRoom({ seed: "friday" });
  const [host, wall, ada, bob] = await Promise.all([device(), device(PROJECTOR), device(PHONE), device(PHONE)]);
  await Promise.all([openConsole(host, server, room), openWall(wall, server, room.code), join(ada, server, room.code, "Ada"), join(bob, server, room.code, "Bob")]);
  await button(host, "Start round 1").click();
  await racing(bob);
  const [first] = await solution(bob);
  await solve(ada);
  await expect(ada.locator("#race-alert")).toContainText("Bob is not playing, so the clock is shorter");
  await expect(host.locator("#next-words")).toContainText("Bob is not playing, so the clock is shorter");
  await expect(wall.getByText("not playing, so the clock is shorter")).toBeVisible();
  await press(bob, first);
  await expect(host.locator("#next-words")).not.toContainText("shorter");
  await endRound(host);
});

test("a friend who leaves in a silent outage is not in the rematch", async ({ server, launch, device }) => {
  const [proxy, ada, bob, room] = await Promise.all([launch(new Proxy([server])), device(), device(PHONE), server.createRoom({ width: 2, height: 2 })]);
  await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, proxy, room.code, "Bob")]);
  await button(ada, "Start the race").click();
  await solve(ada);
  await solve(bob);
  await expect(button(ada, "Rematch")).toBeVisible();
  proxy.freeze();
  await button(bob, "Leave").click();
  await answer(bob, "Leave");
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers.find(({ name }) => name === "Bob").connected).toBeFalsy();
  await button(ada, "Rematch").click();
  await racing(ada);
  expect((await server.api(`/${room.code}`)).racers.find(({ name }) => name === "Bob").state).toBe("waiting");
});

test("racers are told of the clock after a first finish, of the moves to beat, and of a voided round", async ({ server, device }) => {
  const room = await server.createRoom({ seed: "friday", winBy: "moves", finishSeconds: 60 });
  const [host, wall, ada, bob] = await Promise.all([device(), device(PROJECTOR), device(PHONE), device(PHONE)]);
  await Promise.all([openConsole(host, server, room), openWall(wall, server, room.code), join(ada, server, room.code, "Ada"), join(bob, server, room.code, "Bob")]);
  await expect(bob.locator("#next-rules")).toContainText("Ends 1 min after the first finish");
  await button(host, "Start round 1").click();
  await racing(bob);
  await expect(bob.locator("#race-alert")).toBeHidden();
  const letters = await solve(ada);
  for (const sign of [bob.locator("#race-alert"), wall.locator("#closing"), host.locator("#next-words")]) await expect(sign).toContainText("Someone has finished");
  await expect(bob.locator(".rival")).toContainText(`✓ ${letters.length} moves`);
  await endRound(host);

  await button(host, "Start round 2").click();
  await solve(ada);
  await endRound(host);
  await host.getByRole("radio", { name: /^Round 1/ }).check();
  await button(host, "Void round").click();
  await answer(host, "Void it");
  for (const standings of [bob.locator("#standings-table"), wall.locator("#standings-rule")]) await expect(standings).toContainText("Round 1 does not count.");
});
