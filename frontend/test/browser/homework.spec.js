// Homework, from the teacher's side: setting it, following it, and what becomes of it.

import { readFile } from "node:fs/promises";
import { answer, endRound, openConsole, openWall, seat } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, PHONE, test } from "../harness/fixtures.js";
import { button, pickName, press, racing, resultRows, solution, solve } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";
import { readWorkbook } from "../harness/workbook.js";

const DAY_MS = 86_400_000;
/** It is 5 h 45 min ahead of UTC all year. */
const NEPAL = { ...LAPTOP, timezoneId: "Asia/Katmandu", locale: "en-GB" };
const dayInNepal = (days) => new Date(Date.now() + days * DAY_MS).toLocaleDateString("sv", { timeZone: NEPAL.timezoneId });
const group = (page, id) => page.locator(`#${id}-list .name`);
const title = (page) => page.locator("#next-title");

async function createClass(server, names) {
  const room = await server.createRoom({ kind: "classroom", names: "list", plan: [{ depth: 4, limitSeconds: 120 }, { depth: 8, limitSeconds: 120 }] });
  await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: names.join("\n") });
  return room;
}

async function setHomework(teacher, choice) {
  await button(teacher, "Set homework").click();
  if (choice) await teacher.getByRole("dialog").getByRole("button", { name: new RegExp(`^${choice}`) }).click();
  await answer(teacher, "Set it");
  await expect(title(teacher)).toHaveText("It is open. Send the link!");
}

async function begin(pupil, name = "Start my run") {
  await button(pupil, name).click();
  await racing(pupil);
}

async function atHome(device, server, code, name) {
  const pupil = await device(PHONE);
  await pupil.goto(`${server.url}r/${code}`);
  await button(pupil, name).click();
  await begin(pupil);
  return pupil;
}

