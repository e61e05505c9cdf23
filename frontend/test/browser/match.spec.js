// The racer's page in a match.

import { answer, sampleNames } from "../harness/classroom.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, readBoard, solution, solutionOf, solve } from "../harness/play.js";
import { hostOf, openSockets } from "../harness/sockets.js";

const strip = (page) => page.getByRole("region", { name: "The match" });
const verdict = (page) => page.locator("#verdict");
const standings = (page) => page.getByRole("table", { name: "Standings" });

async function giveUp(page) {
  await racing(page);
  await button(page, "Give up").click();
  await answer(page, "Give up");
}

async function pickFormat(host, card, option, value) {
  await button(host, "Format").click();
  await host.getByRole("radio", { name: card }).check();
  if (option) await host.getByRole("combobox", { name: option }).selectOption(value);
  await answer(host, "Save");
}

test("first to 2 has a match point and a champion, and one click begins a new match", async ({ server, device }) => {
  const [ada, bob, room] = await Promise.all([device(), device(PHONE), server.createRoom({ depth: 4 })]);
  await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, server, room.code, "Bob")]);
  await pickFormat(ada, /^First to/, "Rounds to win", "2");
  await expect(strip(bob)).toContainText("Whoever first wins 2 rounds");
  const play = async (start) => {
    await button(ada, start).click();
    await solve(bob);
    await giveUp(ada);
  };
  await play("Start the race");
  await expect(verdict(bob)).toContainText("You win the round!");
  await expect(strip(ada)).toContainText("Match point for Bob!");
  await play("Next round");
  await expect(strip(bob)).toContainText("You are the champion!");
  await expect(strip(ada)).toContainText("Bob is the champion!");
  await expect(standings(ada).locator("tbody td:last-child")).toHaveText(["2", "0"]);
  await expectAccessible(bob);

  await button(ada, "New match").click();
  await racing(bob);
  await expect(strip(bob).getByRole("img", { name: "0 wins" })).toHaveCount(2);
});

test("a few friends all see each other's wins from the start", async ({ server, device }) => {
  const [ada, room] = await Promise.all([device(PHONE), server.createRoom({ firstTo: 2 })]);
  await openSockets(server, room.code, ["Bob", "Cy"].map((name) => ({ role: "racer", name })));
  await join(ada, server, room.code, "Ada");
  await expect(strip(ada).getByRole("img", { name: "0 wins" })).toHaveCount(3);
});

test("an average of five strikes the best and the worst, and the settings offer nothing that clashes", async ({ server, device }) => {
  const [ada, room] = await Promise.all([device(), server.createRoom({ depth: 4 })]);
  await joinAsHost(ada, server, room, "Ada");
  await pickFormat(ada, /^Average of five/);
  await expect(strip(ada)).toContainText("five rounds");
  await button(ada, "Settings").click();
  await expect(ada.getByRole("radio", { name: /^Rush/ })).toBeDisabled();
  await expect(ada.getByLabel("Head starts")).toBeHidden();
  await answer(ada, "Save");
  for (const round of [1, 2, 3, 4, 5]) {
    await button(ada, round === 1 ? "Start the race" : "Next round").click();
    await expect(strip(ada)).toContainText(`Board ${round} of 5`);
    await (round === 2 ? giveUp(ada) : solve(ada));
  }
  await expect(strip(ada).locator("s")).toHaveCount(2);
  await expect(strip(ada).getByRole("img", { name: "no time, dropped" })).toBeVisible();
  const average = await standings(ada).locator("tbody td:last-child").textContent();
  await expect(strip(ada)).toContainText(`Your average is ${average}.`);

  await button(ada, "Host without racing").click();
  await answer(ada, "Open your console");
  await expect(ada.locator("#console")).toBeVisible();
  expect((await server.api(`/${room.code}`)).racers.filter(({ connected }) => connected)).toEqual([]);
});

