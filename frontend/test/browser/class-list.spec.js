import { answer, openConsole } from "../harness/classroom.js";
import { expect, expectAccessible, test } from "../harness/fixtures.js";
import { button } from "../harness/play.js";

const upload = (page, text) => page.getByLabel("Or choose a file").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(text, "latin1") });

async function openList({ server, device }, names) {
  const room = await server.createRoom({ kind: "classroom" });
  if (names) await server.api(`/${room.code}/roster`, { method: "PUT", token: room.hostToken, body: names });
  const teacher = await openConsole(await device(), server, room);
  await button(teacher, "Class list").click();
  return { teacher, freeNames: async () => (await server.api(`/${room.code}`)).freeNames };
}

test("the teacher mends the columns, rows and alphabet of a file in an unknown language", async ({ server, device }) => {
  const { teacher, freeNames } = await openList({ server, device });
  await upload(teacher, "Rodzina;Dziecko;Klasa\nB\xb9k;Micha\xb3;5a\nNowak;Jan;5a\nNowak;Jan;5a\nLis;Ewa;5a\nWilk;Ola;5b\n");
  await teacher.getByLabel("Alphabet").selectOption("windows-1250");
  await button(teacher, "Swap the order").click();
  await expect(teacher.getByRole("alert")).toContainText("may be a header");
  await expectAccessible(teacher);
  await button(teacher, "Leave out").click();
  await teacher.getByRole("checkbox", { name: "Ola Wilk" }).click();
  await expect(teacher.getByText("4 names found")).toBeVisible();
  await expect(teacher.getByRole("checkbox", { name: "6 Left out by you" })).toBeFocused();
  await answer(teacher, "Use these names");
  await expect.poll(freeNames).toEqual(["Michał Bąk", "Jan Nowak", "Jan Nowak 2", "Ewa Lis"]);
});

test("the list is edited a pupil at a time, and a new file says who would come and go", async ({ server, device }) => {
  const { teacher, freeNames } = await openList({ server, device }, "Ada\nBob\nCy\nDi\n");
  const type = async (label, name) => {
    await teacher.getByLabel(label).fill(name);
    await teacher.keyboard.press("Enter");
  };
  await type("A new pupil's name", "Eve");
  await type("Name of Bob", "ada");
  await expect(teacher.getByText("ada is on the list already")).toBeVisible();
  await type("Name of Bob", "Rob");
  await expect(teacher.getByLabel("Name of Rob")).toHaveValue("Rob");
  await button(teacher, "Remove Cy").click();
  await button(teacher, "Take off the list").click();
  await button(teacher, "Erase Di").click();
  await button(teacher, "Erase for good").click();
  await expect(teacher.getByRole("list", { name: "Pupils" }).getByRole("listitem")).toHaveCount(3);
  await expectAccessible(teacher);

  await button(teacher, "Paste names or choose a file").click();
  await upload(teacher, "Ada\nEve\nFinn\n");
  await expect(teacher.getByText("1 pupil will be added: Finn")).toBeVisible();
  await expect(teacher.getByText("1 pupil will go off the list: Rob")).toBeVisible();
  await teacher.getByLabel("Paste the names").fill("Gus");
  for (const next of ["Throw away the names that you typed?", "Class list"]) {
    await teacher.keyboard.press("Escape");
    await expect(teacher.getByRole("dialog", { name: next })).toBeVisible();
  }
  await expect(teacher.getByText("Everyone who is on the list stays.")).toBeVisible();
  await answer(teacher, "Use these names");
  await expect.poll(freeNames).toEqual(["Ada", "Rob", "Eve", "Gus"]);
});
