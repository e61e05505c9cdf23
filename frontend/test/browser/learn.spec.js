import { expect, expectAccessible, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { finishBoard, followArrows } from "../harness/learn.js";
import { button, join, press, racing, readBoard, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { hostOf } from "../harness/sockets.js";

const HINTS = /\/api\/hint/;

const sentence = (page) => page.locator("#sentence");
const step = (page, number) => page.getByRole("button", { name: `Step ${number}:` });
const tile = (page, number) => page.getByRole("button", { name: new RegExp(`^${number}, row`) });

async function openStep(page, server, number) {
  await page.goto(`${server.url}learn`);
  await step(page, number).click();
}

/** Clicks the first tile that can slide and has no arrow. It is often one that was home. */
async function wrongMove(page) {
  const { x, y } = await page.evaluate(() => {
    const arrowAt = document.querySelector(".arrow")?.style.transform;
    const box = [...document.querySelectorAll(".tile.movable")].find((each) => each.style.transform !== arrowAt).getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
  await page.mouse.click(x, y);
}

test("a newcomer gets through Learn by what is on the screen, with wrong moves on every board, and on to a game", async ({ server, device }) => {
  const page = await device(PHONE);
  await page.goto(`${server.url}learn`);
  await expect(sentence(page)).toHaveText("Tap the 1 to slide it into the blank.");
  const boardTop = async () => (await page.locator("play-board").boundingBox()).y;
  const top = await boardTop();
  const ends = [];
  for (;;) {
    await wrongMove(page);
    if (!(await followArrows(page, 5))) await wrongMove(page);
    expect(await boardTop(), "no sentence moves the board").toBe(top);
    await finishBoard(page);
    await expect(page.locator("#coach")).toHaveAttribute("data-mood", "glad");
    ends.push([await page.getByRole("heading").textContent(), await readBoard(page)]);
    if (!(await button(page, "Next").isVisible())) break;
    await expect(button(page, "Next")).toBeInViewport({ ratio: 1 });
    await button(page, "Next").click();
  }
  expect(Object.fromEntries(ends)).toEqual({
    "Slide a tile": expect.stringMatching(/^1 /),
    "Walk a tile home": expect.stringMatching(/^1 /),
    "The top row": expect.stringMatching(/^1 2 3\//),
    "The last two rows": expect.stringMatching(/^1 2 3\/4 . .\/7 /),
    "The last three tiles": "1 2 3/4 5 6/7 8 0",
    "A whole 3×3": "1 2 3/4 5 6/7 8 0",
    "The colours": "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
    "The big 4×4": "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
  });
  await expect(page.getByRole("button", { name: /^Step .*, done$/ })).toHaveCount(8);
  await page.getByRole("main").getByRole("link", { name: "Play a game" }).click();
  await expect(page.locator(".page-home play-board button:enabled")).toHaveCount(15);
});

test("the sentence and the marks follow the board, and a reload comes back to it", async ({ server, device }) => {
  const page = await device({ ...LAPTOP, ...MOVING });
  await openStep(page, server, 1);
  await tile(page, 6).click();
  await expect(sentence(page)).toHaveText("That tile can't slide yet. Tap one next to the blank.");
  await press(page, "L");
  await expect(button(page, "Next")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator("play-board")).toBeFocused();
  await press(page, "U");

  await step(page, 3).click();
  await press(page, "DLU");
  await expect(sentence(page)).toHaveText("Bring the 3 under the 2.");
  await expect(page.locator(".tile.lit")).toHaveText(["2", "3"]);
  await expect(page.locator(".tile.grey")).toHaveText(["4", "5", "6", "7", "8"]);
  await expect(page.locator("#pictures [aria-current] figcaption")).toHaveText("Follow");
  await expect(page.locator("#next-move")).toHaveText("Slide the 6 up.");
  await expectAccessible(page);
  await press(page, "RRD");
  await expect(sentence(page)).toHaveText("Oops, the 1 left home! Walk the 1 to its home.");
  await expect(page.locator(".target")).toHaveText(["1"]);

  const board = await readBoard(page);
  await page.reload();
  await expect(sentence(page)).toHaveText("Walk the 1 to its home.");
  expect(await readBoard(page)).toBe(board);
  await expect(step(page, 3)).toHaveAttribute("aria-current", "step");
  await expect(page.getByRole("button", { name: /^Step .*, done$/ })).toHaveText(["1"]);
  await button(page, "Start again").click();
  await expect(sentence(page)).toContainText("The 2 and the 3 go in together.");
  await press(page, "DLUURDLU");
  await expect(sentence(page)).toHaveText("Now take the blank round to the 2's home.");
  await press(page, "RDD");
  await expect(sentence(page)).toHaveText("Slide the 2 and the 3 home together.");
});

test("a hint that fails is asked for again, and one that comes late is not taken for another board's", async ({ server, device }) => {
  const page = await device();
  await openStep(page, server, 3);
  await expect(page.locator(".arrow")).toBeVisible();
  const held = [];
  await page.route(HINTS, (route) => void held.push(route));
  await step(page, 4).click();
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await step(page, 5).click();
  await expect(sentence(page)).toContainText("I can't get a hint just now.");
  await expect(page.locator(".target")).toHaveText(["5", "6", "8"]);

  await expect.poll(() => held.length).toBeGreaterThan(1);
  await held.pop().abort();
  await page.route(HINTS, (route) => route.continue());
  await expect(sentence(page)).toHaveText("Slide the last three tiles round until they are home.");
  await Promise.all(held.map((route) => Promise.all([page.waitForEvent("requestfinished"), route.continue()])));
  await finishBoard(page);
  await expect(sentence(page)).toHaveText("Solved! Now you know every trick.");
});

test("a pupil who is learning, under a path prefix, can go back to the room, and is pulled into the countdown", async ({ server, launch, device }) => {
  const [page, proxy, room] = await Promise.all([device(PHONE), launch(new Proxy([server], { prefix: "/games/" })), server.createRoom({ kind: "classroom" })]);
  const send = await hostOf(server, room);
  await join(page, proxy, room.code, "Ada");
  const open = () => page.getByRole("button", { name: /^Learn/ }).click();
  const learn = page.frameLocator("iframe");
  await open();
  await step(learn, 6).click();
  await press(page, await solution(learn));
  await expect(learn.getByRole("link")).toHaveCount(0);
  await button(learn, "Back to the room").click();
  await expect(page.getByRole("button", { name: /^Learn/ })).toBeFocused();
  await open();
  await step(learn, 5).click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await open();
  await button(page, "Back to the room").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const inLearnsEntry = () => page.evaluate(() => Boolean(history.state?.learning));
  await expect.poll(inLearnsEntry).toBe(false);
  await open();
  await step(learn, 5).click();
  await page.goBack();
  await expect(page.getByRole("dialog"), "Back closes Learn, and no more").toHaveCount(0);

  await open();
  await expect(sentence(learn)).toHaveText("Slide the last three tiles round until they are home.");
  await expect(learn.locator("play-board")).toBeFocused();
  await send({ type: "start" });
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await racing(page);
  await expect(page.locator("play-board")).toBeFocused();
  await solve(page);
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers[0].state).toBe("solved");
  expect(await inLearnsEntry()).toBe(false);
  expect(proxy.handshakes, "the room kept its socket").toBe(1);
});
