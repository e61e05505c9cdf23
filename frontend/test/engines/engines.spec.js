import { Pupils } from "../harness/classroom.js";
import { expect, test as base } from "../harness/fixtures.js";
import { Firefox } from "./firefox.js";
import { Gate } from "./gate.js";
import { Person } from "./person.js";
import { WebKit } from "./webkit.js";

for (const Engine of [Firefox, WebKit]) {
  const test = base.extend({
    gate: async ({ server, launch }, use) => use(await launch(new Gate(server))),

    person: async ({ gate, launch }, use, testInfo) => {
      const browser = await launch(new Engine(gate));
      await use(new Person(browser));
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("page", { body: await browser.evaluate(() => document.body.innerText) });
      expect(browser.faults).toEqual([]);
    },
  });

  test(`${Engine.name}: a race goes on through a reload and an outage`, async ({ server, launch, gate, person }) => {
    const { browser } = person;
    await browser.goto(`${server.url}?size=3x3`);
    await person.picture("#goal canvas");
    await person.click("Race friends");
    await person.reads("#seats-title").toBe("1 racer");
    const code = await browser.evaluate(() => document.body.dataset.code);
    const rival = await launch(new Pupils(server, code, ["Bob"]));
    await person.click("Start the race");
    await person.racing();
    const dealt = await person.picture(".rival canvas");
    await rival.play(1);
    await person.picture(".rival canvas", dealt);

    const letters = await person.solution();
    await person.play(letters.slice(0, 2));
    await person.reads("#moves").toBe("2");
    const board = await person.board();
    await browser.reload();
    await person.racing();
    expect(await person.board()).toBe(board);

    await server.kill();
    await person.reads("#connection-sign").toMatch(/\w/);
    await person.play(letters.slice(2));
    await expect.poll(() => gate.misses, "tries while the server is down").toBeGreaterThan(3);
    await server.start();
    await person.reads("#results-table").toMatch(new RegExp(`Bob.*you.*\\s${letters.length}\\b`, "s"));
    await person.reads("#connection-sign").toBe("");
  });

  test(`${Engine.name}: a lesson has its console, private link, wall and replay`, async ({ server, launch, person }) => {
    const { browser } = person;
    const { code, hostToken } = await server.createRoom({ kind: "classroom", seed: "friday" });
    // Only localhost has navigator.clipboard, so the two copy in different ways.
    for (const root of [`http://localhost:${server.port}/`, server.url]) {
      const link = `${root}r/${code}/host#${hostToken}`;
      await browser.goto(link);
      await person.click("Private host link");
      await person.click("Copy the link");
      await person.reads("#toasts").toContain("Link copied");
      await person.sees(() => document.querySelectorAll("dialog[open]").length).toBe(0);
      await browser.goto(root);
      await person.click("", "#code-input");
      await browser.press("Control", "v");
      await person.sees(() => document.querySelector("#code-input").value).toBe(link);
    }

    const pupils = await launch(new Pupils(server, code, ["Ada", "Bob"]));
    await browser.goto(`${server.url}r/${code}/host`);
    await person.reads("#seat-list").toMatch(/Ada.*Bob/s);
    await person.click("Start round 1");
    await pupils.play(1, { moves: 1 });

    await browser.goto(`${server.url}r/${code}/watch`);
    const early = await person.picture("#boards canvas");
    await pupils.play(1, { moves: 2 });
    await person.picture("#boards canvas", early);
    await pupils.play(1, { gapMs: 100 });
    await person.reads("#podium").toMatch(/Ada|Bob/); // a class of two has one leader

    await browser.goto(`${server.url}r/${code}/replay/1`);
    await person.reads("main").toMatch(/Par is \d+ moves?/);
    await person.picture("#boards canvas");
    await person.sees(() => document.querySelectorAll(".slot.solved").length, "it plays by itself").toBeGreaterThan(1);
  });
}
