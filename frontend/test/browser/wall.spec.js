import { endRound, openConsole, openWall, Pupils, sampleNames } from "../harness/classroom.js";
import { expect, expectAccessible, LAPTOP, MOVING, PROJECTOR, test } from "../harness/fixtures.js";
import { button } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";
import { expectToFit } from "../harness/wall.js";

/** Which cell of a racer's board is left unpainted on the wall's canvas. */
function blankOf(slot) {
  const canvas = slot.parentElement.querySelector("canvas");
  const [area, tray] = [canvas, slot.querySelector(".tray")].map((element) => element.getBoundingClientRect());
  const cells = Array.from({ length: 9 }, (_, cell) => cell);
  const centre = (side, length, i) => tray[side] - area[side] + (length * (i + 0.5)) / 3;
  return cells.filter((cell) => canvas.getContext("2d").getImageData(centre("left", tray.width, cell % 3), centre("top", tray.height, Math.floor(cell / 3)), 1, 1).data[3] === 0);
}

for (const count of [2, 30, 200]) {
  test(`the wall fits ${count} racers on every screen, in every scene`, async ({ server, launch, device }) => {
    const room = await server.createRoom({ kind: "classroom", plan: [{ seed: "friday" }] });
    const [teacher, wall] = await Promise.all([device(), device(PROJECTOR)]);
    const names = [...sampleNames(count - 1), "Maximiliana Featherstone"];
    const pupils = await launch(new Pupils(server, room.code, names));
    await openConsole(teacher, server, room);
    await openWall(wall, server, room.code);
    await expect(wall.locator(".names li")).toHaveCount(count);
    await expectToFit(wall);

    await button(teacher, "Start round 1").click();
    await pupils.play(1, { moves: 8 });
    await expect(wall.locator(".slot")).toHaveCount(count);
    await expectToFit(wall);
    await teacher.getByLabel("Hide boards").check();
    await expect(wall.locator(".lanes li:visible")).toHaveCount(count);
    await expect(wall.locator("#boards canvas:visible")).toHaveCount(0);
    await expectToFit(wall);

    await pupils.play(1);
    await expect(wall.getByRole("heading", { name: /the champions?!/ })).toBeVisible();
    await expect(wall.getByRole("list", { name: "Podium" }).getByRole("listitem")).not.toHaveCount(0);
    await expectToFit(wall);
  });
}

test("the wall counts down, shows each board as it is, enlarges one, and cheers a finish", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday", countdownSeconds: 30 });
  const [teacher, wall, latecomer] = await Promise.all([device(), device({ ...LAPTOP, ...MOVING }), device()]);
  await openConsole(teacher, server, room);
  await openWall(wall, server, room.code);
  const slow = await launch(new Pupils(server, room.code, ["Slow"]));
  const ada = await launch(new Pupils(server, room.code, ["<i>Ada</i>"]));
  await expect(wall.locator(".names .name")).toHaveText(["Slow", "<i>Ada</i>"]);
  await expect.poll(() => wall.locator(".invite-qr").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expectAccessible(wall);

  await button(teacher, "Start round 1").click();
  await expect(wall.locator("#count")).toHaveText(/^\d+$/);
  await expect(wall.locator(".tray.face-down")).toHaveCount(2);
  await expectToFit(wall);
  await button(teacher, "Call it off").click();
  await expect(wall.getByText("2 racers here")).toBeVisible();
  const sendAsHost = await hostOf(server, room);
  await sendAsHost({ type: "settings", settings: { countdownSeconds: 1 } });
  await expect.poll(async () => (await server.api(`/${room.code}`)).settings.countdownSeconds).toBe(1);
  await button(teacher, "Start round 1").click();

  const slot = (page) => page.getByRole("button", { name: "Ada" });
  const blankAfter = async (moves) => {
    const racer = async () => (await server.api(`/${room.code}`)).racers[1];
    await expect.poll(async () => (await racer()).moves).toBe(moves);
    return [(await racer()).tiles.indexOf(0)];
  };
  await slow.play(1, { moves: 1 });
  await ada.play(1, { moves: 4 });
  await expect.poll(() => slot(wall).evaluate(blankOf)).toEqual(await blankAfter(4));
  await ada.play(1, { moves: 3 });
  await openWall(latecomer, server, room.code);
  for (const page of [wall, latecomer]) await expect.poll(() => slot(page).evaluate(blankOf)).toEqual(await blankAfter(7));

  await slot(wall).click();
  await ada.play(1, { moves: 1 });
  await expect(wall.getByRole("dialog", { name: "Ada" })).toContainText("8 moves");
  await wall.keyboard.press("Escape");
  await ada.play(1);
  await expect(wall.locator("#latest")).toContainText("<i>Ada</i>1st");
  await expect(wall.getByText("1 of 2 solved")).toBeVisible();
  await expect(wall.locator("#leaders .name")).toHaveText(["<i>Ada</i>"]);
  await expect(wall.locator("#race"), "the last of a class races on without a name").not.toContainText("Slow");
  await expectAccessible(wall);
  await endRound(teacher);
  await expect(wall.getByRole("heading", { name: "<i>Ada</i> wins round 1!" })).toBeVisible();
  await expect(wall.getByText("On a tie")).toBeVisible();
  await expect(wall.locator("#results")).not.toContainText("Slow");
  await expectAccessible(wall);
});

