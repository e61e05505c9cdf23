// The console in each format, and hosting without racing.

import { answer, endRound, manage, openConsole, Pupils, sampleNames, seat } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost } from "../harness/play.js";
import { openSockets } from "../harness/sockets.js";

const QUICK = { width: 3, height: 3, depth: 4, countdownSeconds: 1 };
const SCHOOL_WORDS = /\b(class(es|rooms?)?|pupils?|lessons?|homework|cards?|terms?|teachers?)\b/i;

const title = (page) => page.locator("#next-title");
const members = (page, team) => page.getByRole("list", { name: team }).getByRole("button");
const standings = (page) => page.locator("#sheet").getByRole("table", { name: "Standings" });

async function pickFormat(page, name, options = {}) {
  await button(page, "Change format").click();
  await page.getByRole("radio", { name: new RegExp(`^${name}`) }).check();
  for (const [label, value] of Object.entries(options)) await page.getByLabel(label).selectOption(value);
}

async function setFormat(page, name, options) {
  await pickFormat(page, name, options);
  await answer(page, "Save");
  await expect(page.locator("#format-now")).toContainText(name);
}

/** Reads what is on show, and what is only spoken. */
async function expectNoSchoolWords(page) {
  const text = await page.evaluate(() => {
    const shown = [...document.querySelectorAll("body *")].filter((element) => element.checkVisibility());
    return [document.title, document.body.innerText, ...shown.flatMap((element) => ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)))].join("\n");
  });
  expect(text).not.toMatch(SCHOOL_WORDS);
}

