// The exports in the pseudo-language. The fixture fails the test for any cell that bypasses the catalogue.

import { openConsole, Pupils } from "../harness/classroom.js";
import { PSEUDO } from "../harness/catalogue.js";
import { expect } from "../harness/fixtures.js";
import { click, test } from "../harness/pseudo.js";
import { readWorkbook } from "../harness/workbook.js";

test("the CSV and the workbook, with a flag, an absent pupil and an unfinished board", async ({ server, launch, device, texts }) => {
  const room = await server.createRoom({ kind: "classroom", width: 3, height: 3, countdownSeconds: 1, seed: "2024" });
  const ask = (path, options) => fetch(`${server.directUrl}api/rooms/${room.code}${path}`, { headers: { Authorization: `Bearer ${room.hostToken}` }, ...options });
  await ask("/roster", { method: "PUT", body: "Άδα\nΜπομπ\nΚύρος\nΔάφνη" });
  const [teacher, solvers] = await Promise.all([device(), launch(new Pupils(server, room.code, ["Άδα", "Μπομπ"])), launch(new Pupils(server, room.code, ["Κύρος"]))]);
  await openConsole(teacher, server, room);
  await click(teacher, "console.next.start");
  await solvers.play(1);
  await expect.poll(async () => (await server.api(`/${room.code}`)).racers.filter((racer) => racer.state === "solved")).toHaveLength(2);
  await click(teacher, "round.end.button", "round.end.action");
  await expect.poll(async () => (await (await ask("/results")).json()).rounds[0]?.results.some((result) => result.flags)).toBe(true);

  texts.allow("3x3");
  const lines = (await (await ask(`/results?format=csv&lang=${PSEUDO}`)).text()).trim().split("\n");
  const book = readWorkbook(Buffer.from(await (await ask(`/results?format=xlsx&lang=${PSEUDO}`)).arrayBuffer()));
  const cells = Object.entries(book).flat(3).filter((cell) => typeof cell === "string");
  expect(lines).toHaveLength(9);
  expect(cells).toContain("Δάφνη");
  for (const text of [...lines, ...cells]) texts.add(text);
});