test("homework outlives a restart, closes while nobody looks, and is in next week's console, term and export", async ({ server, device }) => {
  test.slow();
  const room = await createClass(server, ["Ada", "Bob", "Cy"]);
  const host = { token: room.hostToken };
  const { settings } = await server.api(`/${room.code}`);
  const teacher = await device(NEPAL);
  // This laptop's clock is ten minutes slow.
  await teacher.clock.setSystemTime(Date.now() - 600_000);
  await openConsole(teacher, server, room);
  await expect(teacher.locator("#expiry")).not.toBeEmpty();
  await button(teacher, "Set homework").click();
  const dialog = teacher.getByRole("dialog");
  await expect(dialog).toContainText(/your time zone: Asia\/Kath?mandu/);
  await dialog.getByRole("button", { name: /^Easy race/ }).click();
  for (const [days, refusal] of [[-1, "That time has passed"], [32, "more than 30 days away"]]) {
    await dialog.getByLabel("Last day").fill(dayInNepal(days));
    await answer(teacher, "Set it");
    await expect(dialog.getByRole("status")).toContainText(refusal);
  }
  await expectAccessible(teacher);
  const day = dayInNepal(3);
  await dialog.getByLabel("Last day").fill(day);
  await dialog.getByLabel("Time", { exact: true }).fill("17:30");
  await answer(teacher, "Set it");
  await expect(teacher.locator("#next-message")).toContainText(`17:30 GMT+5:45. Join here: ${server.url}r/${room.code}`);
  await expect(group(teacher, "waiting")).toHaveText(["Ada", "Bob", "Cy"]);
  const opened = await server.api(`/${room.code}`);
  expect(new Date(opened.open.closesAt).toISOString()).toContain(`${day}T11:45`);
  expect([opened.race.depth, opened.settings]).toEqual([8, settings]);
  const wall = await openWall(await device(NEPAL), server, room.code);
  await expect(wall.locator("#closing")).toContainText(/Open until .* 17:30/);

  const ada = await atHome(device, server, room.code, "Ada");
  const letters = await solution(ada);
  await press(ada, letters.slice(0, 2));
  await expect(seat(teacher, "Ada")).toContainText("2 moves");
  await expect(seat(teacher, "Ada").locator("view-board")).toBeVisible();
  await expect(wall.locator("#lobby-note")).toHaveText("1 is on it now.");
  await expect(wall.locator("#race")).toBeHidden();
  await expectAccessible(teacher);
  await press(ada, letters.slice(2));
  await expect(title(teacher)).toHaveText("1 of 3 has done it");
  await expect(wall.locator("#names .name")).toHaveText(["Ada"]);
  await expectAccessible(wall);
  await ada.close();

  await server.kill();
  await server.start();
  const bob = await device(PHONE);
  await bob.goto((await server.api(`/${room.code}/cards`, host)).cards[1].url.replace(server.directUrl, server.url));
  await begin(bob);
  await button(bob, "Give up").click();
  await answer(bob, "Give up");
  await expect(seat(teacher, "Bob")).toContainText("gave up");
  await seat(teacher, "Bob").click();
  await dialog.getByRole("button", { name: /^Allow another run/ }).click();
  await expect(dialog).toContainText("The new run replaces this result");
  await answer(teacher, "Allow another run");
  await expect(seat(teacher, "Bob")).toContainText("may run again");
  await begin(bob, "Start my new run");
  await solve(bob);
  await expect(seat(teacher, "Bob")).toContainText(/✓.*run 2/);
  await expect(group(teacher, "waiting")).toHaveText(["Cy"]);

  await button(teacher, "Extend").click();
  await answer(teacher, "Save");
  await expect.poll(async () => Math.round(((await server.api(`/${room.code}`)).open.closesAt - opened.open.closesAt) / 60_000)).toBe(24 * 60);
  await Promise.all([bob.close(), teacher.goto("about:blank")]);
  await (await hostOf(server, room))({ type: "openFor", round: 1, seconds: 5 });
  let closesAt;
  await expect.poll(async () => (closesAt = (await server.api(`/${room.code}`)).open?.closesAt ?? 0)).toBeLessThan(opened.open.closesAt);
  await server.kill();
  await expect.poll(Date.now).toBeGreaterThan(closesAt);
  await server.start();

  await teacher.clock.setSystemTime(Date.now() + 7 * DAY_MS);
  await openConsole(teacher, server, room);
  await expect(title(teacher)).toHaveText("2 of 3 did the homework");
  await expect(teacher.locator("#sheet")).toContainText(/Not done: Cy.*Had another run: Bob/);
  await expect(wall.locator("#results-title")).toContainText("wins the homework round!");
  const late = await device(PHONE);
  await late.goto(`${server.url}r/${room.code}`);
  await expect(late.locator("#door")).toContainText("The homework has closed.");
  const shown = (await resultRows(teacher)).map(([place, name, , , , points]) => [Number(place), name, Number(points)]);
  await button(teacher, "Start a new lesson").click();
  await expect(teacher.locator("#lesson-name")).toHaveText("Lesson 2");
  await button(teacher, "The term").click();
  await expect(dialog.getByRole("row", { name: /Bob/ })).toContainText("1 of 1");
  await expect(dialog.getByRole("row", { name: /Cy/ }).getByRole("img")).toHaveAccessibleName("not done");
  await expectAccessible(teacher);
  const [file] = await Promise.all([teacher.waitForEvent("download"), answer(teacher, "Spreadsheet")]);
  const book = readWorkbook(await readFile(await file.path()));
  const table = (name, ...columns) => {
    const [headings, ...rows] = book[name].slice(book[name].findIndex(([first]) => first === "Place"));
    return rows.map((row) => columns.map((column) => row[headings.indexOf(column)]));
  };
  expect(table("Lesson 1, homework 1", "Place", "Name", "Points").slice(0, 2)).toEqual(shown);
  expect(table("Lesson 1, homework 1", "Name", "Result", "Runs").sort()).toEqual([["Ada", "solved", 1], ["Bob", "solved", 2], ["Cy", "not done", undefined]]);
  expect(table("Term", "Name", "Points", "Lessons attended", "Homework done, of 1 set")).toEqual([...shown.map(([, name, points]) => [name, points, 0, 1]), ["Cy", 0, 0, 0]]);
});

