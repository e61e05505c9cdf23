// Part of `npm run pictures`: draws static/preview.png, which a chat shows beside a link, with the
// pages' own styles. It has no words but the logo. Some chats crop it to its middle square.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test } from "../test/harness/fixtures.js";
import { lendFont } from "../test/harness/font.js";
import { saveBare, shoot } from "./camera.js";

const inStatic = (/** @type {string} */ name) => fileURLToPath(new URL(`../static/${name}`, import.meta.url));

const STYLE = `
  body { position: relative; overflow: hidden; }
  .logo { position: absolute; top: 34px; left: 50%; gap: 22px; font-size: 92px; line-height: 1; translate: -50%; }
  .logo img { width: 92px; height: 92px; }
  .racer { position: absolute; }
  play-board { padding: 3.5%; border-radius: 9%; box-shadow: 0 10px 0 var(--tray-edge); }
  .tiles { --columns: 3; --rows: 3; }
  .tile { display: grid; place-items: center; }
  .medal { position: absolute; top: -34px; left: -30px; display: grid; place-items: center; width: 76px; height: 76px;
    border: 6px solid var(--paper); border-radius: 50%; color: var(--tile-ink); font-size: 40px; font-weight: 900; }
  .finish { position: absolute; inset: auto 0 0; height: 80px; background: repeating-conic-gradient(var(--edge) 0 25%, var(--paper) 0 50%) 0 0 / 80px 80px; }
`;

/** @param {{tiles: number[], place: number, left: number, top: number, width: number, tilt: number, sliding?: number}} racer */
function board({ tiles, place, left, top, width, tilt, sliding }) {
  const drawn = tiles.map((tile, cell) => {
    const fringe = Math.min((tile - 1) % 3, Math.floor((tile - 1) / 3));
    const [x, y] = [(cell % 3) - (tile === sliding ? 0.4 : 0), Math.floor(cell / 3)];
    const style = `--colour: var(--fringe-${fringe}); transform: translate(${x * 100}%, ${y * 100}%)`;
    return tile ? `<div class="tile ${tile === cell + 1 ? "home" : ""}" style="${style}">${tile}</div>` : "";
  });
  return `<div class="racer" style="left: ${left}px; top: ${top}px; width: ${width}px; rotate: ${tilt}deg; --own-width: ${width}px">
    <play-board><div class="tiles">${drawn.join("")}</div></play-board>
    <b class="medal" style="background: var(--${["gold", "silver", "bronze"][place - 1]})">${place}</b></div>`;
}

test("a link's preview", async ({ device }) => {
  const page = await lendFont(await device({ viewport: { width: 1200, height: 630 } }));
  await page.goto("about:blank"); // The font is lent as a page loads.
  await page.setContent(`<!doctype html><div class="finish"></div>
    <div class="logo"><img src="data:image/svg+xml;base64,${readFileSync(inStatic("icon.svg"), "base64")}"><span>slide<em>race</em></span></div>
    ${board({ place: 2, tiles: [1, 2, 3, 7, 0, 5, 8, 4, 6], left: 64, top: 268, width: 290, tilt: -6 })}
    ${board({ place: 3, tiles: [1, 5, 2, 8, 7, 0, 4, 6, 3], left: 850, top: 284, width: 274, tilt: 6 })}
    ${board({ place: 1, tiles: [1, 2, 3, 4, 5, 6, 7, 0, 8], left: 400, top: 180, width: 400, tilt: 0, sliding: 8 })}`);
  for (const name of ["base", "parts", "board"]) await page.addStyleTag({ path: inStatic(`css/${name}.css`) });
  await page.addStyleTag({ content: STYLE });
  saveBare(inStatic("preview.png"), await shoot(page));
});
