// Two whole competitions. The wall, the console and the spreadsheet must each say what was played.

import { endRound, openConsole, openWall, Pupils, sampleNames, save } from "../harness/classroom.js";
import { expect, PHONE, PROJECTOR, test } from "../harness/fixtures.js";
import { button, join, press, racing, readBoard, solutionOf, solve } from "../harness/play.js";
import { openSockets } from "../harness/sockets.js";
import { readWorkbook, recordsOf } from "../harness/workbook.js";

/** A room with its console and its wall open, and Ada in it on a phone. */
async function openEvent(server, device, settings) {
  const room = await server.createRoom({ kind: "classroom", width: 3, height: 3, countdownSeconds: 1, ...settings });
  const [host, wall, ada] = await Promise.all([device(), device(PROJECTOR), device(PHONE)]);
  await Promise.all([openConsole(host, server, room), openWall(wall, server, room.code), join(ada, server, room.code, "Ada")]);
  return { code: room.code, host, wall, ada };
}

async function sheetsOf(host) {
  const book = readWorkbook((await save(host, "Spreadsheet")).bytes);
  return Object.fromEntries(Object.entries(book).map(([name, sheet]) => [name, recordsOf(sheet)]));
}

/** The duels of one stage of a page's bracket, without its byes. */
async function duelsOn(page, stage) {
  const items = page.getByRole("group", { name: "Bracket" }).getByRole("list", { name: stage, exact: true }).getByRole("listitem");
  const duels = await items.evaluateAll((all) =>
    all.map((item) => ({
      pair: [...item.querySelectorAll(".name")].map((name) => name.textContent),
      winner: item.querySelector('p:has([aria-label="won"]) .name')?.textContent,
    })),
  );
  return duels.filter(({ pair }) => pair.length === 2);
}

/** Waits until each page has these rows of the Teams sheet. A bar's place on the screen is not its place in the markup. */
async function expectTeams(pages, teams) {
  for (const page of pages) {
    const bars = page.getByRole("list", { name: "Teams", exact: true }).getByRole("listitem");
    await expect.poll(async () => (await bars.allTextContents()).sort()).toEqual(teams.map(({ Place, Team, Score }) => `${Place}${Team}${Score}`));
  }
}

test("a knockout of 11 is played to its champion", async ({ server, device }) => {
  const { code, host, wall, ada } = await openEvent(server, device, { knockout: true, depth: 6 });
  // Lot makes the draw. Of any two, the one who comes first here wins.
  const names = sampleNames(11);
  const send = await openSockets(server, code, names.slice(1).map((name) => ({ role: "racer", name })));
  const played = { "Last 11": [], "Quarter-finals": [], "Semi-finals": [], Final: [] };

  for (const [i, [stage, duels]] of Object.entries(played).entries()) {
    const round = i + 1;
    await host.getByRole("button", { name: /^Start (?!the match again)/ }).click();
    await racing(ada);
    const [now, letters] = await Promise.all([server.api(`/${code}`), readBoard(ada).then(solutionOf)]);
    for (const ids of now.duels) {
      const pair = ids.map((id) => now.racers.find((racer) => racer.id === id).name);
      const [winner, loser] = pair.map((name) => names.indexOf(name)).sort((a, b) => a - b);
      duels.push({ pair, winner: names[winner] });
      await send({ type: "giveUp", round }, loser - 1);
      await (winner === 0 ? press(ada, letters) : send({ type: "move", round, n: 0, moves: letters }, winner - 1));
    }
    // Those without a duel never move, and the stage ends all the same.
    for (const page of [host, wall]) await expect.poll(() => duelsOn(page, stage)).toEqual(duels);
  }
  for (const page of [host, wall]) await expect(page.getByRole("heading", { name: /Ada\b.* champion/ })).toBeVisible();
  await expect(ada.getByText(/You are the champion/).first()).toBeVisible();
  expect(Object.values(played).map((duels) => duels.length)).toEqual([3, 4, 2, 1]);

  const sheets = await sheetsOf(host);
  expect(Object.keys(sheets)).toEqual(["Overall", "Bracket", "Round 1", "Round 2", "Round 3", "Round 4"]);
  expect(sheets.Bracket.filter((row) => !row.Rival).map((row) => row["Draw number"]).sort(), "the best have byes").toEqual([1, 2, 3, 4, 5]);
  const places = { Ada: 1 };
  for (const [i, [stage, duels]] of Object.entries(played).entries()) {
    const rows = sheets.Bracket.filter((row) => row.Stage === stage && row.Rival);
    expect(rows.map((row) => ({ pair: [row.Name, row.Rival], winner: row.Winner }))).toEqual(duels);
    const met = sheets[`Round ${i + 1}`].filter((row) => row.Rival).map((row) => [row.Name, row.Rival]);
    expect(met.sort()).toEqual(duels.flatMap(({ pair }) => [pair, pair.toReversed()]).sort());
    for (const { pair, winner } of duels) places[pair.find((name) => name !== winner)] = [9, 5, 3, 2][i];
  }
  expect(Object.fromEntries(sheets.Overall.map((row) => [row.Name, row.Place]))).toEqual(places);
  expect(sheets.Overall[0].Notes).toMatch(/^Champion\./);
  await expect(host.getByRole("table", { name: "Standings" }).locator(".name")).toHaveText(sheets.Overall.map((row) => row.Name));
});

