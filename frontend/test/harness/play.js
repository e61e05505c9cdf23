// Playing on a page as a person does: by what it shows, with keys and clicks.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "@playwright/test";

export const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The open dialog's button, if there is a dialog. */
export const frontButton = (page, name) => page.locator("dialog[open], body:not(:has(dialog[open]))").getByRole("button", { name });

/** Opens the room's link and takes a seat. `site` is anything with a `url`. Without a name, the page's own offer is taken. */
export async function join(page, site, code, name) {
  await page.goto(`${site.url}r/${code}`);
  if (name) await page.getByLabel("Your name").fill(name);
  await button(page, "Join the race").click();
  await expect(page.locator("#room")).toBeVisible();
}

/** Takes a seat by one of the door's free names. */
export async function pickName(page, site, code, name) {
  await page.goto(`${site.url}r/${code}`);
  await button(page, name).click();
  await expect(page.locator("#room")).toBeVisible();
}

/** Joins a room that was made through the API as its host, as if this browser had made it. */
export async function joinAsHost(page, site, { code, hostToken }, name) {
  const hosted = JSON.stringify([{ code, token: hostToken, kind: "friends", savedAt: Date.now() }]);
  await page.addInitScript((value) => location.origin !== "null" && localStorage.setItem("sliderace.hosted", value), hosted);
  await join(page, site, code, name);
}

/** In the page: the played board as text, such as "1 2/0 3", read from its tiles' labels. */
export function boardText() {
  const tiles = [...document.querySelectorAll("play-board button")].map((tile) => tile.getAttribute("aria-label").match(/\d+/g).map(Number));
  const side = (i) => Math.max(0, ...tiles.map((tile) => tile[i]));
  const rows = Array.from({ length: side(1) }, () => Array(side(2)).fill(0));
  for (const [tile, row, column] of tiles) rows[row - 1][column - 1] = tile;
  return rows.map((row) => row.join(" ")).join("/");
}

export function readBoard(page) {
  return page.locator("play-board").evaluate(boardText);
}

/** Waits until the page's racer can move in a round. */
export async function racing(page) {
  await expect(page.locator('[data-view="racing"] #give-up:enabled')).toBeVisible();
}

/** The letters that solve a board. */
export async function solutionOf(board) {
  const { stdout } = await promisify(execFile)(process.env.SLIDERACE_BINARY, ["solve", board]);
  return stdout.trim().split(" ")[1];
}

export async function solution(page) {
  return solutionOf(await readBoard(page));
}

export async function press(page, letters) {
  for (const letter of letters) await page.keyboard.press(KEYS[letter]);
}

/** Waits for the round's board, solves it by keyboard, and returns the letters. */
export async function solve(page) {
  await racing(page);
  const letters = await solution(page);
  await press(page, letters);
  return letters;
}

/** The cells of the results table, row by row. */
export async function resultRows(page) {
  const table = page.getByRole("table", { name: "Results" });
  await expect(table).toBeVisible();
  return table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}
