// What mirrors in Arabic and what never does, by where things are drawn and by what keys do.

import { openConsole, openWall, Pupils } from "../harness/classroom.js";
import { expect, LAPTOP, PHONE, test } from "../harness/fixtures.js";
import { readBoard } from "../harness/play.js";
import { hostOf } from "../harness/sockets.js";
import { expectToFit } from "../harness/wall.js";

const ARABIC = { locale: "ar-EG" };
const START = "0 2 1/6 7 5/4 3 8";

/** An element's characters as they are drawn: line by line, each from left to right, without spaces. */
function drawn(locator) {
  return locator.evaluate((element) => {
    const boxes = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (walker.nextNode()) {
      for (const { 0: character, index } of walker.currentNode.data.matchAll(/[^\s\p{Cf}\p{M}]/gu)) {
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + character.length);
        const { left, right, top, bottom } = range.getBoundingClientRect();
        boxes.push({ character, x: left + right, top, bottom, middle: (top + bottom) / 2 });
      }
    }
    boxes.sort((a, b) => (a.middle > b.top && a.middle < b.bottom ? a.x - b.x : a.middle - b.middle));
    return boxes.map(({ character }) => character).join("");
  });
}

async function isLeftOf(first, second) {
  return (await first.boundingBox()).x < (await second.boundingBox()).x;
}

/** Copies an element's text as a person would who selects it, and returns what they would paste. */
async function copyByHand(locator) {
  const page = locator.page();
  await locator.selectText();
  await page.keyboard.press("ControlOrMeta+c");
  const area = await page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
  await area.focus();
  await page.keyboard.press("ControlOrMeta+v");
  return area.inputValue();
}

test("an Arabic page mirrors, and its board, keys, swipes and Learn's pictures do not", async ({ server, device }) => {
  const page = await device({ ...PHONE, ...ARABIC });
  const devtools = await page.context().newCDPSession(page);
  const tiles = page.locator(".tiles");
  await page.goto(`${server.url}?size=4x3&seed=friday`);
  await expect.poll(() => drawn(page.locator("#size"))).toBe("4×3");
  expect(await isLeftOf(page.locator("#bigger"), page.locator("#smaller"))).toBe(true);

  await page.goto(`${server.url}?size=3x3&seed=friday`);
  await expect.poll(() => drawn(tiles)).toBe("21675438");
  expect(await readBoard(page)).toBe(START);
  const keys = [
    ["an arrow", "ArrowLeft", "ArrowLeft", "2 0 1/6 7 5/4 3 8"],
    ["W's place on an Arabic keyboard", "KeyW", "ص", "2 7 1/6 0 5/4 3 8"],
    ["A's place on a French one", "KeyA", "q", "2 7 1/6 5 0/4 3 8"],
    ["the French W", "KeyZ", "w", "2 7 1/6 5 8/4 3 0"],
  ];
  for (const [name, code, key, board] of keys) {
    for (const type of ["keyDown", "keyUp"]) await devtools.send("Input.dispatchKeyEvent", { type, code, key });
    expect(await readBoard(page), name).toBe(board);
  }
  const { x, y, width, height } = await tiles.boundingBox();
  const from = { x: x + width / 6, y: y + (height * 5) / 6 };
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...from, x: from.x + 60 }] });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => readBoard(page), "a swipe to the right").toBe("2 7 1/6 5 8/0 4 3");
  await expect.poll(() => drawn(tiles)).toBe("27165843");

  await page.goto(`${server.url}learn`);
  await expect.poll(() => drawn(page.locator(".square").first())).toBe("12345678");
  const spacedOrSlanted = () =>
    [...document.querySelectorAll("body *")]
      .filter((element) => [...element.childNodes].some((node) => /\p{sc=Arabic}/u.test(node.nodeValue ?? "")))
      .filter((element) => getComputedStyle(element).letterSpacing !== "normal" || getComputedStyle(element).fontStyle !== "normal")
      .map((element) => element.outerHTML);
  await page.goto(server.url);
  expect(await page.evaluate(spacedOrSlanted)).toEqual([]);
});

