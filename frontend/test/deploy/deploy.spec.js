import { execFileSync } from "node:child_process";
import { HOST } from "../harness/chromium.js";
import { expect, LAPTOP, PHONE, test as base } from "../harness/fixtures.js";
import { button, join, joinAsHost, press, racing, solution, solve } from "../harness/play.js";
import { Server } from "../harness/servers.js";
import { ComposeProxy, Prometheus, shipped, TlsProxy } from "./programs.js";

const test = base.extend({
  instances: async ({ launch, startRedis }, use) => {
    const redis = await startRedis();
    const instance = () => launch(new Server({ redis, args: ["--trusted-proxies", "127.0.0.1/32", "--room-burst", "100000"] }));
    await use([await instance(), await instance()]);
  },
});

const connections = (instances) => Promise.all(instances.map((instance) => instance.metric("sliderace_connections")));

/** The status of a request that the page makes, through the proxy. */
const status = (page, path, options) => page.evaluate(async (args) => (await fetch(...args)).status, [path, options]);

/** Reloads one of two racers until the balancer gives each an instance of their own. */
async function spread(page, instances) {
  for (let tries = 0; ; tries++) {
    await expect.poll(async () => (await connections(instances)).reduce((a, b) => a + b)).toBe(2);
    if ((await connections(instances))[0] === 1) return;
    if (tries % 2) await status(page, "../healthz"); // shifts the round robin by one
    await page.reload();
    await expect(page.locator("#room")).toBeVisible();
  }
}

async function expectDashboardAndAlertsToHaveData(prometheus) {
  const { panels } = JSON.parse(shipped("grafana/dashboard.json"));
  const queries = panels.flatMap(({ targets = [] }) => targets.map(({ expr }) => expr.replace(/\$__(rate_interval|range)/g, "5m")));
  const alertMetrics = shipped("prometheus/alerts.yml").match(/\b(sliderace|process)_\w+/g);
  expect(queries.length).toBeGreaterThan(10);
  for (const query of [...queries, ...alertMetrics]) {
    await expect.poll(() => prometheus.query(query), { message: query }).not.toEqual([]);
  }
}

test("a race over TLS, under /race/, on two instances, fills the dashboard", async ({ launch, instances, device }) => {
  const proxy = await launch(new TlsProxy(instances));
  // One instance is told its address, as the manual advises. The other must work it out.
  await instances[1].kill();
  instances[1].args.push("--public-url", proxy.url);
  await instances[1].start();
  const prometheus = await launch(new Prometheus(instances));
  const room = await instances[0].createRoom();
  const [ada, bob] = [await device({ ...LAPTOP, ignoreHTTPSErrors: true }), await device({ ...PHONE, ignoreHTTPSErrors: true })];
  const strays = [];
  ada.on("response", (answer) => (answer.status() >= 400 || !answer.url().startsWith(proxy.url)) && strays.push(answer.url()));

  await joinAsHost(ada, proxy, room, "Ada");
  await join(bob, proxy, room.code, "Bob");
  await spread(bob, instances);
  await expect(ada.getByText(`${new URL(proxy.url).host}/race/r/${room.code}`)).toBeVisible();
  await expect.poll(() => ada.getByRole("img", { name: /QR/ }).evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect.poll(() => prometheus.query("up")).toEqual([1, 1]); // a rate needs a sample from before the race

  await button(ada, "Start the race").click();
  const moves = (await solve(ada)).length + (await solve(bob)).length;
  for (const page of [ada, bob]) await expect(page.getByRole("row", { name: /Bob/ }).first()).toBeVisible();
  expect(strays).toEqual([]);

  await expect.poll(() => prometheus.query("sum(sliderace_moves_total)")).toEqual([moves]);
  await expect.poll(() => prometheus.query("sliderace_solves_total")).toEqual([1, 1]);
  await expectDashboardAndAlertsToHaveData(prometheus);
  execFileSync("promtool", ["check", "metrics"], { input: await (await fetch(`${instances[0].directUrl}metrics`)).text() });

  await bob.goto(proxy.url.slice(0, -1));
  await expect(bob).toHaveURL(proxy.url);
  expect(await status(bob, "metrics")).toBe(404);
  for (let turn = 0; turn < instances.length; turn++) {
    const made = await bob.evaluate(async () => (await fetch("api/rooms", { method: "POST" })).json());
    expect(made.url).toBe(`${proxy.url}r/${made.code}`);
  }
  const bigList = { method: "PUT", headers: { Authorization: `Bearer ${room.hostToken}` }, body: "Cy\nDee".padEnd(1_500_000) };
  expect(await status(bob, `api/rooms/${room.code}/roster`, bigList)).toBe(200);
});

test("behind the Compose file's proxy, a racer outlives its instance", async ({ launch, instances, device }) => {
  const proxy = await launch(new ComposeProxy(instances));
  const room = await instances[0].createRoom();
  const ada = await device();
  await joinAsHost(ada, proxy, room, "Ada");
  await button(ada, "Start the race").click();
  await racing(ada);
  const letters = await solution(ada);

  const [hers, other] = (await connections(instances))[0] ? instances : instances.toReversed();
  await hers.kill();
  await press(ada, letters);
  const results = async () => (await other.api(`/${room.code}/results`, { token: room.hostToken })).rounds[0]?.results;
  await expect.poll(results).toMatchObject([{ name: "Ada", solved: true, moves: letters.length }]);
});

/** Asks for pages, rooms and results on several connections, until `stop`, which gives what failed. */
function keepAsking(request, site, room) {
  const asHost = { headers: { Authorization: `Bearer ${room.hostToken}` } };
  const asks = [
    ["", {}],
    [`r/${room.code}`, {}],
    [`api/rooms/${room.code}`, {}],
    [`api/rooms/${room.code}/results`, asHost],
    ["api/rooms", { method: "POST" }],
  ];
  const load = { answered: 0, stopped: false };
  const failures = asks.map(async ([path, options]) => {
    const failed = [];
    for (; !load.stopped; load.answered++) {
      const answer = await request.fetch(site + path, { ...options, ignoreHTTPSErrors: true });
      if (!answer.ok()) failed.push(`${answer.status()} for /${path}`);
    }
    return failed;
  });
  load.stop = async () => {
    load.stopped = true;
    return (await Promise.all(failures)).flat();
  };
  return load;
}

for (const Proxy of [TlsProxy, ComposeProxy]) {
  test(`behind ${Proxy.name}, replacing each instance in turn fails no request and loses no move`, async ({ launch, instances, device, request }) => {
    const proxy = await launch(new Proxy(instances));
    const room = await instances[0].createRoom();
    const ada = await device({ ...LAPTOP, ignoreHTTPSErrors: true });
    await joinAsHost(ada, proxy, room, "Ada");
    await button(ada, "Start the race").click();
    await racing(ada);
    const letters = await solution(ada);

    const load = keepAsking(request, proxy.url.replace(HOST, "127.0.0.1"), room);
    const loaded = (before = load.answered) => expect.poll(() => load.answered).toBeGreaterThan(before + 50);
    for (const [turn, instance] of instances.entries()) {
      await loaded();
      await Promise.all([instance.kill("SIGTERM"), press(ada, letters[turn])]);
      await loaded();
      await instance.start();
    }
    await loaded();
    expect(await load.stop()).toEqual([]);

    await press(ada, letters.slice(instances.length));
    const results = async () => (await instances[0].api(`/${room.code}/results`, { token: room.hostToken })).rounds[0]?.results;
    await expect.poll(results).toMatchObject([{ name: "Ada", solved: true, moves: letters.length }]);
  });
}
