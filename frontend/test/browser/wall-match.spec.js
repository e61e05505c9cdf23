import { answer, openWall, Pupils, sampleNames } from "../harness/classroom.js";
import { expect, expectAccessible, PROJECTOR, test as base } from "../harness/fixtures.js";
import { button, join, press, racing, solution } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";
import { expectToFit } from "../harness/wall.js";

const test = base.extend({
  /** `await arena(settings, groups)` makes a room, seats each group of names in turn, and opens its wall. */
  arena: ({ server, launch, device }, use) =>
    use(async (settings, groups) => {
      const room = await server.createRoom({ width: 3, height: 3, seed: "friday", countdownSeconds: 1, ...settings });
      const [wall, send] = await Promise.all([device(PROJECTOR), hostOf(server, room)]);
      const racers = [];
      for (const names of groups) racers.push(await launch(new Pupils(server, room.code, [names].flat())));
      await openWall(wall, server, room.code);
      return { wall, send, racers, code: room.code, now: () => server.api(`/${room.code}`) };
    }),
});

const heading = (wall, name) => expect(wall.getByRole("heading", { name, exact: true })).toBeVisible();
const featured = (wall) => wall.locator("#featured .name");

/** In the order in which a screen reader reads them. */
const rows = (list, part) => list.locator(`li ${part}`).allTextContents();

/** In the page: the texts that have nothing solid behind them. */
function unbacked() {
  const isSolid = (element) => element && (getComputedStyle(element).backgroundColor.startsWith("rgb(") || isSolid(element.parentElement));
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen") && getComputedStyle(element).clipPath === "none";
  return [...document.body.querySelectorAll("*")].filter((element) => hasText(element) && isSeen(element) && !isSolid(element)).map((element) => element.textContent);
}

test("a knockout of 11: the draw, the duels, a spectator's pick, the bracket and the champion; and a draw of 64", async ({ arena, server, launch }) => {
  const names = sampleNames(11);
  const { wall, send, racers, code, now } = await arena({ knockout: true, countdownSeconds: 30 }, names);
  await send({ type: "start" });
  await heading(wall, "The draw");
  await expect(wall.locator("#draw .first .name")).toHaveCount(11);
  await expect(wall.getByText("goes through")).toHaveCount(5);
  await expectToFit(wall);
  await send({ type: "end" });
  await send({ type: "settings", settings: { countdownSeconds: 1 } });

  for (const [i, stage] of ["Last 11", "Quarter-finals", "Semi-finals", "Final"].entries()) {
    const round = i + 1;
    await send({ type: "start" });
    await Promise.all(racers.map((racer, id) => racer.play(round, { moves: 2 + id })));
    const { duels } = await now();
    const named = duels.map((duel) => duel.map((id) => names[id - 1]));
    await expect(wall.locator("#match-name")).toHaveText(stage);
    await expect(wall.locator("#duels .name")).toHaveText(duels.length > 1 ? named.flat() : []);
    await expect(wall.locator("#race-note")).toHaveText(`${11 - 2 * duels.length} more race along for fun.`);
    if (round === 1) {
      await wall.locator("#duels button").last().press("Enter");
      await heading(wall, "Your pick");
      await expect(featured(wall)).toHaveText(named[2]);
      await racers[duels[2][1] - 1].play(round);
      await expect(wall.locator("#featured")).toContainText(`${named[2][1]} got there first`);
      await expectAccessible(wall);
      await button(wall, "Back to automatic").click();
      await expect(featured(wall).first(), "a decided duel gives way").not.toHaveText(named[2][0], { timeout: 15_000 });
    }
    await expectToFit(wall);
    await Promise.all(duels.map(([, second]) => racers[second - 1].play(round)));
    await expect.poll(async () => (await now()).racers.filter(({ state }) => state === "solved").length).toBe(duels.length);
    await wall.setViewportSize(PROJECTOR.viewport);
    await send({ type: "end" });
    await expect(wall.locator("#results-bracket")).toBeVisible();
    for (const [, winner] of named) await expect(wall.locator("#results-bracket .won").filter({ hasText: winner }).first()).toBeAttached();
    await expectToFit(wall);
  }
  await heading(wall, `${names[(await now()).champion - 1]} is the champion!`);
  await expect(wall.locator("body")).not.toContainText(/class|pupil/i);
  await expectAccessible(wall);

  await launch(new Pupils(server, code, sampleNames(64).slice(11)));
  await wall.setViewportSize(PROJECTOR.viewport);
  await send({ type: "settings", settings: { countdownSeconds: 30 } });
  await send({ type: "start" });
  await expect(wall.locator("#draw .name")).toHaveCount(64);
  await expect.poll(() => wall.locator("#draw .bracket").evaluate((bracket) => parseFloat(getComputedStyle(bracket).fontSize))).toBeGreaterThan(24);
  await expect(wall.locator("#draw .name").last()).toBeInViewport({ ratio: 1 });
});