test("28 pupils rush in three uneven teams", async ({ server, launch, device }) => {
  const { code, host, wall, ada } = await openEvent(server, device, { teams: 3, rush: true });
  // They are dealt in turn. The Foxes have Ada, and so the most members and the most boards, but not the best mean.
  const names = sampleNames(28);
  const groups = [
    { names: names.slice(1, 3), boards: 1 },
    { names: names.slice(3, 26), boards: 2 },
    { names: names.slice(26, 27), boards: 4 },
    { names: names.slice(27), boards: 2 },
  ];
  for (const group of groups) group.pupils = await launch(new Pupils(server, code, group.names));
  const boards = { Ada: 2, ...Object.fromEntries(groups.flatMap((group) => group.names.map((name) => [name, group.boards]))) };
  const teams = [
    { Place: 1, Team: "Otters", Members: 9, Score: 2.11 }, // 19 boards
    { Place: 2, Team: "Foxes", Members: 10, Score: 2 }, // 20
    { Place: 3, Team: "Owls", Members: 9, Score: 1.89 }, // 17
  ];

  await button(host, "Start round 1").click();
  await Promise.all(groups.map((group) => group.pupils.play(1, { boards: group.boards })));
  for (let solved = 1; solved <= boards.Ada; solved++) {
    await solve(ada);
    await expect.poll(async () => (await server.api(`/${code}`)).racers.find(({ name }) => name === "Ada").boards).toBe(solved);
  }
  await expect.poll(async () => Object.fromEntries((await server.api(`/${code}`)).racers.map((racer) => [racer.name, racer.boards]))).toEqual(boards);
  await expectTeams([host, wall], teams);
  await endRound(host);
  await expect(wall.getByRole("heading", { name: /Otters.* lead/ })).toBeVisible();
  await expectTeams([host, wall, ada], teams);

  const sheets = await sheetsOf(host);
  expect(sheets.Teams).toMatchObject(teams);
  const teamOf = (name) => ["Foxes", "Owls", "Otters"][names.indexOf(name) % 3];
  const expected = names.map((name) => [name, teamOf(name), boards[name]]).sort();
  expect(sheets["Round 1"].map((row) => [row.Name, row.Team, row.Boards]).sort()).toEqual(expected);
  expect(sheets.Overall.map((row) => [row.Name, row.Team, row["Round 1 boards"]]).sort()).toEqual(expected);
  for (const { Team } of teams) {
    await expect(host.getByRole("list", { name: Team }).getByRole("button")).toHaveText(names.filter((name) => teamOf(name) === Team).sort());
  }
});
