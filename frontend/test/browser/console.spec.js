import { answer, endRound, manage, openConsole, Pupils, seat } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, press, racing, readBoard, solution, solve } from "../harness/play.js";

const classroom = (server, settings) => server.createRoom({ kind: "classroom", ...settings });

test("only the host link opens the console, and it leaves the address bar; a deleted room is gone", async ({ server, device }) => {
  const room = await classroom(server);
  const [teacher, other] = await Promise.all([device(), device(PHONE)]);
  const address = `${server.url}r/${room.code}/host`;
  await other.goto(address);
  await expect(other.getByRole("heading", { name: "This console is for the room's host" })).toBeVisible();
  await other.goto(`${address}#cut-short`);
  await expect(other.getByText("This host link is not the right one")).toBeVisible();

  await openConsole(teacher, server, room);
  expect(teacher.url()).toBe(address);
  await Promise.all([teacher.waitForEvent("load"), teacher.goto(`${address}#cut-short`)]);
  await expect(teacher.getByRole("link", { name: "Open the wall" })).toBeVisible();
  expect(await teacher.content()).not.toContain(room.hostToken);
  await teacher.evaluate(() => document.addEventListener("copy", () => (window.copied = String(getSelection()))));
  await button(teacher, "Private host link").click();
  await answer(teacher, "Copy the link");
  await expect.poll(() => teacher.evaluate(() => window.copied)).toBe(`${address}#${room.hostToken}`);

  await other.goto(`${address}#${room.hostToken}`);
  await button(other, "Delete room").click();
  await answer(other, "Delete for good");
  for (const page of [teacher, other]) await expect(page.getByRole("heading", { name: "This room is gone" })).toBeVisible();
  await expect(server.api(`/${room.code}`)).rejects.toThrow("no_room");
  await teacher.goto(server.url);
  await expect(teacher.getByRole("link", { name: room.code })).toHaveCount(0);
  expect(await teacher.evaluate(() => JSON.stringify(localStorage))).not.toContain(room.code);
});

test("a class list is shown before it is used, and a bad one leaves the old in place", async ({ server, device }) => {
  const room = await classroom(server);
  const teacher = await openConsole(await device(PHONE), server, room);
  const freeNames = async () => (await server.api(`/${room.code}`)).freeNames;
  const found = teacher.getByRole("dialog").locator(".pupil");
  const upload = (buffer) => teacher.getByLabel("Or choose a file").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
  await teacher.getByRole("radio", { name: "From the list" }).click();
  await teacher.getByLabel("Paste the names").fill("Ada\n<b>Bob</b>\n");
  await expect(found).toHaveText(["Ada", "<b>Bob</b>"]);
  await upload(Buffer.from("Last name;First name\r\nNg;Zoë\r\nYoung;Cy\r\n", "latin1"));
  await expect(found).toHaveText(["Zoë Ng", "Cy Young"]);
  await expectAccessible(teacher);
  expect(await freeNames()).toBeUndefined();
  await answer(teacher, "Use these names");
  await expect.poll(freeNames).toEqual(["Zoë Ng", "Cy Young"]);
  await expect(teacher.getByText("Not here yet: Zoë Ng, Cy Young")).toBeVisible();

  await button(teacher, "Class list").click();
  await button(teacher, "Paste names or choose a file").click();
  await upload(Buffer.from("Ada\nBob\nADA\n"));
  await expect(teacher.getByRole("alert")).toContainText("ADA");
  await answer(teacher, "Use these names");
  await answer(teacher, "Cancel");
  expect(await freeNames()).toEqual(["Zoë Ng", "Cy Young"]);
  await button(teacher, "Forget the list").click();
  await answer(teacher, "Forget it");
  await expect(teacher.getByRole("radio", { name: "Their own" })).toBeChecked();
  await expect(teacher.getByText("The list has")).toBeHidden();
});