test("a class's rush is a race of its leaders along a track, with every board and a cheer for each solve", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday", plan: [{ rush: true }] });
  const [wall, send] = await Promise.all([device(PROJECTOR), hostOf(server, room)]);
  const stuck = await launch(new Pupils(server, room.code, ["Stuck"]));
  const quick = await launch(new Pupils(server, room.code, ["Quick"]));
  const others = await launch(new Pupils(server, room.code, sampleNames(26)));
  await openWall(wall, server, room.code);
  await send({ type: "start" });
  await stuck.play(1, { moves: 1 });
  await expect(wall.getByText("Solve a board to get on the track!")).toBeVisible();

  const slot = wall.getByRole("button", { name: "Quick" });
  await Promise.all([wall.waitForFunction(() => document.querySelector(".slot.cheered")?.textContent === "Quick"), quick.play(1)]);
  await expect(wall.locator("#track .name")).toHaveText(["Quick"]);
  await Promise.all([quick.play(1, { boards: 7 }), others.play(1, { boards: 2 })]);
  await expect(wall.locator("#together")).toContainText("59 boards solved together");
  await expect(wall.locator("#track-lanes li")).toHaveCount(5);
  await expect(wall.locator("#track-lanes li").filter({ hasText: "Quick" }).getByRole("img", { name: "7 boards" })).toBeVisible();
  await expect(wall.locator("#pack li"), "all but the leaders and the last three").toHaveCount(20);
  const { racers } = await server.api(`/${room.code}`);
  await expect.poll(() => slot.evaluate(blankOf), { message: "the eighth board" }).toEqual([racers[1].tiles.indexOf(0)]);
  await expectToFit(wall);
  await expectAccessible(wall);

  await send({ type: "settings", settings: { hideBoards: true } });
  await expect(wall.locator(".lanes li:visible")).toHaveCount(28);
  await Promise.all([wall.waitForFunction(() => document.querySelector(".lanes .cheered")?.textContent === "Quick"), quick.play(1, { boards: 8 })]);
  await wall.reload();
  await expect(wall.locator("#together")).toContainText("60 boards solved together");

  await send({ type: "end" });
  await expect(wall.getByRole("heading", { name: "Quick wins round 1!" })).toBeVisible();
  await expect(wall.getByText("Together you solved 60 boards this round!")).toBeVisible();
  await expect(wall.locator(".podium")).toContainText("8 boards");
  await expect(wall.locator("#results")).not.toContainText(/Stuck|\b0 points/);
  await expectToFit(wall);
});