test("a code can be composed in full-width letters, or typed with Arabic digits", async ({ server, device }) => {
  let code = "";
  while (!/\d/.test(code)) ({ code } = await server.createRoom());
  const page = await device({ ...PHONE, ...ARABIC });
  const devtools = await page.context().newCDPSession(page);
  const fullWidth = code.toLowerCase().replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
  for (const text of [fullWidth, code.replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit])]) {
    await page.goto(server.url);
    await page.locator("#code-input").focus();
    for (let length = 1; length <= text.length; length++) await devtools.send("Input.imeSetComposition", { text: text.slice(0, length), selectionStart: length, selectionEnd: length });
    await devtools.send("Input.insertText", { text });
    await expect(page.locator("#code-input")).toHaveValue(text);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`${server.url}r/${code}`);
  }
});

test("names, codes and seeds keep their order and their spelling, in Arabic and in English", async ({ server, launch, device }) => {
  const [LATIN, NOOR, TITLE, SEED] = ["2 Fast!", "نور!", "4b (Maths)", "friday"];
  const room = await server.createRoom({ title: TITLE, seed: SEED });
  const [wall, english, teacher] = await Promise.all([device({ ...LAPTOP, ...ARABIC }), device(), device({ ...LAPTOP, ...ARABIC })]);
  await Promise.all([openWall(wall, server, room.code), openWall(english, server, room.code), openConsole(teacher, server, room)]);
  await expect.poll(() => drawn(wall.locator("#big-code"))).toBe(room.code);
  expect(await drawn(wall.locator("#address"))).toBe(await wall.locator("#address").textContent());

  const host = await hostOf(server, room);
  const pupils = {};
  for (const name of [LATIN, NOOR]) pupils[name] = await launch(new Pupils(server, room.code, [name]));
  const race = async (round, winner, other) => {
    await host({ type: "start" });
    await pupils[other].play(round, { moves: 1 });
    await pupils[winner].play(round);
    await expect(english.locator("#latest")).toContainText(winner);
    await host({ type: "end" });
  };
  const title = wall.locator("#results-title");
  await race(1, LATIN, NOOR);
  await expect(title).toContainText(LATIN);
  expect(await drawn(title), "a Latin name is in one piece").toContain("2Fast!");
  await expect(title.locator('[translate="no"]'), "a browser's translator leaves it alone").toHaveText([LATIN]);
  expect(await drawn(wall.locator("#room-title"))).toBe("4b(Maths)");

  await teacher.locator('#sheet-tabs [value="1"]').check();
  expect(await drawn(teacher.getByRole("cell", { name: /\+/ }).first())).toMatch(/^\+\d+$/);
  const copied = await copyByHand(teacher.locator(".round-rules").first());
  expect(copied).toContain(SEED);
  expect(copied).not.toMatch(/\p{Cf}/u);

  await race(2, NOOR, LATIN);
  await expect(english.locator("#results-title")).toContainText(NOOR);
  expect(await drawn(english.locator("#results-title")), "an Arabic name ends on its left").toBe("!رونwinsround2!");

  await teacher.goto(`${server.url}r/${room.code}/replay/1`);
  await expect.poll(() => drawn(teacher.locator("#time")), "the time so far, then the whole").toMatch(/^0\.0\/(?!0\.0)/);
  expect(await isLeftOf(teacher.locator("#shortest-back"), teacher.locator("#shortest-on")), "time runs to the right").toBe(true);
  expect(await isLeftOf(teacher.locator("#play"), teacher.locator("#scrub"))).toBe(true);
});

test("the Arabic wall fits a class, and its next page lies to the left", async ({ server, launch, device }) => {
  const room = await server.createRoom();
  const wall = await openWall(await device({ ...LAPTOP, ...ARABIC }), server, room.code);
  const pupils = await launch(new Pupils(server, room.code, Array.from({ length: 24 }, (_, i) => `علي ${i + 1}`)));
  await (await hostOf(server, room))({ type: "start" });
  await pupils.play(1);
  await wall.locator("#page-pause").click();
  await expect(wall.locator("#page-pause")).toHaveAttribute("aria-pressed", "true");
  expect(await isLeftOf(wall.locator("#page-next"), wall.locator("#page-previous"))).toBe(true);
  const shown = async () => (await wall.locator("#page-number").textContent()).match(/\d+/g).map(Number);
  await expect.poll(async () => (await shown())[1], "with two pages, either key would do").toBeGreaterThan(2);
  const [page, pages] = await shown();
  await wall.keyboard.press("ArrowLeft");
  await expect.poll(shown).toEqual([(page % pages) + 1, pages]);
  await expectToFit(wall);
});
