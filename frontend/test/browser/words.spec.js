// Walks the pages in a pseudo-language. Its fixtures fail a test for any text that bypasses the catalogue.
// `npm run tour` takes the same walk in a real language.

import { openConsole, openWall, Pupils, seat } from "../harness/classroom.js";
import { expect, PHONE } from "../harness/fixtures.js";
import { finishBoard, followArrows } from "../harness/learn.js";
import { press, racing, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { click, LANGUAGE, look, shows, test, TOURING, words } from "../harness/pseudo.js";
import { hostOf, openSockets } from "../harness/sockets.js";

// Names and seeds have no ASCII letters, so they need not be allowed.
const [ADA, BOB, CY] = ["Άδα", "Μπομπ", "Κύρος"];
const SEED = "2024";

async function join(page, server, code, name) {
  await page.goto(`${server.url}r/${code}`);
  await page.getByLabel(words("room.name.label")).fill(name);
  await click(page, "room.door.join");
  await expect(page.locator("#room")).toBeVisible();
}

test("a text that bypasses the catalogue is caught, however briefly it shows", async ({ server, device, texts }) => {
  test.skip(TOURING);
  const page = await device();
  await page.goto(server.url);
  await page.evaluate(() => {
    document.body.appendChild(document.createElement("p")).append("Passing");
    document.body.lastChild.remove();
    document.querySelector("#size").title = "Attribute";
    document.querySelector("#code-input").setCustomValidity("Validity");
    document.title = "{{1}}";
  });
  const strays = [];
  await expect.poll(() => strays.push(...texts.takeStrays()) && strays.toSorted()).toEqual(["Attribute", "Passing", "Validity", "{{1}}"]);
});

test("home: playing alone, its dialogs, bad links and codes, and the host key", async ({ startServer, device, texts }) => {
  const [server, page] = await Promise.all([startServer("--host-key", "open-sesame-1234"), device()]);
  for (const [query, id] of [["size=1x1", "home.link.badSize"], ["seed=", "home.link.badSeed"], ["seed=1&style=2", "home.link.badStyle"], ["depth=21", "home.link.badDepth"], ["rush=1", "home.records.noRush"], ["size=2x2&seed=1", "home.records.known"]]) {
    await page.goto(`${server.url}?${query}`);
    await shows(page, id);
  }
  await expect(page.locator("html")).toHaveAttribute("lang", LANGUAGE);
  await click(page, "board.newScramble");
  await page.keyboard.press("b");
  for (let solves = 0; solves < 5; solves++) {
    const letters = await solution(page);
    await press(page, letters[0]);
    await expect(page.locator("#time"), "a time of 0.00 is no record").not.toHaveText(/^0[.,]0$/);
    await press(page, letters.slice(1));
    await expect(page.locator("#time")).toHaveText(TOURING ? /^\d+[.,]\d\d$/ : /^\d+,\d\d$/);
    await click(page, "home.solo.playAgain");
  }
  await shows(page, "home.records.lineWithBestAverage");
  await click(page, "home.records.clear.label", "home.records.clear.action");
  await click(page, "hint.button");
  await shows(page, "hint.circle");
  await click(page, "controls.title", "dialog.done", "home.solo.copyLink");
  await shows(page, "link.copied");
  await page.evaluate(() => (document.execCommand = () => false));
  await click(page, "home.solo.copyLink", "dialog.done");
  await page.locator("#size").click();
  await click(page, "home.size.play", "code.join");
  await shows(page, "code.malformed");

  await page.locator("#create-classroom").click();
  await page.getByRole("dialog").getByRole("textbox").fill("open-sesame-1234");
  await click(page, "hostKey.action");
  await page.waitForURL(/host$/);
  texts.allow(page.url().split("/").at(-2));
  await shows(page, "console.next.projector");
  await page.locator(".format").nth(1).click();
  await expect(page.locator(".format").nth(1)).toHaveAttribute("aria-pressed", "true");
  await page.goto(server.url);
  await shows(page, "home.yourRooms");
  await server.kill();
  await page.locator("#create-friends").click();
  await shows(page, "connection.unreachable");
});

test("home: the daily puzzle, and a challenge of it", async ({ server, device, texts }) => {
  const page = await device();
  await page.clock.setSystemTime("2027-01-20T12:00Z");
  await page.goto(`${server.url}?daily`);
  await click(page, "home.daily.start");
  await shows(page, "home.daily.running");
  await page.keyboard.press("Space");
  await press(page, await solution(page));
  await click(page, "home.daily.share", "home.daily.copy", "challenge.button");
  texts.allow(await page.locator("body").getAttribute("data-suggested-name"));
  await page.getByRole("dialog").getByRole("textbox").fill(ADA);
  await click(page, "challenge.name.action");
  const link = await page.locator(".share-preview span").textContent();
  texts.allow(link.split("/").at(-1));
  await click(page, "link.copy");
  await shows(page, "home.challenges.noneYet");
});

test("Learn: every step, a tile that cannot slide, a broken row, and no hint", async ({ server, device }) => {
  const page = await device();
  await page.goto(`${server.url}learn`);
  await page.locator(".tile:not(.movable)").first().click();
  await shows(page, "learn.blocked");
  await finishBoard(page);
  await click(page, "learn.next");
  for (const step of await page.locator("#steps button").all()) {
    await step.click();
    await followArrows(page, 3);
  }
  await page.locator("#steps button").nth(2).click();
  await press(page, "DLU");
  await shows(page, "hint.followUnder");
  await press(page, "RDR");
  await expect(page.locator("#coach")).toHaveAttribute("data-mood", "oops");
  await finishBoard(page);
  await server.kill();
  await click(page, "learn.next");
  await shows(page, "learn.cutOff");
});

test("a friends' room: the door, the lobby, every dialog, two rounds and a lost connection", async ({ server, device, texts }) => {
  const [host, friend, room] = await Promise.all([device(), device(PHONE), server.createRoom({ width: 2, height: 2, classic: true })]);
  await openConsole(host, server, room);
  await shows(host, "console.seats.noRacers");
  await join(host, server, room.code, ADA);
  await press(host, await solution(host));
  await click(host, "room.practice.another", "settings.title", "dialog.save", "room.rename.button", "dialog.cancel", "room.addBot.title", "room.addBot.action");
  await expect(host.locator("#seat-list li")).toHaveCount(2);
  texts.allow((await server.api(`/${room.code}`)).racers[1].name);
  await click(host, "room.remove.button");
  await expect(host.locator("#seat-list li")).toHaveCount(1);
  const tab = await host.context().newPage();
  await tab.goto(host.url());
  await shows(tab, "room.door.heldAs");
  await tab.close();

  await click(host, "room.next.start");
  await racing(host);
  await shows(host, "room.rivals.alone");
  await join(friend, server, room.code, BOB);
  await shows(friend, "room.rivals.late");
  await click(host, "room.rivals.letIn");
  await solve(host);
  await shows(host, "verdict.won");
  await click(host, "room.remove.pick", "room.remove.next", "dialog.cancel");
  await solve(friend);
  await shows(friend, "verdict.place");
  await shows(friend, "room.next.waitForHostAgain");
  await expect(friend.locator("#results-table td small")).not.toHaveCount(0);

  await click(host, "room.remove.button", "dialog.cancel", "settings.title");
  await host.locator("[name=hideBoards]").check();
  await click(host, "dialog.save", "room.next.rematch");
  await racing(friend);
  await shows(friend, "room.rivals.hidden");
  await click(friend, "room.leave.action", "room.leave.stay", "room.giveUp.action", "room.giveUp.action");
  await shows(host, "room.rivals.gaveUp");
  await click(host, "round.end.button", "round.end.action");
  await shows(host, "verdict.tilesHome");
  await shows(host, "room.results.runningScore");

  await click(host, "room.remove.button");
  await host.locator("[name=ban]").check();
  await click(host, "expel.action", "expel.lift.button", "expel.lift.action");
  await click(friend, "room.door.tryAgain");
  await expect(host.locator("#seat-list li")).toHaveCount(2);

  await click(host, "room.next.rematch");
  await racing(friend);
  await friend.close();
  await solve(host);
  await shows(host, "round.closing.away");
  await click(host, "round.end.button", "round.end.action", "room.next.rematch");
  await racing(host);
  await server.kill();
  await solve(host);
  await shows(host, "verdict.notYet");
  await expect(host.locator("#race-alert")).not.toBeEmpty();
  await click(host, "room.remove.pick");
  await shows(host, "connection.unreachable");
  await click(host, "round.end.button", "round.end.action");
  await shows(host, "room.notConnected");
});

test("a racer's help: a head start, hints, a finisher's pastimes and a rush", async ({ server, device }) => {
  const [ada, bob, room] = await Promise.all([device(), device(PHONE), server.createRoom({ hints: true, headStarts: true, finishSeconds: 30 })]);
  const sendAsHost = await hostOf(server, room);
  await join(ada, server, room.code, ADA);
  await join(bob, server, room.code, BOB);
  await sendAsHost({ type: "start" });
  await shows(ada, "room.headStart.notYet");
  await solve(ada);
  await click(ada, "room.practice.offer", "room.watchRace", "room.rivals.hide", "room.rivals.show");
  await sendAsHost({ type: "sendHint", round: 1, racer: 2 });
  await expect(bob.locator("#hint-text")).not.toBeEmpty();
  await press(bob, (await solution(bob))[0]);
  await expect(ada.locator(".rival")).toContainText(new RegExp(words("score.moves").source.slice(1, -1)));
  await sendAsHost({ type: "end" });
  await shows(bob, "verdict.over");
  await sendAsHost({ type: "start" });
  await shows(bob, "room.headStart.own");
  await racing(bob);
  await sendAsHost({ type: "end" });
  await sendAsHost({ type: "settings", settings: { rush: true, headStarts: false } });
  await shows(bob, "verdict.over");
  await sendAsHost({ type: "start" });
  await solve(ada);
  await shows(bob, "score.boards");
  await click(ada, "room.giveUp.action", "dialog.keepGoing");
  await sendAsHost({ type: "end" });
  await shows(ada, "room.deed.boards");
});

test("an open round: a challenge's door, its ghost and its table, and homework", async ({ server, device, texts }) => {
  texts.allow("UTC");
  const room = await server.createRoom({ depth: 4 });
  const [ada, bob, other] = await Promise.all([1, 2, 3].map(() => device({ timezoneId: "UTC" })));
  await join(ada, server, room.code, ADA);
  await (await hostOf(server, room))({ type: "start" });
  await solve(ada);
  await click(ada, "challenge.button");
  const link = await ada.getByRole("dialog").getByText(/^http/).textContent();
  texts.allow(link.split("/").at(-1));
  await ada.goto(link);
  await shows(ada, "room.duel.noAnswerYet");
  await bob.goto(link);
  await bob.getByLabel(words("room.name.label")).fill(BOB);
  await click(bob, "room.open.begin");
  await shows(bob, "room.ghosts.what");
  await solve(bob);
  await shows(bob, "room.open.soFar");
  await click(ada, "room.open.extend", "dialog.save", "room.open.close", "room.open.close");
  await shows(ada, "room.next.open");
  await other.goto(link);
  await shows(other, "room.door.challengeOver");

  const { code: classCode, hostToken } = await server.createRoom({ kind: "classroom" });
  const sendAsHost = await hostOf(server, { code: classCode, hostToken });
  await sendAsHost({ type: "start", round: 1, settings: { openSeconds: 3600, rush: true } });
  await join(bob, server, classCode, BOB);
  await click(bob, "room.open.begin");
  await solve(bob);
  await click(bob, "room.notYou.button", "room.notYou.stay", "room.giveUp.action", "room.giveUp.action");
  await shows(bob, "room.open.handedIn");
  await sendAsHost({ type: "rerun", racer: 1 });
  await shows(bob, "room.open.rerun");
});

test("a racer's matches: teams and their dialogs, a knockout, first to N and an average", async ({ server, device }) => {
  const [room, ada] = await Promise.all([server.createRoom({ teams: 2, depth: 4 }), device()]);
  await ada.addInitScript((hosted) => location.origin !== "null" && localStorage.setItem("sliderace.hosted", hosted), JSON.stringify([{ code: room.code, token: room.hostToken, kind: "friends", savedAt: Date.now() }]));
  await join(ada, server, room.code, ADA);
  const send = await openSockets(server, room.code, [{ role: "racer", name: BOB, hostToken: room.hostToken }]);
  await click(ada, "room.match.changeTeams", "team.shuffle", "format.title", "dialog.cancel", "room.onlyHost.button", "dialog.cancel");
  const formats = [[{ teams: 0, knockout: true }, "room.duel.won"], [{ knockout: false, firstTo: 2 }, "match.pointFor.single"], [{ firstTo: 0, standingsBy: "ao5" }, "standings.bySolves"]];
  for (const [i, [settings, id]] of formats.entries()) {
    await send({ type: "settings", settings });
    await send({ type: "start", round: i + 1 });
    await solve(ada);
    await send({ type: "giveUp", round: i + 1 });
    await shows(ada, id);
    await expect(ada.locator("#results")).toBeVisible();
  }
  await click(ada, "room.match.restart", "room.match.restart");
  await shows(ada, "format.ao5.rule");
});

test("Ready and reactions", async ({ server, device }) => {
  const [{ code }, ada, wall] = await Promise.all([server.createRoom(), device(), device()]);
  await Promise.all([join(ada, server, code, ADA), openWall(wall, server, code)]);
  await click(ada, "ready.button", "reaction.clap");
  await click(wall, "reaction.wow");
  await shows(wall, "ready.some");
});

test("a pupil's ways in, and their progress", async ({ server, device }) => {
  const room = await server.createRoom({ kind: "classroom", title: "4β", depth: 4 });
  const [pupil, teacher] = [await device(PHONE), await hostOf(server, room)];
  await join(pupil, server, room.code, ADA);
  await teacher({ type: "start" });
  await solve(pupil);
  await shows(pupil, "room.deed.inTime");
  await teacher({ type: "newLesson" });
  await click(pupil, "room.card.have", "room.door.join");
  await shows(pupil, "room.card.length");
  await click(pupil, "room.name.new");
  await pupil.getByLabel(words("room.name.label")).fill("αδα");
  await click(pupil, "room.door.join", "room.areYou.no");
  await shows(pupil, "room.name.anothers");
  await click(pupil, "room.door.join", "room.areYou.yes", "room.progress.button");
  await shows(pupil, "room.progress.title");
  await click(pupil, "dialog.done", "room.notYou.button", "room.notYou.action");
  await shows(pupil, "room.door.letGo");
  await pupil.goto(server.url);
  await expect(pupil.locator("#hosted")).toBeVisible();
});

test("a lesson: the console and the wall in each phase, the print-out and the replay", async ({ server, launch, device, texts }) => {
  const room = await server.createRoom({ kind: "classroom", countdownSeconds: 2, plan: [{ seed: SEED }, { seed: SEED, limitSeconds: 90 }], pauseSeconds: 300 });
  const [teacher, wall, pupil] = await Promise.all([device(), device(), device(PHONE)]);
  await pupil.goto(`${server.url}r/${room.code}/host`);
  await shows(pupil, "console.closed.noLink");
  await Promise.all([openConsole(teacher, server, room), openWall(wall, server, room.code)]);
  await click(teacher, "console.plan.change", "console.plan.add", "dialog.cancel", "console.hostLink.button", "dialog.cancel", "console.delete.button", "dialog.cancel");
  await teacher.getByLabel(words("console.names.generated")).check();
  await shows(teacher, "console.names.generatedHelp");
  await pupil.goto(`${server.url}r/${room.code}`);
  await shows(pupil, "room.name.surprise");
  await click(teacher, "console.list.title");
  await teacher.locator("textarea").fill([ADA, BOB, CY, "Δάφνη"].join("\n"));
  await shows(teacher, "console.list.found");
  await click(teacher, "console.list.use");
  await shows(teacher, "console.list.inUse");
  await click(teacher, "console.list.forget.button", "dialog.cancel", "console.list.title");
  for (const id of ["console.list.remove.button", "console.list.erase.button"]) {
    await teacher.locator(".list-pupils").getByText(words(id)).first().click();
    await click(teacher, "dialog.cancel");
  }
  await click(teacher, "console.list.bringIn");
  texts.allow("A", "B"); // as a spreadsheet heads its columns
  await teacher.locator("input[type=file]").setInputFiles({ name: "α", mimeType: "text/csv", buffer: Buffer.from(`Όνομ;Επώνυμ\n${ADA};${BOB}\n${CY};${ADA}`) });
  await click(teacher, "console.list.rightColumns", "console.list.leave");
  await shows(teacher, "console.list.going");
  await click(teacher, "dialog.cancel");
  await pupil.reload();
  await pupil.getByRole("button", { name: ADA }).click();
  await shows(pupil, "room.next.waitForTeacher");
  const bob = await launch(new Pupils(server, room.code, [BOB]));
  await shows(wall, "wall.lobby.ready");

  await click(teacher, "console.next.start");
  await racing(pupil);
  await press(pupil, (await solution(pupil))[0]);
  await bob.play(1);
  await launch(new Pupils(server, room.code, [CY]));
  await shows(teacher, "console.next.letIn");
  await expect(teacher.locator("#next-words")).toContainText(ADA);
  await wall.getByRole("button", { name: BOB }).click();
  await expect(wall.locator("#spotlight-score")).toContainText("·");
  for (const [name, choice] of [[CY, "console.seat.rename"], [ADA, "console.seat.handOver"], [ADA, "expel.action"], [ADA, "console.seat.ban"]]) {
    await seat(teacher, name).click();
    await look(teacher);
    await teacher.getByRole("dialog").getByRole("button", { name: new RegExp(words(choice).source.replace(/\$$/, "")) }).click();
    await click(teacher, "dialog.cancel");
  }
  await click(teacher, "round.end.button", "round.end.action");
  await shows(wall, "wall.won.single");
  await shows(pupil, "room.next.startsIn");
  await click(teacher, "console.next.wait");
  await shows(teacher, "console.next.isNextOf");
  await teacher.getByLabel(words("console.results.flaggedRound")).check();
  await shows(teacher, "console.sheet.flags");
  await click(teacher, "console.share.button", "console.share.action");

  await teacher.locator("[name=hideBoards]").check();
  await click(teacher, "console.next.start");
  await solve(pupil);
  await expect(wall.locator(".lanes .solved")).toHaveCount(1);
  await click(teacher, "round.end.button", "round.end.action");
  await shows(teacher, "console.next.allPlayed");
  await shows(pupil, "standings.final");
  await expect(wall.locator("#results.final")).toBeVisible();
  await click(teacher, "console.void.button", "console.void.action");
  await shows(teacher, "console.sheet.void");
  await teacher.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(teacher.locator("#printout h1")).toHaveText(words("console.results.printTitle"));

  for (const round of [1, 2]) {
    await pupil.goto(`${server.url}r/${room.code}/replay/${round}`);
    await shows(pupil, "replay.shortest.made");
    await pupil.locator("#scrub").press("End");
    await shows(pupil, "replay.transport.again");
  }
  await server.kill();
  await shows(wall, "connection.lost");
  await shows(teacher, "connection.lost");
  await teacher.locator("[name=locked]").click();
  await shows(teacher, "console.notConnected");
  await expect(teacher.locator("[name=locked]")).not.toBeChecked();
});

test("a term on the console: cards, a new lesson, the term and the host's link", async ({ server, launch, device, texts }) => {
  const room = await server.createRoom({ kind: "classroom", rush: true, title: "Ωμέγα" });
  const host = { token: room.hostToken };
  await server.api(`/${room.code}/roster`, { ...host, method: "PUT", body: [ADA, BOB].join("\n") });
  for (const { card } of (await server.api(`/${room.code}/cards`, host)).cards) texts.allow(card);
  for (const text of [`${server.url}r/${room.code}/host`, `${server.url}r/${room.code}`, room.hostToken]) texts.allow(text);
  const teacher = await openConsole(await device(), server, room);
  await click(teacher, "console.cards.button");
  await teacher.locator("[name=hostLink]").check();
  await shows(teacher, "console.cards.ready");
  await teacher.locator("[name=pupil]").selectOption(BOB);
  await click(teacher, "console.cards.replace.button");
  for (let dialogs = 2; dialogs > 0; dialogs--) await teacher.keyboard.press("Escape");
  const pupils = await launch(new Pupils(server, room.code, [ADA, CY]));
  for (const choice of ["console.seat.really", "console.list.erase.button"]) {
    await seat(teacher, CY).click();
    await teacher.getByRole("dialog").getByRole("button", { name: new RegExp(words(choice).source.replace(/\$$/, "")) }).click();
    await click(teacher, "dialog.cancel");
  }
  await click(teacher, "console.next.start");
  await pupils.play(1);
  await click(teacher, "round.end.button", "round.end.action");
  await teacher.clock.setFixedTime(Date.now() + 2 * 86_400_000);
  await click(teacher, "console.lesson.start");
  await shows(teacher, "console.results.noneYet");
  await click(teacher, "console.term.button");
  await teacher.getByRole("button", { name: ADA }).click();
  await shows(teacher, "console.term.attended");
  await teacher.reload();
  await click(teacher, "console.hostLink.button", "console.hostLink.replace.button", "console.hostLink.replace.action");
  await shows(teacher, "console.hostLink.keepNew");
});

test("homework on the console and the wall", async ({ server, device, texts }) => {
  const room = await server.createRoom({ kind: "classroom", names: "list", seed: SEED });
  await server.api(`/${room.code}/roster`, { token: room.hostToken, method: "PUT", body: [ADA, BOB, CY].join("\n") });
  texts.allow("UTC");
  const [teacher, wall] = await Promise.all([1, 2].map(() => device({ timezoneId: "UTC" })));
  await Promise.all([openConsole(teacher, server, room), openWall(wall, server, room.code)]);
  await click(teacher, "console.homework.set");
  await teacher.locator("[type=time]").fill("");
  await shows(teacher, "console.deadline.empty");
  await teacher.locator("[type=time]").fill("12:00");
  await click(teacher, "console.homework.setIt", "console.message.copy", "console.homework.extend", "dialog.save");
  const send = await openSockets(server, room.code, [ADA, BOB].map((name) => ({ role: "racer", name })));
  for (const pupil of [0, 1]) await send({ type: "begin", round: 1 }, pupil);
  await expect(teacher.locator("#running view-board")).toHaveCount(2);
  await send({ type: "giveUp", round: 1 });
  await shows(wall, "wall.open.done");
  await teacher.locator("#done .seat").click();
  await teacher.getByRole("dialog").getByRole("button", { name: new RegExp(words("console.rerun.button").source.replace(/\$$/, "")) }).click();
  await click(teacher, "console.rerun.button", "console.homework.close", "open.keepOpen", "console.next.start", "console.homework.closeAndStart");
  await shows(wall, "wall.open.lastRuns");
  await click(teacher, "console.homework.dontStart", "console.homework.dontWait", "round.end.action");
  await shows(teacher, "console.sheet.notDone");
  texts.allow((await server.api(`/${room.code}`)).race.seed);
  await click(teacher, "console.term.button");
  await shows(teacher, "console.term.onlyHomework");
});

test("a rush: alone, and on the console with a hint", async ({ server, launch, device }) => {
  const [page, room] = await Promise.all([device(), server.createRoom({ kind: "classroom", rush: true })]);
  await page.clock.install();
  await page.goto(`${server.url}?rush=1`);
  await press(page, await solution(page));
  await page.clock.fastForward(60_000);
  await shows(page, "home.rush.over");
  await openConsole(page, server, room);
  const pupils = await launch(new Pupils(server, room.code, [ADA]));
  await click(page, "console.next.start");
  await pupils.play(1, { moves: 0 });
  await shows(page, "score.boards");
  await page.clock.fastForward(15_000);
  await click(page, "console.hint.sendTo");
  await shows(page, "console.hint.sent");
  await click(page, "round.end.button", "round.end.action");
  await shows(page, "console.totals.hints");
});

test("a crowd: following a rival, and a long table", async ({ server, launch, device }) => {
  const [page, room] = await Promise.all([device(), server.createRoom()]);
  const sendAsHost = await hostOf(server, room);
  await launch(new Pupils(server, room.code, Array.from({ length: 13 }, (_, i) => `${BOB} ${i}`)));
  await join(page, server, room.code, ADA);
  await sendAsHost({ type: "start" });
  await racing(page);
  await click(page, "room.follow.button", "room.follow.action");
  await sendAsHost({ type: "end" });
  await shows(page, "room.results.shortened");
});

test("the server's words: missing pages, and refusals by HTTP and by socket", async ({ server, device }) => {
  const [teacher, pupil, wall, room] = await Promise.all([device(), device(PHONE), device(), server.createRoom({ kind: "classroom" })]);
  for (const path of ["nowhere", "r/222222"]) {
    await pupil.goto(server.url + path);
    await shows(pupil, "missing.heading");
  }
  await pupil.locator("#code-input").fill("222222");
  await click(pupil, "code.join");
  await expect(pupil.locator("#code-problem")).not.toBeEmpty();
  await pupil.goto(`${server.url}r/${room.code}/replay/1`);
  await shows(pupil, "replay.none");

  await Promise.all([openConsole(teacher, server, room), openWall(wall, server, room.code)]);
  await click(teacher, "console.list.title");
  await teacher.locator("textarea").fill(`${ADA.toLowerCase()}\n${ADA}`);
  await expect(teacher.getByRole("alert")).toContainText(ADA);
  await click(teacher, "dialog.cancel", "console.list.discard.action");
  await join(pupil, server, room.code, ADA);
  await click(pupil, "room.rename.button");
  await pupil.getByRole("dialog").getByRole("textbox").fill(" ");
  await click(pupil, "dialog.save");
  await expect(pupil.locator(".toast")).toHaveText(words("refusal.name.empty"));
  const sendAsHost = await hostOf(server, room);
  await sendAsHost({ type: "remove", racer: 1 });
  await shows(pupil, "room.forPupils.removed");
  await teacher.locator("[name=locked]").check();
  await shows(wall, "wall.lobby.locked");
  await click(pupil, "room.door.joinAgain", "room.door.join");
  await shows(pupil, "room.forPupils.locked");
  await click(teacher, "console.delete.button", "console.delete.action");
  await shows(teacher, "console.closed.gone");
  await shows(wall, "wall.closed");
});

test("a browser that keeps and copies nothing, behind a proxy that drops Upgrade", async ({ server, launch, device, texts }) => {
  const [proxy, page] = await Promise.all([launch(new Proxy([server])), device()]);
  proxy.dropsUpgrade = true;
  await page.addInitScript(() => {
    document.execCommand = () => false;
    Object.defineProperty(window, "localStorage", { value: null });
  });
  await page.goto(proxy.url);
  await page.locator("#create-classroom").click();
  await click(page, "link.keepAction", "link.show", "dialog.done");
  await shows(page, "connection.blocked");
  texts.allow(page.url().split("/").at(-2));
});

test("the wall: a clock that is cut short, and a round that the host ends", async ({ server, launch, device }) => {
  const [wall, room] = await Promise.all([device(), server.createRoom()]);
  const sendAsHost = await hostOf(server, room);
  const [ada, bob] = await Promise.all([ADA, BOB].map((name) => launch(new Pupils(server, room.code, [name]))));
  await openWall(wall, server, room.code);
  await sendAsHost({ type: "start" });
  await ada.play(1);
  await bob.dispose();
  await expect(wall.locator("#closing")).toContainText(BOB);
  await look(wall);
  await sendAsHost({ type: "end" });
  await shows(wall, "verdict.ended.host");
});

test("the wall of a knockout and of teams, and its link for a stream", async ({ server, launch, device }) => {
  const room = await server.createRoom({ knockout: true, firstTo: 2 });
  const [wall, send] = await Promise.all([device(), hostOf(server, room)]);
  const racers = await launch(new Pupils(server, room.code, [ADA, BOB, CY]));
  await openWall(wall, server, room.code);
  await click(wall, "wall.stream.button", "dialog.cancel");
  await send({ type: "start" });
  await shows(wall, "wall.duel.forFun");
  await racers.play(1);
  await shows(wall, "wall.match.nextStage");
  await send({ type: "settings", settings: { knockout: false, firstTo: 0, teams: 2 } });
  await shows(wall, "team.2");
  await send({ type: "start" });
  await racers.play(2);
  await expect(wall.locator("#results-teams li")).toHaveCount(2);
});

test("the wall and the replay of a class's rush", async ({ server, launch, device }) => {
  const room = await server.createRoom({ kind: "classroom", rush: true, shareReplays: true });
  const [wall, send] = await Promise.all([device(), hostOf(server, room)]);
  const pupils = await launch(new Pupils(server, room.code, [ADA, BOB]));
  await openWall(wall, server, room.code);
  await send({ type: "start" });
  await shows(wall, "wall.rush.getOn");
  await pupils.play(1, { boards: 6 });
  await expect(wall.locator("#together-count")).toHaveText("12");
  await look(wall);
  await send({ type: "end" });
  await expect(wall.locator("#results-together")).toContainText("12");
  await look(wall);
  await wall.goto(`${server.url}r/${room.code}/replay/1`);
  await shows(wall, "replay.tryRush");
  await wall.getByLabel(words("replay.details")).check();
  await expect(wall.locator("#results tbody tr")).toHaveCount(2);
});

test("one's own solves, and their replays", async ({ server, device }) => {
  const page = await device();
  const follow = (id) => page.getByRole("link", { name: words(id) }).first().click();
  await page.goto(`${server.url}practice?size=3x3&depth=4&solve=1`);
  await shows(page, "practice.watch.gone");
  await page.evaluate(() => localStorage.setItem("sliderace.records.3×3.depth8", JSON.stringify({ recent: [900, null, 800, 700, null] })));
  await follow("practice.title");
  await follow("practice.play");
  await click(page, "hint.button");
  await expect(page.locator("#hints")).toHaveText("1");
  await press(page, await solution(page));
  await follow("practice.watchAgain");
  await shows(page, "practice.watch.perfect");
  await follow("practice.title");
  await shows(page, "practice.list.uncounted");
  await page.locator("#kinds a").last().click();
  await shows(page, "practice.chart.help");
});

test("the console in each format", async ({ server, launch, device, texts }) => {
  const room = await server.createRoom({ width: 3, height: 3, depth: 4, countdownSeconds: 1 });
  texts.allow(room.code);
  const host = await openConsole(await device(), server, room);
  const racers = await launch(new Pupils(server, room.code, [ADA, BOB, CY]));
  for (const [i, format] of ["knockout", "firstTo", "ao5", "teams", "together"].entries()) {
    await click(host, "console.match.change");
    await host.locator(`[name="format"][value="${format}"]`).check();
    await click(host, "dialog.save");
    await expect(host.locator("#format-now p").first()).toHaveText(words(`format.${format}.name`));
    await host.locator("#next-actions .primary").click();
    await racers.play(i + 1);
    if (format === "together") await click(host, "round.end.button", "round.end.action");
    await expect(host.locator("#sheet-tabs label")).toHaveCount(i + 2);
    if (format !== "teams") continue;
    await host.locator(".member").first().click();
    await click(host, "dialog.close", "team.balance", "dialog.cancel", "console.match.restart", "dialog.cancel");
  }
});
