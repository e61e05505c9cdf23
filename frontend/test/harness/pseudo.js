// Browsers and a server in the pseudo-language. A test fails if any page shows a text that bypassed the catalogue.
// On a tour they are in a real language instead, and the pages are pictured.

import { PSEUDO, wordsIn } from "./catalogue.js";
import { test as base, expect, LAPTOP } from "./fixtures.js";
import { frontButton } from "./play.js";
import { Server } from "./servers.js";
import { hearTexts } from "./texts.js";
import { Tour } from "./tour.js";

export const LANGUAGE = process.env.SLIDERACE_TOUR_LANGUAGE ?? PSEUDO;
export const TOURING = LANGUAGE !== PSEUDO;

/** By page. */
const tours = new WeakMap();

class Texts {
  #seen = new Set();
  #allowed = [];

  /** For a text that no page showed, such as a cell of an export. */
  add(text) {
    this.#seen.add(text);
  }

  /** For what is in no language: names, codes and seeds. */
  allow(...texts) {
    this.#allowed.push(...texts);
  }

  /** The texts so far that have ASCII letters, or an argument that was not filled in. Forgets them all. */
  takeStrays() {
    const allowed = this.#allowed.toSorted((a, b) => b.length - a.length);
    const rest = (text) => allowed.reduce((left, name) => left.replaceAll(name, ""), text.replace(/(https?:\/\/)?race\.test\S*/g, ""));
    const strays = [...this.#seen].filter((text) => /[A-Za-z]|\{\{/.test(rest(text)));
    this.#seen.clear();
    return strays;
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  texts: async ({}, use) => {
    const texts = new Texts();
    await use(texts);
    if (!TOURING) expect(texts.takeStrays(), "texts that bypass the catalogue").toEqual([]);
  },

  /** `await startServer(...args)` starts one that has the pseudo-language. Its rooms' codes are allowed. */
  startServer: async ({ launch, texts }, use) => {
    await use(async (...args) => {
      const server = await launch(new Server({ binary: TOURING ? undefined : process.env.SLIDERACE_PSEUDO_BINARY, args }));
      const createRoom = server.createRoom.bind(server);
      server.createRoom = async (settings) => {
        const room = await createRoom(TOURING ? { language: LANGUAGE, ...settings } : settings);
        texts.allow(room.code);
        return room;
      };
      return server;
    });
  },

  server: async ({ startServer }, use) => use(await startServer()),

  device: async ({ device, texts }, use, { title }) => {
    const tour = TOURING && new Tour(process.env.SLIDERACE_TOUR_FOLDER, title);
    await use(async (options = LAPTOP) => {
      const page = await device({ ...options, locale: LANGUAGE });
      if (tour) {
        tour.pages.push(page);
        tours.set(page, tour);
        return page;
      }
      await hearTexts(page, (text) => texts.add(text));
      return page;
    });
    if (tour) await tour.look();
  },
});

export const words = wordsIn(LANGUAGE);

/** Waits until the page shows an id's text. */
export async function shows(page, id) {
  await expect(page.getByText(words(id)).filter({ visible: true }).first()).toBeVisible();
  await look(page, id);
}

/** On a tour, pictures the pages as they are now. */
export async function look(page, id) {
  await tours.get(page)?.look(page, id);
}

/** Presses buttons in turn, by their texts' ids: the open dialog's, if there is one. */
export async function click(page, ...ids) {
  for (const id of ids) {
    const button = frontButton(page, words(id));
    if (tours.has(page)) {
      await button.waitFor();
      await tours.get(page).look(page, id);
    }
    await button.click();
  }
}