test("a knockout tells each racer of their own duel, a bye, being out and having come late", async ({ server, device }) => {
  const room = await server.createRoom({ depth: 6, finishSeconds: 0 });
  const [ada, bob, cy, late] = await Promise.all([device(PHONE), device(), device(PHONE), device()]);
  const [host] = await Promise.all([hostOf(server, room), join(ada, server, room.code, "Ada"), join(bob, server, room.code, "Bob"), join(cy, server, room.code, "Cy")]);
  // A first round makes Ada the best seed, who has the bye.
  await host({ type: "start", round: 1 });
  await solve(ada);
  await expect(verdict(ada)).toContainText("You Win!");
  await host({ type: "end" });
  await host({ type: "settings", settings: { knockout: true, countdownSeconds: 30 } });
  await host({ type: "start", round: 2 });
  await expect(cy.locator("#countdown")).toContainText("Semi-finals: you against Bob");
  await host({ type: "end" });
  await expect(strip(cy)).toContainText("meet in pairs");
  await host({ type: "settings", settings: { countdownSeconds: 1 } });
  await host({ type: "start", round: 2 });
  await expect(strip(ada)).toContainText("You skip this stage! Next: Final");
  await expect(strip(ada)).toContainText("the round will not wait for you");
  await racing(cy);
  await expect(cy.locator("#rivals .name")).toHaveText(["Bob"]);
  await solve(ada);
  await expect(verdict(ada)).toContainText("just for fun");
  await solve(bob);
  await expect(verdict(bob)).toContainText("Cy is still racing.");
  await expect(verdict(bob)).not.toContainText("beat");
  await solve(cy);
  await expect(verdict(bob)).toContainText("You beat Cy!");
  await expect(verdict(cy)).toContainText("Bob beat you");
  await expect(strip(cy)).toContainText("Bob knocked you out");
  await expect(strip(ada)).toContainText("Final: you meet Bob next");
  await join(late, server, room.code, "Dev");
  await expect(strip(late)).toContainText("You are not in this knockout");
  await expect(late.getByRole("list", { name: "Final", exact: true }).locator(".name")).toHaveText(["Ada", "Bob"]);
  await expect(late.locator("#who-is-ready")).toHaveText("0 of 2 ready");
  await expect(cy.locator("#ready")).toBeHidden();

  await host({ type: "start", round: 3 });
  await racing(ada);
  await press(ada, (await solution(ada))[0]);
  await expect(bob.locator("#rivals")).toContainText("1 move");
  await host({ type: "end" });
  await expect(verdict(bob)).toContainText("You did not move a tile.");
  await ada.reload();
  await expect(verdict(ada)).toContainText("You beat Bob!");
  await expect(verdict(ada)).toContainText("Bob did not play.");
  await expect(strip(ada)).toContainText("You are the champion!");
  await expect(cy.locator("#ready")).toBeVisible();
  await expectAccessible(ada);

  await host({ type: "void", round: 3 });
  await expect(strip(ada)).toContainText("Final: you meet Bob next");
  await expect(verdict(ada)).not.toContainText("beat");

  await host({ type: "settings", settings: { firstTo: 2 } });
  await host({ type: "start", round: 4 });
  await solve(bob);
  await giveUp(ada);
  await expect(verdict(ada)).toContainText("Bob wins the round");
  await expect(strip(ada)).toContainText("You 0, Bob 1. It takes 2 wins.");
  await expect(cy.locator("#results-note")).toHaveText("The duels were over, so the round ended.");
});

test("a rival who has been removed is not spoken of as if it had a name", async ({ server, device }) => {
  const room = await server.createRoom({ depth: 4, knockout: true });
  const [ada, host] = await Promise.all([device(PHONE), hostOf(server, room)]);
  await join(ada, server, room.code, "Ada");
  const others = sampleNames(8).slice(1);
  const send = await openSockets(server, room.code, others.map((name) => ({ role: "racer", name })));
  await host({ type: "start", round: 1 });
  await racing(ada);
  const [{ duels, racers }, moves] = await Promise.all([server.api(`/${room.code}`), solution(ada)]);
  for (const i of others.keys()) await send({ type: "move", round: 1, n: 0, moves }, i);
  await giveUp(ada);
  await expect(strip(ada)).toContainText("knocked you out");
  const { id } = racers.find(({ name }) => name === "Ada");
  await host({ type: "remove", racer: duels.find((pair) => pair.includes(id)).find((other) => other !== id) });
  await expect(strip(ada)).toContainText("You are out of the knockout");
  await expect(verdict(ada)).not.toContainText("Has left");
  await ada.setViewportSize({ width: 360, height: 740 });
  const notes = ada.locator(".bracket-note");
  await expect(notes.first()).toBeVisible();
  expect(await notes.evaluateAll((all) => all.filter((note) => note.scrollWidth > note.clientWidth).map((note) => note.textContent)), "cut short").toEqual([]);
  expect(await ada.locator(".bracket").evaluate((bracket) => bracket.scrollHeight - bracket.clientHeight)).toBe(0);
});