test("a team rush of 28: who is on which team, the teams pulling ahead, and the winners", async ({ arena }) => {
  const names = sampleNames(28);
  const { wall, send, racers: [ada, bruno, others], now } = await arena({ kind: "classroom", teams: 4, plan: [{ rush: true }, {}] }, [names[0], names[1], names.slice(2)]);
  await send({ type: "setTeam", racer: (await now()).racers.find(({ team }) => team === 3).id, team: 4 });
  await expect(wall.getByRole("list", { name: "Dragons" }).getByRole("listitem")).toHaveCount(8);
  await expect(wall.getByRole("list", { name: "Foxes" })).toContainText("Ada");
  await expectToFit(wall);

  await send({ type: "start" });
  await Promise.all([ada.play(1, { boards: 3 }), others.play(1, { boards: 1 })]);
  const live = wall.locator("#team-race ol");
  await expect.poll(async () => (await rows(live, ".team-name"))[0]).toBe("Foxes");
  await bruno.play(1, { boards: 15 });
  await expect.poll(() => rows(live, "b")).toEqual(["3", "1.29", "1", "1"]);
  await expect(wall.getByRole("button", { name: "Owls Bruno" })).toBeVisible();
  await expectToFit(wall);
  await expectAccessible(wall);
  await send({ type: "end" });
  await heading(wall, "The Owls lead!");
  await heading(wall, "Leaders and solvers");
  await expectToFit(wall);

  await send({ type: "start" });
  await Promise.all([bruno.play(2), others.play(2, { moves: 6 })]);
  await expect(wall.getByText("1 of 28 solved")).toBeVisible();
  await expectToFit(wall);
  await send({ type: "end" });
  await heading(wall, "The Owls win!");
  await expect(wall.locator("#results-note")).toContainText("Bruno");
  expect(await rows(wall.locator("#results-teams ol"), "b")).toEqual((await now()).teams.map(({ score }) => String(score)));
  await expectToFit(wall);
  await send({ type: "shuffleTeams" });
  await expect(wall.locator("#team-lists .name:visible")).toHaveCount(28);
});

test("everyone against one goal, counted exactly in a room that is too big to follow", async ({ arena }) => {
  const { wall, send, racers: [ada, others] } = await arena({ rush: true, goal: 72, hideBoards: true }, ["Quick", sampleNames(69)]);
  await wall.setViewportSize({ width: 390, height: 720 });
  await wall.reload();
  await send({ type: "start" });
  await others.play(1);
  await expect(wall.locator("#together")).toContainText("Goal: 72 · 3 to go");
  await expectToFit(wall);
  await ada.play(1, { boards: 4 });
  await expect(wall.locator("#together.reached")).toContainText("73 boards solved together");
  await expectToFit(wall);
  await send({ type: "end" });
  await heading(wall, "You reached the goal together!");
  await expect(wall.locator("#results-goal")).toHaveText("73 boards");
  await expect(wall.locator("#page-number")).toContainText("/ 14");
  await expectToFit(wall);
});