test("the host plans seeded rounds, adds time, sees who is stuck, reads flags, voids and prints", async ({ server, launch, device }) => {
  const room = await classroom(server, { plan: [{ limitSeconds: 180 }] });
  const teacher = await device();
  await teacher.clock.install();
  await openConsole(teacher, server, room);
  const snapshot = () => server.api(`/${room.code}`);
  await button(teacher, "Change rounds").click();
  await teacher.getByLabel("Round 1 seed").fill("friday");
  await answer(teacher, "Add a round");
  await teacher.getByLabel("Round 2 board").selectOption("4×4");
  await teacher.getByLabel("Round 2 seed").fill("monday");
  await teacher.getByLabel("A race is won by").selectOption("Fewest moves");
  await teacher.getByLabel("Overall winner").selectOption("Lowest total time");
  await teacher.getByLabel("Pause between rounds").selectOption("5 min");
  await expectAccessible(teacher);
  await answer(teacher, "Save");
  await expect(teacher.locator("#plan-summary")).toContainText("2 rounds: 3×3 in 3 min, 4×4 in 3 min");
  await expect(teacher.locator("#plan-summary")).toContainText(/Fewest moves.*2 seeds.*lowest total time.*On a tie/);

  const pupils = await launch(new Pupils(server, room.code, ["Ada", "Bob"]));
  const slow = await launch(new Pupils(server, room.code, ["Slow"]));
  await button(teacher, "Start round 1").click();
  await slow.play(1, { moves: 1 });
  await expect.poll(async () => (await snapshot()).racers[2].moves).toBe(1);
  await pupils.play(1);
  await button(teacher, "Add a minute").click();
  await expect.poll(async () => (await snapshot()).race).toMatchObject({ seed: "friday", limitSeconds: 240, winBy: "moves" });
  await expect(seat(teacher, "Ada")).toContainText(/✓ \d+ moves?/);
  await teacher.clock.fastForward(31_000);
  await expect(teacher.locator("#tally")).toHaveText("3 connected2 solved1 stuck");
  await expectAccessible(teacher);
  await endRound(teacher);

  await expect(teacher.getByText(/Round 2 of 2 starts by itself in [45]:\d\d/)).toBeVisible();
  await button(teacher, "Wait for me").click();
  await expect(teacher.getByText("Round 2 of 2 is next")).toBeVisible();
  await teacher.getByRole("radio", { name: "Round 1 ⚑" }).check();
  await expect(teacher.locator(".flags")).toContainText(/Ada: .*moves arrived at once/);
  await expectAccessible(teacher);
  await button(teacher, "Start round 2").click();
  await expect.poll(async () => (await snapshot()).race).toMatchObject({ seed: "monday", width: 4, height: 4 });
  await endRound(teacher);
  await button(teacher, "Void round").click();
  await answer(teacher, "Void it");
  await expect(teacher.getByText("This round is void")).toBeVisible();
  expect((await snapshot()).racers.filter((racer) => racer.points)).toEqual([]);

  await teacher.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await teacher.emulateMedia({ media: "print" });
  await expect(teacher.getByRole("heading", { level: 2 })).toHaveText(["Overall", "Round 1", "Round 2"]);
  await expect(teacher.getByRole("button")).toHaveCount(0);
});

test("in a locked room the host renames, hands a seat over, removes and bans", async ({ server, device }) => {
  const room = await classroom(server, { seed: "friday" });
  const [teacher, tablet, phone] = await Promise.all([device(), device(PHONE), device(PHONE)]);
  const knock = async (page, name) => {
    await page.goto(`${server.url}r/${room.code}`);
    await page.getByLabel("Your name").fill(name);
    await button(page, "Join the race").click();
  };
  await openConsole(teacher, server, room);
  await join(tablet, server, room.code, "Rude");
  await manage(teacher, "Rude", "Remove");
  await expect(tablet.getByRole("heading", { name: "You were removed" })).toBeVisible();
  await join(tablet, server, room.code, "Adda");
  await manage(teacher, "Adda", "Rename");
  await teacher.getByLabel("New name").fill("Ada");
  await answer(teacher, "Save");
  await teacher.getByLabel("Lock the room").check();
  await button(teacher, "Start round 1").click();
  await racing(tablet);
  await press(tablet, (await solution(tablet)).slice(0, 4));
  const board = await readBoard(tablet);

  await knock(phone, "Ada");
  await expect(phone.getByText("This room is locked")).toBeVisible();
  await manage(teacher, "Ada", "Hand over");
  await expect(seat(teacher, "Ada")).toContainText("waits for a device");
  await button(phone, "Pick my name").click();
  await button(phone, "Ada").click();
  await expect.poll(() => readBoard(phone)).toBe(board);
  await solve(phone);
  await expect(teacher.getByRole("heading", { name: "Ada won round 1" })).toBeVisible();
  await seat(teacher, "Ada").click();
  await teacher.getByRole("dialog").getByRole("button", { name: /^Remove/ }).click();
  await expect(teacher.getByRole("dialog")).toContainText("they have their seat and points back. They cannot join again until you unlock the room");
  await answer(teacher, "Cancel");
  await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: "Ada\nBob\n" });
  await expect(teacher.getByText("The list has 2 names")).toBeVisible();
  await seat(teacher, "Ada").click();
  await teacher.getByRole("dialog").getByRole("button", { name: /^Ban/ }).click();
  await expect(teacher.getByRole("dialog")).toContainText("The name is on the class list, so it stays in the results");
  await answer(teacher, "Ban");
  await expect(phone.getByText("Your teacher has banned you")).toBeVisible();
});

test("the console serves a friends' room, whose one kind of round can become a plan", async ({ server, device }) => {
  const room = await server.createRoom();
  const host = await openConsole(await device(), server, room);
  const settings = async () => (await server.api(`/${room.code}`)).settings;
  await expect(host.getByRole("heading", { name: "No racers yet" })).toBeVisible();
  await expect(host.getByLabel("Share replays")).toBeHidden();
  await button(host, "Change rounds").click();
  await host.getByLabel("Round 1 board").selectOption("5×5");
  await answer(host, "Save");
  await expect(host.getByText("Each round: 5×5")).toBeVisible();
  expect((await settings()).plan).toBeUndefined();
  await button(host, "Change rounds").click();
  await answer(host, "Add a round");
  await answer(host, "Save");
  await expect.poll(async () => (await settings()).plan).toEqual(Array(2).fill({ width: 5, height: 5, limitSeconds: 600 }));
});