/** Opens a dialog, checks its words, and leaves it. */
async function peek(page, opener, text) {
  await opener.click();
  await expect(page.getByRole("dialog")).toContainText(text);
  await expectNoSchoolWords(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("an organiser runs a knockout of 16 from the home page to its champion, and never reads of a class", async ({ server, device, launch }) => {
  const page = await device();
  await page.goto(server.url);
  await page.getByRole("button", { name: "Host a competition" }).click();
  await page.waitForURL(/host$/);
  const code = page.url().split("/").at(-2);
  await expect(title(page)).toHaveText("Put the wall on the projector");
  await expectNoSchoolWords(page);
  await button(page, "Choose a format").click();
  await page.getByRole("radio", { name: /^Knockout/ }).check();
  await expect(page.getByRole("dialog")).toContainText("The plan of rounds is dropped");
  await expectAccessible(page);
  await answer(page, "Save");
  await expect(button(page, "Choose a format")).toHaveCount(0);
  await expect(page.locator("#knockout")).toContainText("An exact tie, or two no-shows, goes to whoever is higher in the draw");
  await peek(page, button(page, "Change rounds"), "Only you see a seed");
  await peek(page, button(page, "Private host link"), "host");
  await peek(page, button(page, "Delete room"), code);

  const names = sampleNames(16);
  const racers = await launch(new Pupils(server, code, names.slice(1)));
  const ada = await device(PHONE);
  await join(ada, server, code, names[0]);
  await expect(title(page)).toHaveText("16 racers are here");
  await button(page, "Start the knockout").click();
  await expect(button(page, "Change format")).toBeDisabled();
  await racers.play(1);
  await expect(page.locator("#next-words")).toContainText(/15 of 16 solved.*Ada/);
  await endRound(page);
  await expect(title(page)).toHaveText("4 duels are next");
  await expect(page.locator("#bracket .lost").filter({ hasText: "Ada" })).toBeVisible();

  await page.setViewportSize(PHONE.viewport);
  // Ada is out, so no later stage waits for her.
  for (const [round, stage] of [[2, "quarter-finals"], [3, "semi-finals"], [4, "final"]]) {
    await expectNoSchoolWords(page);
    await button(page, `Start the ${stage}`).click();
    await racers.play(round);
  }
  await expect(page.locator("#next-step")).toHaveText("The match is over");
  await page.locator("#bracket").scrollIntoViewIfNeeded();
  await expect(page.getByRole("list", { name: "Final", exact: true })).toBeInViewport();
  const room = await server.api(`/${code}`);
  const champion = room.racers.find(({ id }) => id === room.champion).name;
  expect(room.racers.map(({ name }) => name).sort()).toEqual(names.sort());
  await expect(title(page)).toHaveText(`${champion} is the champion`);
  await expect(standings(page).locator("tbody tr").first()).toContainText(new RegExp(`${champion}.*Champion`));
  await expectNoSchoolWords(page);
  await expectAccessible(page);
  for (const [choice, text] of [["Remove", "The title passes"], ["Erase", "The title passes"]]) {
    await seat(page, champion).click();
    await expectNoSchoolWords(page);
    await peek(page, page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${choice}`) }), text);
  }
  for (const [round, text] of [[4, "Its duels are raced again"], [2, "the bracket is worked out again"]]) {
    await page.getByRole("radio", { name: `Round ${round}` }).check();
    await peek(page, button(page, "Void round"), text);
  }
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  expect(await page.locator("#printout").textContent()).not.toMatch(SCHOOL_WORDS);
  await expect(page.locator("#printout .bracket")).toContainText(champion);
  await page.goto(server.url);
  await page.locator("#hosted-list").getByRole("link", { name: "Competition" }).click();
  await expect(title(page)).toHaveText(`${champion} is the champion`);
});

test("a knockout needs two, outlasts a plan, and names the duellist who is not there", async ({ server, device, launch }) => {
  const room = await server.createRoom({ ...QUICK, knockout: true, plan: [{}] });
  const page = await openConsole(await device(), server, room);
  const zed = await openSockets(server, room.code, [{ role: "racer", name: "Zed" }]);
  await expect(page.locator("#next-warning")).toHaveText("A knockout needs from 2 to 64 racers.");
  await expect(button(page, "Start the knockout")).toBeDisabled();
  zed.close();
  await manage(page, "Zed", "Remove");
  const racers = await launch(new Pupils(server, room.code, sampleNames(4)));
  await button(page, "Start the knockout").click();
  await racers.play(1);
  await expect(title(page)).toContainText(" meets ");
  const [first, second] = (await title(page).textContent()).split(" meets ");
  await racers.dispose();
  await expect(page.locator("#next-warning")).toContainText(`${first} and ${second} have duels, but are not connected`);
  await expect(button(page, "Start the final")).toBeVisible();
  await pickFormat(page, "Teams");
  await expect(page.getByRole("dialog")).toContainText("The match starts again");
  await answer(page, "Cancel");
  await seat(page, first).click();
  await page.getByRole("button", { name: /^Remove/ }).click();
  await expect(page.getByRole("dialog")).toContainText("They are out of the knockout");
  await answer(page, "Remove");
  await expect(title(page)).toHaveText(`${second} is the champion`);
});

test("a duellist's dead device shortens the clock, and nobody who races for fun is blamed", async ({ server, device, launch }) => {
  const room = await server.createRoom({ ...QUICK, knockout: true, firstTo: 2 });
  const [page, late] = await Promise.all([device(), device(PHONE)]);
  await openConsole(page, server, room);
  const [ada, bob] = [await launch(new Pupils(server, room.code, ["Ada"])), await launch(new Pupils(server, room.code, ["Bob"]))];
  await button(page, "Start the knockout").click();
  await Promise.all([ada.play(1), bob.play(1)]);
  await join(late, server, room.code, "Cy");
  await button(page, "Go on with the final").click();
  await ada.play(2);
  await bob.dispose();
  await expect(page.locator("#next-words")).toContainText("1 of 2 solved. Bob is offline, so the clock is shorter.");
  await expect(late.locator("#race-alert")).toContainText("Bob is offline");
});

test("a class's rushes are played in teams, which the teacher moves, shuffles and balances", async ({ server, device, launch }) => {
  const room = await server.createRoom({ kind: "classroom", countdownSeconds: 1, plan: [{ width: 3, height: 3, rush: true }] });
  const page = await openConsole(await device(), server, room);
  const pupils = await launch(new Pupils(server, room.code, sampleNames(12)));
  await setFormat(page, "Teams", { "Number of teams": "3" });
  await expect(members(page, "Otters")).toHaveCount(4);
  const name = await members(page, "Foxes").first().textContent();
  await members(page, "Foxes").first().press("Enter");
  await button(page.getByRole("dialog"), "Otters").press("Enter");
  await expect(members(page, "Otters").filter({ hasText: name })).toBeFocused();
  await expect(members(page, "Foxes")).toHaveCount(3);
  await button(page, "Shuffle").click();
  await expect(members(page, "Foxes")).toHaveCount(4);

  await button(page, "Start round 1").click();
  await pupils.play(1, { boards: 2 });
  await expect(page.locator("#team-scores b")).toHaveText(["2", "2", "2"]);
  await endRound(page);
  await expect(title(page)).toHaveText("3 teams share the win!");
  await expect(standings(page).locator(".team-emblem")).toHaveCount(12);
  await expect(standings(page).locator("caption")).toHaveText("These are each racer's own points.");
  await expectAccessible(page);
  await button(page, "New lesson").click();
  await expect(page.getByRole("dialog")).toContainText("Team scores, wins and the bracket are not kept");
  await answer(page, "Cancel");
  await button(page, "Balance").click();
  await expect(page.getByRole("dialog")).toContainText("scores start from 0");
  await answer(page, "Balance");
  await expect(title(page)).toHaveText("A new match is ready");
  await expect(button(page, "Start round 2")).toBeEnabled();
});

test("between rounds the headline is the team that leads", async ({ server, device, launch }) => {
  const room = await server.createRoom({ ...QUICK, teams: 2 });
  const page = await openConsole(await device(), server, room);
  const ada = await launch(new Pupils(server, room.code, ["Ada"]));
  await button(page, "Start round 1").click();
  await ada.play(1);
  await expect(title(page)).toHaveText("The Foxes lead!");
});

test("all together turns races into rushes, and suggests a goal", async ({ server, device, launch }) => {
  const room = await server.createRoom({ ...QUICK, kind: "classroom", winBy: "moves", plan: [{ width: 2, height: 2 }, { seed: "kept" }] });
  const page = await openConsole(await device(), server, room);
  const pupils = await launch(new Pupils(server, room.code, sampleNames(4)));
  await expect(title(page)).toHaveText("4 pupils are here");
  await pickFormat(page, "All together");
  await expect(page.getByLabel("Boards to solve")).toHaveValue("12");
  await expect(page.getByRole("dialog")).toContainText("Every round becomes a rush.");
  await answer(page, "Save");
  await expect(page.locator("#plan-summary")).toContainText(/2 rounds: 3×3\srush.*1 seed chosen/);
  await button(page, "Start round 1").click();
  await pupils.play(1, { boards: 2 });
  await expect(page.locator("#together-title")).toHaveText("8 of 12 boards");
  await endRound(page);
  await expect(title(page)).toHaveText("Not this time: 8 of 12 boards");
  await button(page, "Make it 9").click();
  await button(page, "Start round 2").click();
  await pupils.play(2, { boards: 3 });
  await expect(page.locator("#together-title")).toHaveText("12 of 9 boards");
  await endRound(page);
  await expect(title(page)).toHaveText("Goal reached: 12 of 9 boards");
  await expect(page.locator("#next-words")).toContainText("reached in 1 of 2 rushes");
});

test("first to N and an average of five end with a champion, whatever was planned", async ({ server, device, launch }) => {
  const room = await server.createRoom({ ...QUICK, kind: "classroom", plan: [{ rush: true }] });
  const page = await openConsole(await device(), server, room);
  const pupils = await launch(new Pupils(server, room.code, ["Ada"]));
  await setFormat(page, "Average of five");
  await button(page, "Change rounds").click();
  await expect(page.getByRole("option", { name: "Rush" })).toBeDisabled();
  await answer(page, "Save");
  const play = async (round) => {
    await button(page, `Start round ${round}`).click();
    await pupils.play(round, { gapMs: 20 * round });
  };
  for (const round of [1, 2, 3, 4, 5]) await play(round);
  await expect(title(page)).toHaveText("Ada is the champion");
  const average = /average is (\d+\.\d+)/.exec(await page.locator("#next-words").textContent())[1];
  await expect(standings(page)).toContainText(average);

  await setFormat(page, "First to", { "Rounds to win": "2" });
  await play(6);
  await expect(page.locator("#next-words")).toContainText("Ada leads, with 1 of 2.");
  await play(7);
  await expect(title(page)).toHaveText("Ada is the champion");
  await expect(standings(page)).toContainText("Wins");
  await button(page, "New match").click();
  await pupils.play(8);
  await expect(page.locator("#next-words")).toContainText("Ada leads, with 1 of 2.");
});

test("the server takes each format, whatever else is set", async ({ server, device }) => {
  const page = await device();
  for (const settings of [{ width: 2, height: 2, headStarts: true, standingsBy: "time", style: "swaps" }, { winBy: "moves", openSeconds: 600, depth: 8 }]) {
    await openConsole(page, server, await server.createRoom(settings));
    for (const name of ["All together", "Average of five", "Teams", "Knockout", "First to", "All together", "Points"]) await setFormat(page, name);
    await openConsole(page, server, await server.createRoom(settings));
    for (const name of ["Average of five", "Knockout"]) await setFormat(page, name);
  }
});

test("the host of a friends' room gives up the seat for the console", async ({ server, device }) => {
  const room = await server.createRoom(QUICK);
  const [host, friend] = [await device(PHONE), await device()];
  await joinAsHost(host, server, room, "Ada");
  await join(friend, server, room.code, "Bob");
  await expect(button(friend, "Host without racing")).toBeHidden();
  await button(host, "Host without racing").click();
  await answer(host, "Open your console");
  await expect(title(host)).toHaveText("1 racer is here");
  await expect(host.locator(".seat .name")).toHaveText(["Bob"]);
  await expectNoSchoolWords(host);
});