test("first to 2: two big boards, who is ahead, match point and the champion", async ({ arena }) => {
  const { wall, send, racers: [ada, bob] } = await arena({ firstTo: 2 }, ["Ada", "Bob"]);
  await send({ type: "start" });
  await Promise.all([ada.play(1, { moves: 5 }), bob.play(1, { moves: 1 })]);
  await expect(wall.locator("#featured .side-moves")).toHaveText(["5 moves", "1 move"]);
  await ada.play(1);
  await expect(wall.getByText("Ada got there first")).toBeVisible();
  const running = wall.locator(".side-figure").last();
  await expect(running).not.toHaveText(await running.textContent());
  await bob.play(1);
  await expect(wall.locator(".winners")).toContainText(/Match point for Ada!.*Ada 1 – 0 Bob/s);
  await expectToFit(wall);

  await send({ type: "start" });
  await bob.play(2, { moves: 4 });
  await expect(wall.locator(".side-stamp")).toHaveText(["Match point", ""]);
  await expect(wall.locator("#featured").getByRole("img", { name: "1 win" })).toBeVisible();
  await expectToFit(wall);
  await send({ type: "settings", settings: { hideBoards: true } });
  await expect(wall.locator("#featured .face-down")).toHaveCount(2);
  await ada.play(2);
  await expect(wall.getByText("Ada got there first")).toBeVisible();
  await send({ type: "end" });
  await heading(wall, "Ada is the champion!");
  await expect(wall.locator(".podium .soft")).toHaveText(["2 wins", "0 wins"]);
  await expectToFit(wall);
});

test("an average of five shows each time, with the best and the worst struck", async ({ arena }) => {
  const { wall, send, racers: [ada, bob, late], now } = await arena({ standingsBy: "ao5" }, ["Ada", "Bob", "Cy"]);
  for (let round = 1; round <= 5; round++) {
    await send({ type: "start" });
    await Promise.all([ada.play(round), bob.play(round, { gapMs: 5 }), round > 2 && late.play(round)]);
    if (round <= 2) {
      await expect(wall.getByText("2 of 3 solved")).toBeVisible();
      await send({ type: "end" });
    }
    await expect(wall.locator("#standings .times").first().locator("*")).toHaveCount(round);
    await expect(wall.locator("#standings-rule")).toContainText(round < 5 ? "the most solves come first" : "The lowest average");
  }
  const { racers, champion } = await now();
  const { name, times, averageMs } = racers.find(({ id }) => id === champion);
  const shown = (ms) => (Math.floor(ms / 10) / 100).toFixed(2);
  await heading(wall, `${name} is the champion!`);
  const row = wall.locator("#standings li").filter({ hasText: name });
  await expect(row.locator("b")).toHaveText(shown(averageMs));
  expect((await row.locator("s").allTextContents()).sort()).toEqual([shown(Math.min(...times)), shown(Math.max(...times))].sort());
  await expect(wall.locator("#standings li").filter({ hasText: "Cy" })).toContainText("no average");
  await expectToFit(wall);
});

test("a crowd has a close-up of its leaders, and then every result, in pages that turn", async ({ arena }) => {
  const names = sampleNames(23);
  const { wall, send, racers: [others, last] } = await arena({}, [names.slice(0, 22), names[22]]);
  await send({ type: "start" });
  await last.play(1, { moves: 12 });
  await expect(featured(wall).filter({ hasText: names[22] })).toBeVisible({ timeout: 15_000 });
  await expectToFit(wall);
  await Promise.all([others.play(1), last.play(1)]);
  await expectToFit(wall);
  await wall.setViewportSize(PROJECTOR.viewport);

  await button(wall, "Stop turning the pages").click();
  const seen = [];
  for (let turn = 0; turn < 3; turn++) {
    const page = await wall.locator("#page-number").textContent();
    await wall.keyboard.press("ArrowRight");
    await expect(wall.locator("#page-number")).not.toHaveText(page);
    seen.push(...(await wall.locator("#standings li").filter({ hasText: /This round: \d+\w\w · \d/ }).locator(".name").allTextContents()));
  }
  expect(seen.sort()).toEqual(names.sort());
  const page = await wall.locator("#page-number").textContent();
  await button(wall, "Stop turning the pages").click();
  await expect(wall.locator("#page-number")).not.toHaveText(page, { timeout: 20_000 });
  await expectAccessible(wall);
});

