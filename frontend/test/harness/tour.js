// Pictures of the walk in words.spec.js, which `npm run tour` asks for.

import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { misfits, SMALL_PHONE } from "./fit.js";
import { LAPTOP, PROJECTOR } from "./fixtures.js";

/** For each kind of page, the sizes at which it is pictured, by the name that those pictures begin with. */
const SCREENS = {
  phone: { phone: SMALL_PHONE.viewport },
  console: { console: LAPTOP.viewport, console360: SMALL_PHONE.viewport },
  wall: { wall: PROJECTOR.viewport },
};

/** The screen that a page is made for, or null if it shows none of the site's pages. */
function screenOf(page) {
  const { protocol, pathname } = new URL(page.url());
  if (page.isClosed() || protocol !== "http:" || pathname === "/healthz") return null;
  return { host: "console", watch: "wall" }[pathname.split("/").at(-1)] ?? "phone";
}

/** In the page: what is in front, with its numbers left out. */
function describe() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  return {
    lines: (dialog ?? document.body).innerText.replace(/[\d.,:]+/g, "").split(/[\n\t]/).filter((line) => line.trim().length > 1),
    state: dialog ? "dialog" : (document.body.dataset.scene ?? document.querySelector("[data-view]")?.dataset.view ?? "page"),
    hiddenHeight: dialog ? dialog.scrollHeight - dialog.clientHeight : 0,
  };
}

/** Takes a picture of each of a test's pages whenever it shows a text that no earlier picture has. */
export class Tour {
  pages = [];
  #folder;
  #part;
  #pictured = new Set();
  #count = 0;

  constructor(folder, title) {
    this.#folder = folder;
    this.#part = title.toLowerCase().replace(/'s?|\b(an?|the|and|of|on|in|its|their)\b/g, "").match(/[a-z]+/g).slice(0, 3).join("_");
  }

  /** `subject`, if given, is the page on which the walk has just found the text `id`. */
  async look(subject, id) {
    for (const page of new Set([subject ?? [], this.pages].flat())) {
      const screen = screenOf(page);
      if (screen) await this.#picture(page, screen, page === subject && id);
    }
  }

  async #picture(page, screen, id) {
    // A page that is on its way to another has nothing to show.
    const seen = await page.evaluate(describe).catch(() => null);
    const before = this.#pictured.size;
    for (const line of seen?.lines ?? []) this.#pictured.add(screen + line);
    if (this.#pictured.size === before) return;

    const subject = [this.#part, String(++this.#count).padStart(2, "0"), seen.state, id].filter(Boolean).join("-");
    const own = page.viewportSize();
    for (const [prefix, size] of Object.entries(SCREENS[screen])) await this.#save(page, size, `${prefix}-${subject}.jpg`);
    await page.setViewportSize(own);
  }

  async #save(page, size, name) {
    await page.setViewportSize(size);
    const { state, hiddenHeight } = await page.evaluate(describe);
    if (hiddenHeight > 0) await page.setViewportSize({ ...size, height: size.height + hiddenHeight });
    await page.screenshot({ path: join(this.#folder, name), quality: 70, fullPage: state !== "dialog", caret: "initial" });
    for (const misfit of await misfits(page)) appendFileSync(join(this.#folder, "misfits.txt"), `${name}\t${misfit}\n`);
  }
}