test("a pupil sees their team throughout, is told of a move, and sees the class's goal", async ({ server, device }) => {
  const room = await server.createRoom({ kind: "classroom", teams: 4, rush: true, limitSeconds: 120, plan: [{}], hints: true });
  const ada = await device(PHONE);
  await join(ada, server, room.code, "Ada");
  const names = ["Bob", "Chloé", "Dev", "Elif", "Finn", "Grace", "Hugo"];
  const [host, send] = await Promise.all([hostOf(server, room), openSockets(server, room.code, names.map((name) => ({ role: "racer", name })))]);
  await expect(strip(ada)).toContainText("Your team: Foxes");
  await host({ type: "setTeam", racer: 1, team: 2 });
  await expect(ada.locator("#toasts")).toContainText("Your new team: Owls");
  await expect(ada.locator("#team-lists")).toHaveText(/^Owls Ada, \S+, \S+$/);

  await host({ type: "start", round: 1 });
  await racing(ada);
  await expect(strip(ada)).toContainText("Your team: Owls");
  await solve(ada);
  await expect(strip(ada).locator(".mine")).toHaveText("0.33");
  await expect(strip(ada)).toBeInViewport();
  await host({ type: "end" });
  await expect(strip(ada)).toContainText("Your team wins!");
  await expect(ada.locator("#team-bars .mine")).toContainText("0.33");
  await expectAccessible(ada);

  await host({ type: "settings", settings: { teams: 0, goal: 2, plan: [] } });
  await expect(strip(ada)).toHaveText("Solve 2 boards together");
  await host({ type: "start", round: 2 });
  await racing(ada);
  await send({ type: "move", round: 2, n: 0, moves: await solutionOf(await readBoard(ada)) });
  await expect(strip(ada)).toHaveText("Together: 1 of 2 boards");
  await solve(ada);
  await expect(strip(ada)).toContainText("Goal reached!");
  await host({ type: "end" });
  await expect(ada.locator("#results")).toBeVisible();
  await expect(strip(ada)).toHaveText("Goal reached! 2 of 2 boards");
});

test("a host among friends makes teams, moves a racer, deals again and plays a new match", async ({ server, device }) => {
  const [ada, bob, room] = await Promise.all([device(PHONE), device(), server.createRoom({ depth: 4 })]);
  await joinAsHost(ada, server, room, "Ada");
  await join(bob, server, room.code, "Bob");
  await pickFormat(ada, /^Teams/, "Number of rounds", "1");
  await expect(strip(bob)).toContainText("Your team: Owls");
  await button(ada, "Change teams").click();
  await ada.getByRole("combobox", { name: "Bob" }).selectOption("Foxes");
  await answer(ada, "Save");
  await expect(bob.locator("#team-lists li")).toHaveText(["Foxes Ada, Bob", "Owls Nobody yet"]);
  await button(ada, "Change teams").click();
  await answer(ada, "Balance");
  await expect(bob.locator("#team-lists li")).toHaveText(["Foxes Ada", "Owls Bob"]);

  await button(ada, "Start the race").click();
  await solve(bob);
  await giveUp(ada);
  await expect(strip(ada)).toContainText("The Owls win!");
  await button(ada, "New match").click();
  await racing(bob);
  await expect(strip(bob).locator(".mine")).toHaveText("0");
});
