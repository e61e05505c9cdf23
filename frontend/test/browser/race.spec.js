import { expect, LAPTOP, MOVING, PHONE, test } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, readBoard, resultRows, solution, solve } from "../harness/play.js";
import { Proxy } from "../harness/proxy.js";
import { Server } from "../harness/servers.js";

const sign = (page) => page.locator("#connection-sign");
const rival = (page, name) => page.locator(".rival", { hasText: name });

for (const backEnd of ["embedded", "Redis"]) {
  test(`three browsers race through a reload and kill -9, on the ${backEnd} back end`, async ({ launch, startRedis, device }) => {
    const server = await launch(new Server({ redis: backEnd === "Redis" && (await startRedis()) }));
    const room = await server.createRoom({ seed: "friday" });
    const pages = await Promise.all([device(LAPTOP), device({ ...PHONE, ...MOVING }), device(LAPTOP)]);
    const [ada, bob, cy] = pages;
    await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, server, room.code, "Bob"), join(cy, server, room.code, "Cy")]);
    await button(ada, "Start the race").click();
    await Promise.all(pages.map(racing));
    expect(await Promise.all(pages.map(readBoard))).toEqual(Array(3).fill("0 2 1/6 7 5/4 3 8"));
    const letters = await solution(ada);

    await press(bob, letters.slice(0, 3));
    await expect(rival(ada, "Bob")).toContainText("3 moves");
    const [board, seconds] = [await readBoard(bob), Number(await bob.locator("#time").textContent())];
    await bob.reload();
    await racing(bob);
    expect(await readBoard(bob)).toBe(board);
    expect(Number(await bob.locator("#time").textContent())).toBeGreaterThanOrEqual(seconds);

    await press(cy, letters.slice(0, 2));
    await server.kill();
    await expect(ada.locator("#race-alert")).toContainText("Keep playing");
    await press(ada, letters);
    await expect(ada.locator("#verdict")).toContainText("Not counted yet");
    await press(cy, letters.slice(2, 6));
    await cy.goto("about:blank");
    await server.start();
    await cy.goto(`${server.url}r/${room.code}`);
    await expect(ada.locator("#verdict")).toContainText("You Win!");
    await expect(sign(ada)).toBeEmpty();
    await expect(rival(bob, "Cy")).toContainText("6 moves");

    await press(bob, letters.slice(3));
    await expect(bob.locator("#verdict")).toContainText("2nd so far");
    await press(cy, letters.slice(6));
    await expect(cy.getByText(`Par is ${letters.length} moves`)).toBeVisible();
    const rows = (await resultRows(cy)).map(([place, name, , moves]) => [place, name, moves]);
    expect(rows).toEqual(["Ada", "Bob", "Cyyou"].map((name, i) => [String(i + 1), name, `${letters.length} par`]));
  });
}

test("a racer who reloads while Redis is away plays on, and loses nothing", async ({ launch, startRedis, device }) => {
  const redis = await startRedis();
  const server = await launch(new Server({ redis }));
  const room = await server.createRoom({ seed: "friday" });
  const [ada, bob] = await Promise.all([device(), device(PHONE)]);
  await Promise.all([joinAsHost(ada, server, room, "Ada"), join(bob, server, room.code, "Bob")]);
  await button(ada, "Start the race").click();
  await Promise.all([racing(ada), racing(bob)]);
  const letters = await solution(bob);
  await press(ada, letters[0]);

  await redis.kill();
  await press(bob, letters.slice(0, 4));
  await bob.reload();
  await racing(bob);
  await expect(bob.locator("#moves")).toHaveText("4");
  await press(bob, letters.slice(4));
  await expect(sign(ada)).not.toBeEmpty();
  await redis.start();
  await expect(bob.locator("#verdict")).toContainText("You Win!");
  await expect(rival(ada, "Bob")).toContainText("✓");
  await expect(sign(ada)).toBeEmpty();
});

test("a race across two instances outlives the death of one", async ({ launch, startRedis, device }) => {
  const redis = await startRedis();
  const servers = await Promise.all([launch(new Server({ redis })), launch(new Server({ redis }))]);
  const proxy = await launch(new Proxy(servers));
  const room = await servers[0].createRoom({ seed: "friday" });
  const [ada, bob] = await Promise.all([device(), device(PHONE)]);
  await joinAsHost(ada, proxy, room, "Ada");
  await join(bob, proxy, room.code, "Bob");
  expect(proxy.tunnels.map(({ server }) => server.port)).toEqual(servers.map(({ port }) => port));
  await button(ada, "Start the race").click();
  await racing(ada);
  const letters = await solution(ada);
  await racing(bob);
  await Promise.all([ada, bob].map((page) => press(page, letters.slice(0, 5))));
  await expect(rival(bob, "Ada")).toContainText("5 moves");

  await servers[0].kill();
  await press(ada, letters.slice(5));
  await expect(ada.locator("#verdict")).toContainText("You Win!");
  await solve(bob);
  await resultRows(ada);
  const { rounds } = await servers[1].api(`/${room.code}/results`, { token: room.hostToken });
  expect(rounds[0].results).toMatchObject(["Ada", "Bob"].map((name) => ({ name, solved: true, moves: letters.length })));
});
