// One font for pictures and measurements, whichever fonts the machine has.

import { readFileSync } from "node:fs";

const FONT = new URL("../../node_modules/@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2", import.meta.url);

/** The pages use the device's own fonts. This gives the browser one of those that they ask for. @param {import("@playwright/test").Page} page */
export async function lendFont(page) {
  await page.context().addInitScript((base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    document.fonts.add(new FontFace("Nunito", bytes, { weight: "200 1000" }));
  }, readFileSync(FONT, "base64"));
  return page;
}
