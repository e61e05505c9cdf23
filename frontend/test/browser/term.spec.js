import { readFile } from "node:fs/promises";
import { answer, endRound, openConsole, Pupils, sampleNames, seat } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, solve } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";
import { readWorkbook } from "../harness/workbook.js";

const WEEK_MS = 7 * 86_400_000;

async function createClass(server, names, settings) {
  const room = await server.createRoom({ kind: "classroom", plan: [{ depth: 4, limitSeconds: 120 }], ...settings });
  await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: names.join("\n") });
  return room;
}

async function save(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await file.path());
}

/** What is printed on each card of the open dialog's paper, by name. */
async function printedCards(teacher) {
  await expect(button(teacher.getByRole("dialog"), "Print")).toBeEnabled();
  const read = async (card) => {
    await card.querySelector("img").decode();
    const [code, address] = [card.querySelector("b").textContent, /http\S+/.exec(card.querySelector(".pupil-card-address").textContent)[0]];
    return [card.querySelector(".pupil-card-name").textContent, { code, link: `${address}#card=${code.replace("-", "")}` }];
  };
  const cards = await teacher.locator("#paper .pupil-card").all();
  return Object.fromEntries(await Promise.all(cards.map((card) => card.evaluate(read))));
}

async function choose(teacher, name, choice) {
  await seat(teacher, name).click();
  await teacher.getByRole("dialog").getByRole("button", { name: new RegExp(`^${choice}`) }).click();
}

test("three lessons on shuffled devices, with a new pupil, a lost card and a restart, add up to the Term sheet", async ({ server, device }) => {
  const room = await createClass(server, ["Ada", "Bob", "Cy"], { names: "cards" });
  const [teacher, ...tablets] = await Promise.all([device(), device(PHONE), device(PHONE), device(PHONE)]);
  const asked = [];
  teacher.on("request", (request) => asked.push(request.url().split(room.code)[1]));
  await openConsole(teacher, server, room);
  await teacher.getByLabel("The room's title").fill("Owls");
  await teacher.keyboard.press("Enter");
  await expect(teacher).toHaveTitle(/Owls/);
  await button(teacher, "Print or replace cards").click();
  const cards = await printedCards(teacher);
  await answer(teacher, "Close");

  const typeCard = async (tablet, { code }) => {
    await tablet.getByLabel("The code on your card").fill(code.toLowerCase());
    await tablet.keyboard.press("Enter");
  };
  /** The first tablet scans its card and the others type theirs. They finish in the tablets' order. */
  const play = async (names) => {
    await tablets[0].goto(cards[names[0]].link);
    for (const i of [1, 2]) await typeCard(tablets[i], cards[names[i]]);
    for (const [i, name] of names.entries()) await expect(tablets[i].locator("#own-name")).toContainText(name);
    await button(teacher, "Start round 1").click();
    for (const [i, name] of names.entries()) {
      await solve(tablets[i]);
      if (i < 2) await expect(seat(teacher, name)).toContainText("✓");
    }
    await expect(teacher.locator("#next-title")).toContainText(`${names[0]} is the champion`);
  };
  await Promise.all(tablets.slice(1).map((tablet) => tablet.goto(`${server.url}r/${room.code}`)));
  await play(["Ada", "Bob", "Cy"]);

  await teacher.clock.setFixedTime(Date.now() + WEEK_MS);
  await teacher.reload();
  await expect(teacher.locator("#next-actions .primary")).toHaveText("Start a new lesson");
  await teacher.locator("#next-actions .primary").dblclick();
  await teacher.clock.setFixedTime(Date.now());
  await expect(teacher.locator("#lesson-name")).toHaveText("Lesson 2");
  await expect(teacher.getByRole("group", { name: "Plan of rounds" })).toBeVisible();
  await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: "Ada\nBob\nCy\nDee" });
  await expect(teacher.locator("#expected")).toHaveText("Not here yet: Ada, Bob, Cy, Dee");
  await button(teacher, "Print or replace cards").click();
  await teacher.getByLabel("Cards for").selectOption("Dee");
  Object.assign(cards, await printedCards(teacher));
  await teacher.getByLabel("Cards for").selectOption("Bob");
  await answer(teacher, "Replace this card");
  await answer(teacher, "Replace it");
  const lost = cards.Bob;
  await expect(teacher.locator(".card-preview")).not.toContainText(lost.code);
  const reprinted = await printedCards(teacher);
  expect(Object.keys(reprinted)).toEqual(["Bob"]);
  Object.assign(cards, reprinted);
  await answer(teacher, "Close");
  await typeCard(tablets[2], lost);
  await expect(tablets[2].getByText("That card does not fit")).toBeVisible();
  await play(["Cy", "Dee", "Bob"]);

  await server.kill();
  await server.start();
  await teacher.reload();
  await button(teacher, "New lesson").click();
  await answer(teacher, "Start a new lesson");
  await expect(teacher.locator("#lesson-name")).toHaveText("Lesson 3");
  await play(["Dee", "Cy", "Ada"]);
  expect(new Set(asked.filter((path) => /^\/(results|term)/.test(path)))).toEqual(new Set(["/results?lesson=present"]));

  // Of three who finish, the first has 3 points and the last 1. Each row: the term's points, lessons attended, and each lesson's points.
  const played = { Cy: [6, 3, 1, 3, 2], Dee: [5, 2, "absent", 2, 3], Ada: [4, 2, 3, "absent", 1], Bob: [3, 2, 2, 1, "absent"] };
  const { Term: sheet } = readWorkbook(await save(teacher, "Download the spreadsheet"));
  expect(sheet[0][0]).toContain("Owls");
  const [headings, ...rows] = sheet.slice(sheet.findIndex((row) => row[1] === "Name"));
  const columns = headings.flatMap((heading, i) => (/^(Points|Lessons attended|Lesson \d points)/.test(heading) ? [i] : []));
  expect(rows.filter((row) => row[1]).map((row) => [row[1], columns.map((i) => row[i])])).toEqual(Object.entries(played));

  await button(teacher, "The term").click();
  const table = teacher.getByRole("table", { name: "The term" });
  await expect(table.getByRole("rowheader")).toHaveText(Object.keys(played));
  await expect(table.getByRole("row", { name: /Dee/ }).getByRole("cell")).toHaveText(["2", "5", "2 of 3", /%$/, /→.*3×3 race/, "–", "2", "3"]);
  await expectAccessible(teacher);
  await table.getByRole("button", { name: /^Lesson 2/ }).click();
  await expect(teacher.getByRole("radio", { name: /^Round 1/ })).toBeChecked();
  await expect(teacher.getByRole("table", { name: "Results" }).getByRole("rowheader")).toHaveText(["Cy", "Dee", "Bob"]);
  await expect(teacher.getByRole("link", { name: "Replay" })).toHaveAttribute("href", /replay\/2$/);

  await (await hostOf(server, room))({ type: "start" });
  await expect(teacher.locator("#lesson-shown option:checked"), "a round brings the results back to today").toContainText("Lesson 3");
});

