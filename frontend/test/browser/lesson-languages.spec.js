// One lesson in four languages, each chosen by a browser's own setting. Expected texts come from the catalogues.

import { textsOf, wordsIn } from "../harness/catalogue.js";
import { save } from "../harness/classroom.js";
import { misfits, SMALL_PHONE } from "../harness/fit.js";
import { expect, LAPTOP, PROJECTOR, test } from "../harness/fixtures.js";
import { lendFont } from "../harness/font.js";
import { frontButton, racing, solve } from "../harness/play.js";
import { hearTexts } from "../harness/texts.js";
import { foreignTo } from "../harness/vocabulary.js";
import { readWorkbook } from "../harness/workbook.js";

const NAMES = { ar: "ليلى", "zh-Hans": "小明", de: "Jürgen" };

/** Someone at a browser, and every text that it has held. */
class Reader {
  #heard = new Set();
  #isForeign;

  /** `language` is the catalogue that they should get. */
  static async at(page, language, locale) {
    const reader = Object.assign(new Reader(), { page, language, name: NAMES[language], words: wordsIn(language) });
    reader.#isForeign = foreignTo(language, locale);
    await hearTexts(page, (text) => reader.read(text));
    return reader;
  }

  read(text) {
    this.#heard.add(text);
  }

  /** The texts so far that are not in their language, leaving addresses and `names` aside. */
  strays(names) {
    return [...this.#heard].filter((text) => this.#isForeign(names.reduce((rest, name) => rest.replaceAll(name, " "), text.replace(/(https?:\/\/)?race\.test[!-~]*/g, " "))));
  }

  async sees(id) {
    await expect(this.page.getByText(this.words(id)).filter({ visible: true }).first(), `${id} in ${this.language}`).toBeVisible();
  }

  /** For a toast, which may be gone before a slow machine looks. A name splits it, so its longest piece stands for it. */
  async glimpses(id) {
    const [piece] = textsOf(this.language)[id].split(/\{\{\w+\}\}/).toSorted((a, b) => b.length - a.length);
    await expect.poll(() => [...this.#heard].join("\n"), `${id} in ${this.language}`).toContain(piece);
  }

  /** Presses buttons in turn: the open dialog's, if there is one. */
  async presses(...ids) {
    for (const id of ids) await frontButton(this.page, this.words(id)).click();
  }

  async asksToJoinAs(name) {
    await this.page.getByLabel(this.words("room.name.label")).fill(name);
    await this.presses("room.door.join");
  }
}

test("a teacher in Spanish and pupils in Arabic, Chinese and German see no English in a whole lesson", async ({ server, device }) => {
  const reader = async (screen, locale, language) => Reader.at(await device({ ...screen, locale }), language, locale);
  const [teacher, wall, ...pupils] = await Promise.all([
    reader(LAPTOP, "es-MX", "es"),
    reader(PROJECTOR, "en-US", "es"),
    reader(SMALL_PHONE, "ar-EG", "ar"),
    reader(SMALL_PHONE, "zh-CN", "zh-Hans"),
    reader(SMALL_PHONE, "de-AT", "de"),
  ]);
  const [arabic, chinese, german] = pupils;
  await lendFont(german.page);
  const eachPupil = (act) => Promise.all(pupils.map(act));
  const germanFits = async () => expect(await misfits(german.page), "German at 360 px").toEqual([]);

  const code = await test.step("the teacher creates a classroom, whose wall is in Spanish on an English projector", async () => {
    await teacher.page.goto(server.url);
    await teacher.page.locator("#create-classroom").click();
    await teacher.sees("console.next.projector");
    await teacher.page.locator('.format:has([data-format="step-up"])').click();
    await expect(teacher.page.locator('.format[aria-pressed="true"] b')).toHaveText(teacher.words("console.formats.stepUp"));
    const code = teacher.page.url().split("/").at(-2);
    await wall.page.goto(`${server.url}r/${code}/watch`);
    await wall.sees("wall.lobby.waiting");
    return code;
  });

  await test.step("the pupils type the code, are refused by the locked room, and then join", async () => {
    await teacher.page.locator("[name=locked]").check();
    await wall.sees("wall.lobby.locked");
    await eachPupil(async (pupil) => {
      await pupil.page.goto(server.url);
      await pupil.page.locator("#code-input").fill(code);
    });
    await germanFits();
    await eachPupil(async (pupil) => {
      await pupil.presses("code.join");
      await pupil.sees("room.door.lockedByTeacher");
      await pupil.asksToJoinAs(pupil.name);
      await pupil.sees("room.forPupils.locked");
    });
    await germanFits();
    await teacher.page.locator("[name=locked]").uncheck();
    await wall.sees("wall.lobby.waiting");
    await eachPupil(async (pupil) => {
      await pupil.page.reload();
      await pupil.asksToJoinAs(pupil.name);
      await pupil.sees("room.next.waitForTeacher");
    });
    await germanFits();
  });

  await test.step("the server refuses a name in each pupil's language", async () => {
    await eachPupil(async (pupil, i) => {
      await pupil.presses("room.rename.button");
      await pupil.page.getByRole("dialog").getByRole("textbox").fill(pupils.at(i - 1).name);
      await pupil.presses("dialog.save");
      await pupil.glimpses("refusal.name.taken");
    });
  });

  await test.step("two pupils solve the round, and the third gives up", async () => {
    await teacher.presses("console.next.start");
    await eachPupil((pupil) => racing(pupil.page));
    await germanFits();
    for (const pupil of [arabic, german]) {
      await solve(pupil.page);
      await expect(pupil.page.locator('[data-view="finished"]')).toBeVisible();
    }
    await germanFits();
    await chinese.presses("room.giveUp.action", "room.giveUp.action");
  });

  await test.step("everyone has the results, with the names as they were typed", async () => {
    await wall.sees("wall.won.single");
    await eachPupil((pupil) => expect(pupil.page.getByRole("table", { name: pupil.words("results.title") })).toContainText(arabic.name));
    await germanFits();
    for (const { name } of pupils) await expect(teacher.page.locator("#sheet")).toContainText(name);
  });

  await test.step("the teacher's downloads are in Spanish", async () => {
    const spanish = textsOf("es");
    const book = readWorkbook((await save(teacher.page, spanish["console.results.xlsx"])).bytes);
    expect(Object.keys(book)).toEqual([spanish["export.overall"], expect.stringMatching(teacher.words("export.round"))]);
    const cells = Object.entries(book).flat(3).filter((cell) => typeof cell === "string");
    expect(cells).toEqual(expect.arrayContaining([spanish["export.heading.name"], ...Object.values(NAMES)]));
    const csv = (await save(teacher.page, spanish["console.results.csv"])).bytes.toString();
    expect(csv).toContain(spanish["export.outcome.gaveUp"]);
    for (const text of [...cells, ...csv.split("\n")]) teacher.read(text.replace(/\dx\d/, ""));
  });

  const names = [code, (await server.api(`/${code}`)).race.seed, ...Object.values(NAMES)];
  for (const [who, one] of Object.entries({ teacher, wall, arabic, chinese, german })) {
    await expect(one.page.locator("html")).toHaveAttribute("lang", one.language);
    await expect(one.page.locator("html")).toHaveAttribute("dir", one === arabic ? "rtl" : "ltr");
    expect.soft(one.strays(names), `${who}: texts that are not in ${one.language}`).toEqual([]);
  }
});