test("a live round asks first, waits for a run that is on, and loses no result", async ({ server, device }) => {
  const room = await createClass(server, ["Ada", "Bob", "Cy"]);
  const teacher = await openConsole(await device(), server, room);
  await setHomework(teacher, "Easy race");
  const ada = await atHome(device, server, room.code, "Ada");
  await solve(ada);
  const bob = await atHome(device, server, room.code, "Bob");
  await expect(group(teacher, "done")).toHaveText(["Ada"]);
  await expect(teacher.locator("#formats")).toBeVisible();

  await button(teacher, "Start round 1").click();
  await expect(teacher.getByRole("dialog").getByRole("listitem")).toHaveText([/1 result so far is kept/, /^Bob is on it now, and may finish/, /^Cy has not done it/]);
  await answer(teacher, "Keep it open");
  expect((await server.api(`/${room.code}`)).open.leftMs).toBeGreaterThan(DAY_MS);
  await button(teacher, "Start round 1").click();
  await answer(teacher, "Close it and start");
  await expect(title(teacher)).toHaveText("Waiting for Bob");
  await teacher.reload();
  await expect(button(teacher, "Don't start it")).toBeVisible();
  await solve(bob);
  await expect(teacher.locator("#next-step")).toHaveText("Round 1 of 2");
  await expect(title(teacher)).toContainText("left");
  expect((await server.api(`/${room.code}`)).race).toMatchObject({ depth: 4 });
  await expect(teacher.locator("#formats")).toBeHidden();
  await endRound(teacher);
  await expect(teacher.locator("#sheet-tabs label")).toHaveText(["Overall", /^Homework 1/, "Round 1"]);
  const { rounds } = await server.api(`/${room.code}/results`, { token: room.hostToken });
  expect(rounds[0].results.map(({ name, solved }) => [name, solved]).sort()).toEqual([["Ada", true], ["Bob", true]]);
});

test("a new lesson need not wait, a start can be called off, and a mistake can be voided", async ({ server, device }) => {
  const room = await createClass(server, ["Ada", "Bob"]);
  const teacher = await openConsole(await device(), server, room);
  await setHomework(teacher, "Full race");
  await button(teacher, "Close it").click();
  await teacher.getByLabel("Void it too").check();
  await answer(teacher, "Close it");
  await expect(title(teacher)).toHaveText("Homework 1 does not count");

  await setHomework(teacher, "Rush");
  const ada = await atHome(device, server, room.code, "Ada");
  await solve(ada);
  await expect(seat(teacher, "Ada")).toContainText("1 board");
  await button(teacher, "Start round 1").click();
  await answer(teacher, "Close it and start");
  await button(teacher, "Don't start it").click();
  await button(teacher, "Extend").click();
  await answer(teacher, "Save");
  await expect(teacher.locator("#next-step")).toContainText("Open until");

  await button(teacher, "New lesson").click();
  await answer(teacher, "Close it and start");
  await button(teacher, "Don't wait").click();
  await answer(teacher, "End it");
  await expect(teacher.locator("#lesson-name")).toHaveText("Lesson 2");
  const { homework, pupils } = await server.api(`/${room.code}/term`, { token: room.hostToken });
  expect([homework.length, pupils[0].homework]).toEqual([1, [{ round: 2, points: 1, solved: 1 }]]);
  await pickName(await device(PHONE), server, room.code, "Ada");
  await expect(title(teacher)).toHaveText("1 pupil is here");
});

test("a pupil is told once to join in next time, that homework is open under Your rooms, and then that it is over", async ({ server, device }) => {
  const room = await createClass(server, ["Ada", "Bob"]);
  const teacher = await openConsole(await device(), server, room);
  await setHomework(teacher, "Easy race");
  const ada = await atHome(device, server, room.code, "Ada");
  await button(ada, "Give up").click();
  await answer(ada, "Give up");
  await expect(ada.locator("#open-deed")).toContainText("Join in next time!");
  await expect(ada.getByText("Join in next time!").filter({ visible: true })).toHaveCount(1);

  const home = await ada.context().newPage();
  await home.goto(server.url);
  await expect(home.locator("#hosted-list")).toContainText("Homework is open");
  await (await hostOf(server, room))({ type: "end" });
  await expect(ada.locator("#waiting")).toHaveText("This homework is over. There is nothing more to do for now.");
  await home.reload();
  await expect(home.locator("#hosted-list small")).toHaveText([/Joined/]);
});

test("a bot's run in homework counts as nobody's", async ({ server, device }) => {
  const room = await createClass(server, ["Ada", "Bob"]);
  const send = await hostOf(server, room);
  await send({ type: "addBot", level: "expert" });
  const teacher = await openConsole(await device(), server, room);
  await setHomework(teacher, "Easy race");
  const wall = await openWall(await device(), server, room.code);
  await solve(await atHome(device, server, room.code, "Ada"));
  await expect.poll(async () => (await server.api(`/${room.code}`, { token: room.hostToken })).racers.filter(({ state }) => state === "solved").length).toBe(2);
  await expect(wall.locator("#headcount")).toHaveText("1 has done it");
  await send({ type: "end" });
  await expect(teacher.getByText("1 of 2 did the homework").first()).toBeVisible();
});