test("the standings show each result whole, with its head start", async ({ arena }) => {
  const names = sampleNames(12);
  const { wall, send, racers: [quick, slow] } = await arena({ teams: 2, headStarts: true, plan: [{}, {}, {}] }, [names.slice(0, 2), names.slice(2)]);
  await send({ type: "start" });
  await Promise.all([quick.play(1), slow.play(1, { moves: 2 })]);
  await expect(wall.getByText("2 of 12 solved")).toBeVisible();
  await send({ type: "end" });
  await expect(wall.locator("#standings")).toContainText("This round");
  await expectToFit(wall);
  await send({ type: "start" });
  await slow.play(2);
  await expect(wall.getByText("10 of 12 solved")).toBeVisible();
  await send({ type: "end" });
  await expect(wall.locator("#standings")).toContainText(/This round: 1st · [\d.]+% head start/);
  await expectToFit(wall);
});

test("a link for a stream has no code, no background, and the chosen racers", async ({ arena }) => {
  const { wall, send, racers: [all], code } = await arena({}, [sampleNames(8)]);
  await button(wall, "Link for a stream").click();
  for (const label of ["Hide the room code", "See-through background", "Bruno", "Elif"]) await wall.getByLabel(label).check();
  await expectAccessible(wall);
  await wall.getByRole("link", { name: "Use it here" }).click();
  await expect(wall).toHaveURL(/watch\?code=hidden&background=transparent&racers=\d,\d$/);
  const expectFitForStream = async () => {
    await expect(wall.locator("body")).not.toContainText(code);
    await expect(wall).toHaveTitle("Wall · sliderace");
    await expect(wall.locator(".invite-qr")).toHaveCount(0);
    await expect(wall.locator("body")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
    expect(await wall.evaluate(unbacked)).toEqual([]);
    await expectToFit(wall);
    await wall.setViewportSize(PROJECTOR.viewport);
  };
  await heading(wall, "8 racers here");
  await expectFitForStream();
  await expect(wall.locator("#sound-sign")).toHaveCSS("opacity", "0");
  await send({ type: "start" });
  await all.play(1, { moves: 3 });
  await expect.poll(async () => (await featured(wall).allTextContents()).sort()).toEqual(["Bruno", "Elif"]);
  await expectFitForStream();

  await wall.goto(wall.url().replace(/\?.*/, "?code=hiden&background=transparent&racers=99,Ada"));
  await expect(wall.getByText("does not understand: racers.")).toBeVisible();
  await expect(wall.getByText("The chosen racers are not in this round")).toBeVisible();
  await expect(wall.locator(".slot")).toHaveCount(8);
  await expectFitForStream();
  await all.play(1);
  await expect(wall.locator(".podium")).toBeVisible();
  await expectFitForStream();
});

test("a classroom's knockout puts no child beside a zero or a last place", async ({ arena }) => {
  const { wall, send, racers: [ada] } = await arena({ kind: "classroom", knockout: true, rush: true }, ["Ada", "Bob"]);
  await send({ type: "start" });
  await ada.play(1);
  await expect.poll(async () => (await wall.locator("#featured .side-figure").allTextContents()).sort()).toEqual(["", "1 board"]);
  await send({ type: "end" });
  await heading(wall, "Ada is the champion!");
  await expect(wall.locator("#standings .name")).toHaveText(["Ada"]);
});

test("in a class's duel, even a wrong move is ahead of none, and nobody is said to have none or to give up", async ({ arena, server, device }) => {
  const { wall, send, code } = await arena({ kind: "classroom", knockout: true, depth: 1 }, ["Bob"]);
  const ada = await device();
  await join(ada, server, code, "Ada");
  await send({ type: "start" });
  await racing(ada);
  await press(ada, { U: "D", L: "R" }[await solution(ada)]);
  await expect(wall.locator("#featured")).toContainText("Ada is ahead");
  await expect.poll(async () => (await wall.locator(".side-moves").allTextContents()).sort()).toEqual(["", "1 move"]);
  await button(ada, "Give up").click();
  await answer(ada, "Give up");
  await expect(wall.locator(".side").filter({ hasText: "Ada" }).locator(".side-figure")).toBeEmpty();
  await expect(wall.locator(".side-stamp")).toHaveText(["", ""]);
});
