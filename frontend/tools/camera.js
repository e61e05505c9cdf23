// Saves what a page shows in docs/pictures, as a small PNG or GIF. Needs ImageMagick.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import gifenc from "gifenc";
import { findProgram } from "../test/harness/chromium.js";
import { test } from "../test/harness/fixtures.js";

/** @typedef {import("@playwright/test").Page} Page */

const FOLDER = fileURLToPath(new URL("../../docs/pictures/", import.meta.url));
const SMALL_PNG = ["+dither", "-colors", "255", "-strip"];
const GIF_FRAME_MS = 80;
const LAST_FRAME_MS = 2000;

/** @param {string[]} args */
function magick(...args) {
  const program = findProgram("magick", "convert");
  if (!program) throw new Error("The pictures need ImageMagick.");
  mkdirSync(FOLDER, { recursive: true });
  return execFileSync(program, args, { maxBuffer: Infinity });
}

/** @param {string} name @param {Buffer} bytes @returns {string} the path of a file that lasts as long as the run */
function scratch(name, bytes) {
  const path = test.info().outputPath(name);
  writeFileSync(path, bytes);
  return path;
}

/** @param {Page} page */
export async function shoot(page) {
  await page.mouse.move(0, 0);
  return page.screenshot({ animations: "disabled" });
}

/** Saves shots side by side, each in a thin frame. @param {string} name @param {Buffer[]} shots */
export function save(name, ...shots) {
  const framed = [...shots.map((shot, i) => scratch(`${name}-${i}.png`, shot)), "-bordercolor", "#d5c6a8", "-border", "2"];
  magick(...framed, "+append", ...SMALL_PNG, `png8:${FOLDER}${name}.png`);
}

/** Saves one shot as it is, anywhere. @param {string} path @param {Buffer} shot */
export function saveBare(path, shot) {
  magick(scratch("bare.png", shot), ...SMALL_PNG, `png8:${path}`);
}

/** Films a page in real time. Returns a function that ends the film and saves it. @param {Page} page */
export async function film(page) {
  /** @type {{data: string, ms: number}[]} */
  const frames = [];
  const devtools = await page.context().newCDPSession(page);
  devtools.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
    frames.push({ data, ms: metadata.timestamp * 1000 });
    devtools.send("Page.screencastFrameAck", { sessionId }).catch(() => {}); // The page may have closed.
  });
  await devtools.send("Page.startScreencast", { format: "png" });
  return async (/** @type {string} */ name) => {
    await devtools.send("Page.stopScreencast");
    const kept = [frames[0]];
    for (const frame of frames) if (frame.ms - kept.at(-1).ms >= GIF_FRAME_MS || frame === frames.at(-1)) kept.push(frame);
    const shots = kept.map(({ data, ms }, i) => ({
      pixels: new Uint8Array(magick(scratch("frame.png", Buffer.from(data, "base64")), "-depth", "8", "rgba:-")),
      delay: Math.max(20, (kept[i + 1]?.ms ?? ms + LAST_FRAME_MS) - ms),
    }));
    writeFileSync(`${FOLDER}${name}.gif`, encodeGif(shots, page.viewportSize()));
  };
}

/**
 * All frames share one palette, so each stores only the pixels that differ from the last.
 * @param {{pixels: Uint8Array, delay: number}[]} shots @param {{width: number, height: number}} size
 */
function encodeGif(shots, { width, height }) {
  const samples = [0, 0.3, 0.6, 0.9, 1].map((share) => shots[Math.round(share * (shots.length - 1))].pixels);
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(samples)), 127);
  const gif = gifenc.GIFEncoder();
  const [transparentIndex, keepLastFrame] = [palette.length, 1];
  let shown;
  for (const { pixels, delay } of shots) {
    const colours = gifenc.applyPalette(pixels, palette);
    const changes = colours.map((colour, i) => (shown?.[i] === colour ? transparentIndex : colour));
    gif.writeFrame(changes, width, height, { palette: shown ? undefined : [...palette, [0, 0, 0]], delay, transparent: true, transparentIndex, dispose: keepLastFrame });
    shown = colours;
  }
  gif.finish();
  return gif.bytes();
}
