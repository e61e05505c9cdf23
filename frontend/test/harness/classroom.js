// A class for the wall, the console and the replay: pupils played by test/pupils, and a teacher.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import { button } from "./play.js";

const FIRST = "Ada Bruno Chloé Dev Elif Finn Grace Hugo Isla Jonas Kofi Lena Mateo Noor Oskar Priya Quinn Rosa Sami Tomás Uma Viktor Wen Ximena Yusuf Zoë Amara Ben Carmen Dylan".split(" ");

/** That many different names. */
export function sampleNames(count) {
  return Array.from({ length: count }, (_, i) => FIRST[i % FIRST.length] + (i < FIRST.length ? "" : ` ${"BCDFGHKMNPRST"[Math.floor(i / FIRST.length)]}`));
}

/** For `launch`. They have all joined once it has started. */
export class Pupils {
  output = "";
  #args;
  #child;
  #lines;

  constructor(server, code, names) {
    this.#args = [`${server.directUrl}r/${code}`, ...names];
  }

  async start() {
    this.#child = spawn(process.env.SLIDERACE_PUPILS, this.#args);
    this.#child.stderr.on("data", (text) => (this.output += text));
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    await this.#answer();
    return this;
  }

  /** Waits for the round, and has each pupil make up to so many moves, and in a rush solve up to so many boards in all. Returns {NAME: {moves, solved}}. */
  play(round, { moves = 100_000, gapMs = 0, boards = 1 } = {}) {
    this.#child.stdin.write(`${JSON.stringify({ round, moves, gapMs, boards })}\n`);
    return this.#answer();
  }

  async dispose() {
    if (this.#child?.kill("SIGKILL")) await once(this.#child, "exit");
  }

  async #answer() {
    const { value, done } = await this.#lines.next();
    if (done && !this.#child.killed) throw new Error(`The pupils stopped:\n${this.output}`);
    return done ? {} : JSON.parse(value);
  }
}

/** Opens a room's console by its private host link. */
export async function openConsole(page, site, { code, hostToken }) {
  await page.goto(`${site.url}r/${code}/host#${hostToken}`);
  await expect(page.locator("#console")).toBeVisible();
  return page;
}

export async function openWall(page, site, code) {
  await page.goto(`${site.url}r/${code}/watch`);
  await expect(page.locator("body[data-scene]")).toBeAttached();
  return page;
}

/** A racer's entry in the console. */
export function seat(page, name) {
  return page.locator(".seat").filter({ has: page.getByText(name, { exact: true }).or(page.getByTitle(name, { exact: true })) });
}

/** Presses a button of the open dialog. */
export function answer(page, name) {
  return button(page.getByRole("dialog"), name).click();
}

/** Picks a racer in the console, then one of the choices, and confirms it. */
export async function manage(page, name, choice) {
  await seat(page, name).click();
  await page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${choice}`) }).click();
  if (choice !== "Let in" && choice !== "Rename") await answer(page, choice);
}

/** Presses a button that downloads a file. */
export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function endRound(page) {
  await button(page, "End round").click();
  await answer(page, "End it");
}
