// A whole lesson, from the home page to the spreadsheet.

import { endRound, manage, openWall, Pupils, sampleNames, save, seat } from "../harness/classroom.js";
import { expect, PHONE, test } from "../harness/fixtures.js";
import { button, join, press, racing, readBoard, solution, solve } from "../harness/play.js";
import { Server } from "../harness/servers.js";
import { readWorkbook, recordsOf } from "../harness/workbook.js";

const FORMULA = "=SUM(1;2)";

/** A sheet's rows below its headings, by name. */
function byName(sheet) {
  return Object.fromEntries(recordsOf(sheet).filter((record) => record.Name).map((record) => [record.Name, record]));
}

for (const backEnd of ["embedded", "Redis"]) {
  test(`a class of 30 races three rounds through every mishap, and the sheet has what was played (${backEnd})`, async ({ launch, startRedis, device }) => {
    const server = await launch(new Server({ redis: backEnd === "Redis" && (await startRedis()) }));
    const [home, ada, late] = await Promise.all([device(), device(PHONE), device(PHONE)]);
    let teacher = home;
    await teacher.goto(server.url);
    await teacher.locator("#create-classroom").click();
    await teacher.getByRole("button", { name: "Full races" }).click();
    const [wall] = await Promise.all([teacher.context().waitForEvent("page"), teacher.getByRole("link", { name: "Open the wall" }).click()]);
    const code = (await wall.locator("#big-code").filter({ hasText: /\w{6}/ }).textContent()).trim();
    await wall.close();

    const names = [...sampleNames(28).slice(1), FORMULA];
    const pupils = await launch(new Pupils(server, code, names));
    await join(ada, server, code, "Ada");
    await expect(teacher.getByRole("heading", { name: "29 pupils are here" })).toBeVisible();
    const played = [];

    await test.step("round 1: a reload, and a late pupil", async () => {
      await button(teacher, "Start round 1").click();
      await racing(ada);
      const letters = await solution(ada);
      await press(ada, letters.slice(0, 3));
      const board = await readBoard(ada);
      await ada.reload();
      await expect.poll(() => readBoard(ada)).toBe(board);
      await join(late, server, code, "Late Lou");
      await expect(seat(teacher, "Late Lou")).toContainText("late");
      await button(teacher, "Let 1 latecomer in").click();
      const lou = await solve(late);
      await press(ada, letters.slice(3));
      played.push({ ...(await pupils.play(1)), Ada: { moves: letters.length, solved: true }, "Late Lou": { moves: lou.length, solved: true } });
    });

    await test.step("round 2: a pupil is removed, and the host's tab is closed", async () => {
      await button(teacher, "Start round 2").click();
      await pupils.play(2, { moves: 1 });
      await manage(teacher, "Late Lou", "Remove");
      await expect(late.getByRole("heading", { name: "You were removed" })).toBeVisible();
      const closed = teacher;
      teacher = await closed.context().newPage();
      await closed.close();
      played.push({ ...(await pupils.play(2)), Ada: { moves: (await solve(ada)).length, solved: true } });
      await expect(ada.getByRole("table", { name: "Results" })).toBeVisible();
      await teacher.goto(server.url);
      await teacher.getByRole("link", { name: code }).click();
      await expect(teacher.getByRole("radio", { name: "Round 2" })).toBeVisible();
    });

    await test.step("round 3: the server is killed, and one pupil does not finish", async () => {
      await button(teacher, "Start round 3").click();
      await pupils.play(3, { moves: 2 });
      await racing(ada);
      await server.kill();
      await expect(teacher.getByText("Connection lost")).toBeVisible();
      await press(ada, (await solution(ada))[0]);
      await server.start();
      played.push({ ...(await pupils.play(3)), Ada: { moves: 1, solved: false } });
      await expect(teacher.locator("#tally")).toHaveText("29 connected28 solved");
      await expect.poll(async () => (await server.api(`/${code}`)).racers.find(({ name }) => name === "Ada").moves).toBe(1);
      await endRound(teacher);
    });

    const workbook = await save(teacher, "Download the spreadsheet");
    expect(workbook.name).toBe(`sliderace-${code}.xlsx`);
    const sheets = readWorkbook(workbook.bytes);
    expect(Object.keys(sheets)).toEqual(["Overall", "Round 1", "Round 2", "Round 3"]);
    const rounds = played.map((_, i) => byName(sheets[`Round ${i + 1}`]));
    const points = {};
    rounds.forEach((rows, i) => {
      const entered = Object.values(rows).filter((row) => row.Place);
      const solved = (row) => typeof row["Time (s)"] === "number";
      expect(Object.fromEntries(entered.map((row) => [row.Name, { moves: row.Moves, solved: solved(row) }]))).toEqual(played[i]);
      for (const row of entered.filter(solved)) {
        const beatenBy = entered.filter((other) => solved(other) && other["Time (s)"] < row["Time (s)"]).length;
        points[row.Name] = (points[row.Name] ?? 0) + entered.length - beatenBy;
      }
    });
    delete points["Late Lou"];
    const overall = Object.values(byName(sheets.Overall)).filter((row) => row.Place);
    expect(Object.fromEntries(overall.map((row) => [row.Name, row.Points]))).toEqual(points);
    await expect(teacher.getByRole("table", { name: "Standings" }).locator(".name")).toHaveText(overall.map((row) => row.Name));
    await openWall(late, server, code);
    // These pupils can tie to the millisecond, and a step that more than three share shows no names.
    const named = overall.filter((row) => row.Place <= 3 && overall.filter((other) => other.Place === row.Place).length <= 3);
    await expect(late.getByRole("list", { name: "Podium" }).locator(".name")).toHaveText(named.map((row) => row.Name));

    const csv = (await save(teacher, "CSV")).bytes.toString();
    expect(csv.startsWith("\ufeff"), "Excel needs the mark to read accents").toBe(true);
    expect(csv).toContain(",Chloé,");
    expect(csv).toContain(FORMULA);
    expect(csv).not.toMatch(/(^|,)"?=/m);
    expect(JSON.parse((await save(teacher, "JSON")).bytes).rounds).toHaveLength(3);
  });
}