test("the host's link is kept as a file or on a page of its own, and replaced when it leaks", async ({ server, device }) => {
  const room = await createClass(server, sampleNames(12));
  const [teacher, thief] = await Promise.all([device(), device(PHONE)]);
  await Promise.all([openConsole(teacher, server, room), openConsole(thief, server, room)]);
  await expect(teacher.locator("#expiry")).toContainText(new Date(Date.now() + 180 * 86_400_000).toLocaleDateString("en-US", { dateStyle: "long" }));
  const otherTab = await openConsole(await teacher.context().newPage(), server, room);
  await teacher.bringToFront();
  await button(teacher, "Private host link").click();
  await answer(teacher, "It leaked: replace it");
  await answer(teacher, "Replace it");
  await expect(thief.getByRole("heading", { name: "The host link was replaced" })).toBeVisible();
  await thief.reload();
  await expect(thief.getByText("Open the private host link that you kept")).toBeVisible();
  await expect(otherTab.getByRole("heading", { name: "Keep your private host link" })).toBeVisible();
  await expect(teacher.getByRole("heading", { name: "Keep the new one" })).toBeVisible();
  const [link, token] = /http\S+#(\w+)/.exec(await save(teacher, "Save it as a file"));
  await expect(teacher.locator("#keep-link")).toBeHidden();

  await button(teacher, "Print or replace cards").click();
  await teacher.getByLabel("Pupils must use their cards").check();
  await expect.poll(async () => (await server.api(`/${room.code}`)).settings.names).toBe("cards");
  expect(Object.keys(await printedCards(teacher))).toEqual(sampleNames(12));
  await expectAccessible(teacher);
  const pages = async (format) => String(await teacher.pdf({ format, margin: { top: "1cm", bottom: "1cm" } })).match(/\/Type \/Page\b/g).length;
  expect(await teacher.content()).not.toContain(token);
  expect([await pages("A4"), await pages("Letter")]).toEqual([2, 2]);
  await teacher.getByLabel("Print my private host link too").check();
  await expect(teacher.locator(".host-page")).toContainText(link);
  expect(await teacher.locator(".card-sheet").innerHTML()).not.toContain(token);
  expect(await pages("A4")).toBe(3);
  await answer(teacher, "Close");
  await expect(teacher.locator("#paper")).toBeEmpty();

  await thief.goto(link);
  await expect(thief.locator("#console")).toBeVisible();
});

test("the teacher says who a racer really is, lists a newcomer, and erases a pupil", async ({ server, launch, device }) => {
  const room = await createClass(server, ["Ada", "Bob", "Cy"]);
  const teacher = await openConsole(await device(), server, room);
  const pupils = await launch(new Pupils(server, room.code, ["Ada", "Cyrus", "Dee"]));
  await button(teacher, "Start round 1").click();
  await pupils.play(1, { moves: 1 });
  await endRound(teacher);
  await expect(seat(teacher, "Cyrus")).toContainText("not on the list");
  for (const [racer, pupil] of [["Cyrus", "Cy"], ["Ada", "Bob"]]) {
    await choose(teacher, racer, "This is really");
    await teacher.getByLabel("The pupil at this device").selectOption(pupil);
    await answer(teacher, "Save");
  }
  await choose(teacher, "Dee", "Add to the list");
  await expect(teacher.getByText("not on the list")).toHaveCount(0);
  await expect(teacher.locator("#expected")).toHaveText("Not here yet: Ada");
  await expect(teacher.locator("#sheet")).toContainText("Did not come: Ada");

  await choose(teacher, "Cy", "Erase");
  await answer(teacher, "Erase for good");
  await teacher.getByRole("radio", { name: /^Round 1/ }).check();
  await expect.poll(async () => (await teacher.locator("#sheet").getByRole("rowheader").allTextContents()).sort()).toEqual(["Bob", "Dee"]);
  await expect(teacher.getByText("The list has 3 names")).toBeVisible();
});
