// The console's formats and its editor of rounds, and a rush as the teacher sees it.

import { answer, endRound, openConsole, seat } from "../harness/classroom.js";
import { misfits, SMALL_PHONE } from "../harness/fit.js";
import { expect, expectAccessible, PHONE, test } from "../harness/fixtures.js";
import { button, join, press, racing, solution } from "../harness/play.js";
import { FIRST_OFFER, FULL_RACES } from "../../static/js/ui/plans.js";

const format = (page, name) => page.getByRole("group", { name: "Plan of rounds" }).getByRole("button", { name });
const refused = (field) => field.locator("option:disabled");

test("a new classroom plays three rushes, and full races are one click away", async ({ server, device }) => {
  const teacher = await device();
  await teacher.goto(server.url);
  await teacher.locator("#create-classroom").click();
  await expect(format(teacher, "Rushes")).toHaveAttribute("aria-pressed", "true");
  const settings = async () => (await server.api(`/${teacher.url().split("/").at(-2)}`)).settings;
  expect(await settings()).toMatchObject({ ...FIRST_OFFER, width: 4, height: 4, rush: true, limitSeconds: 120 });
  await expect(teacher.getByRole("checkbox", { name: "Hints" })).toBeChecked();
  await expectAccessible(teacher);

  await format(teacher, "Full races").click();
  await expect(teacher.locator("#plan-summary")).toContainText("3 rounds: 3×3 in 3 min");
  expect((await settings()).plan).toEqual(FULL_RACES.plan);
  await expect(teacher.getByRole("checkbox", { name: "Hints" })).not.toBeChecked();

  await button(teacher, "Change rounds").click();
  await teacher.getByLabel("A race is won by").selectOption("Fewest moves");
  await answer(teacher, "Save");
  await expect(format(teacher, "Full races")).toHaveAttribute("aria-pressed", "false");
  await format(teacher, "Rushes").click();
  await answer(teacher, "Replace them");
  await expect.poll(settings).toMatchObject({ ...FIRST_OFFER, winBy: "time" });
});

test("the editor offers nothing that is refused, and keeps a size and a depth that the API set", async ({ server, device }) => {
  const room = await server.createRoom({ kind: "classroom", depth: 11, plan: [{ width: 7, height: 2 }, { rush: true }] });
  const teacher = await openConsole(await device(PHONE), server, room);
  const field = (name) => teacher.getByLabel(name);
  await button(teacher, "Change rounds").click();
  await expect(field("Round 1 board").locator("option")).toHaveText(["2×2", "3×3", "7×2", "4×4", "5×5", "6×6"]);
  for (const [name, options] of Object.entries({ "Round 1 board": ["2×2"], "Round 2 board": ["2×2"], "A race is won by": ["Fewest moves"], "Overall winner": ["Lowest total time"] })) {
    await expect(refused(field(name))).toHaveText(options);
  }
  await expect(refused(teacher.locator("[name=style]"))).toHaveText(["Seven swaps"]);
  await field("Round 2 kind").selectOption("Race: Full");
  await field("Round 2 board").selectOption("2×2");
  await expect(refused(field("Round 2 kind"))).toHaveText(["Rush", "Race: Easy", "Race: Medium"]);
  await field("Overall winner").selectOption("Lowest total time");
  await expect(refused(field("Round 1 kind"))).toHaveText(["Rush"]);
  await answer(teacher, "Save");
  await expect(teacher.locator("#plan-summary")).toContainText("2 rounds: 7×2 (11 moves deep) in 10 min, 2×2 in 10 min");
});

test("in a rush the teacher sees boards, sends a stuck pupil a hint, and adds a round like the last", async ({ server, device }) => {
  const room = await server.createRoom({ kind: "classroom", plan: [{ rush: true, limitSeconds: 120 }] });
  const [teacher, ada] = await Promise.all([device(), device(PHONE)]);
  await teacher.clock.install();
  await Promise.all([openConsole(teacher, server, room), join(ada, server, room.code, "Ada")]);
  await expect(teacher.locator("#next-words")).toContainText("Learn");
  await button(teacher, "Start round 1").click();
  await racing(ada);
  await expect(teacher.locator("#formats")).toBeHidden();
  for (const boards of ["1 board", "2 boards"]) {
    await press(ada, await solution(ada));
    await expect(seat(teacher, "Ada")).toContainText(boards);
  }
  await expect(teacher.locator("#next-words")).toContainText("1 of 1 solved a board. That is 2 boards in all.");

  await teacher.clock.fastForward(15_000);
  await expect(seat(teacher, "Ada")).toContainText("stuck");
  await teacher.setViewportSize(SMALL_PHONE.viewport);
  expect(await misfits(teacher)).toEqual([]);
  await expectAccessible(teacher);
  await button(teacher, "Send a hint to Ada").click();
  await expect(seat(teacher, "Ada")).toContainText("hint sent");
  await expect(ada.locator("play-board .arrow")).toBeAttached();
  await expect(teacher.locator("#tally")).toHaveText("1 connected1 hint1 stuck");

  await endRound(teacher);
  await expect(teacher.locator("#sheet")).toContainText("2 boards were solved in rushes. 1 hint was used.");
  await teacher.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(teacher.locator("#printout")).toContainText(/Rush.*1 of 1 solved a board.*Ada.*1 hint/);
  await button(teacher, "Add a round").click();
  await expect(teacher.locator("#next-words")).toContainText("Round 2 of 2 is next: 3×3 · Rush · 2 min");
});
