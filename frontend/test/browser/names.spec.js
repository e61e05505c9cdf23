// Names are typed by children and shown on a projector. Whatever they hold, they stay a line of text.

import { answer, endRound, openConsole, openWall, Pupils, seat } from "../harness/classroom.js";
import { expect, PHONE, test } from "../harness/fixtures.js";
import { button, join, press, racing, resultRows } from "../harness/play.js";

const ACCENTS = Array.from({ length: 20 }, (_, i) => String.fromCodePoint(0x300 + i)).join("");
const MARKUP = "<img id=planted src=x onerror=alert(1)>";
const HEBREW = "\u05e9\u05e8\u05d4!";

/** What is typed, and what every page must show for it. */
const NAMES = new Map([
  [MARKUP, MARKUP],
  ['"><b id=planted>&amp;{{.}}', '"><b id=planted>&amp;{{.}}'],
  ["\u202eEve\u2067 Ng", "Eve Ng"],
  ["In\u200bvi\u2060si\u00adble\u3164\u0007", "Invisible"],
  [`Q${ACCENTS}`, "Q\u0300\u0301"],
  [HEBREW, HEBREW],
  ["W".repeat(48), "W".repeat(48)],
]);
const SHOWN = [...NAMES.values()];

/** In the page: the ways in which a name has reached beyond its own box. */
function harm() {
  const found = [];
  if (document.querySelector("#planted")) found.push("markup became an element");
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) found.push("the page scrolls sideways");
  for (const name of document.querySelectorAll(".name")) {
    if (!name.checkVisibility()) continue;
    const { unicodeBidi, overflowY, fontSize } = getComputedStyle(name);
    if (unicodeBidi !== "isolate") found.push(`${name.textContent} can reorder its neighbours`);
    if (overflowY === "visible") found.push(`${name.textContent} is not clipped`);
    if (name.offsetHeight > 3 * parseFloat(fontSize)) found.push(`${name.textContent} is over two lines high`);
    if (name.offsetWidth > name.closest("li, th, button, p, h2").offsetWidth) found.push(`${name.textContent} is wider than its place`);
  }
  return found;
}

async function expectHarmless(page, within, names = SHOWN) {
  const wholeNames = (tags) => tags.map((tag) => tag.title || tag.textContent).sort();
  await expect.poll(() => page.locator(`${within} .name`).evaluateAll(wholeNames), within).toEqual(names.toSorted());
  await expect.poll(() => page.evaluate(harm), within).toEqual([]);
}

test("hostile names stay harmless text in the room, the wall, the console and the replay", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", seed: "friday" });
  const [teacher, wall, phone] = await Promise.all([device(PHONE), device(), device(PHONE)]);
  const [own, ...others] = NAMES.keys();
  await Promise.all([openConsole(teacher, server, room), openWall(wall, server, room.code), join(phone, server, room.code, own)]);
  await launch(new Pupils(server, room.code, others.filter((name) => name !== HEBREW)));
  const winner = await launch(new Pupils(server, room.code, [HEBREW]));
  await expectHarmless(phone, "#seat-list");
  await expectHarmless(wall, "#names");
  await expectHarmless(teacher, "#seat-list");
  await expect(phone.locator("#waiting")).toContainText(`You're in, ${MARKUP}!`);
  await seat(teacher, MARKUP).click();
  await expect(teacher.getByRole("dialog").getByRole("heading")).toHaveText(MARKUP);
  await answer(teacher, "Close");

  await button(teacher, "Start round 1").click();
  await racing(phone);
  await press(phone, "L"); // A round does not wait long for those who never move.
  await winner.play(1);
  await expectHarmless(phone, "#rivals", SHOWN.slice(1));
  await expectHarmless(wall, "#boards");
  await expectHarmless(wall, "#leaders", [HEBREW]);
  await expectHarmless(wall, "#latest", [HEBREW]);

  await endRound(teacher);
  await resultRows(phone);
  await expectHarmless(phone, "#results-table", [HEBREW]);
  await expectHarmless(teacher, "#sheet");
  await expectHarmless(wall, "#standings", [HEBREW]);
  // Within a sentence, the two marks do what <bdi> does.
  await expect(wall.locator("#results-title")).toHaveText(`\u2068${HEBREW}\u2069 wins round 1!`);
  await expect(teacher.locator("#next-title")).toHaveText(`\u2068${HEBREW}\u2069 won round 1`);

  await teacher.goto(`${server.url}r/${room.code}/replay/1`);
  await expectHarmless(teacher, "#boards");
  await expectHarmless(teacher, "#results");
});
