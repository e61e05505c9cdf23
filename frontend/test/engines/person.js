// What a person does in Firefox or WebKit. Each step waits for its condition, through any navigation.

import { expect } from "@playwright/test";
import { boardText, KEYS, solutionOf } from "../harness/play.js";

/** In the page: the middle of a control that a click would reach, by its selector and the start of its text. */
function middleOf(selector, text) {
  const front = document.querySelector("dialog[open]") ?? document;
  const control = [...front.querySelectorAll(selector)].find((one) => one.offsetParent && !one.disabled && one.textContent.trim().startsWith(text));
  if (!control || front.getAnimations().some(({ effect }) => effect.target.contains(control))) return null;
  control.scrollIntoView({ block: "center" });
  const box = control.getBoundingClientRect();
  const middle = [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
  return control.contains(document.elementFromPoint(...middle)) ? middle : null;
}

/** In the page: a canvas as text, or "" while there is nothing on it. */
function pictureOf(selector) {
  const canvas = document.querySelector(selector);
  const painted = canvas?.width && canvas.height && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  return painted ? canvas.toDataURL() : "";
}

export class Person {
  constructor(browser) {
    this.browser = browser;
  }

  /** For `expect`'s matchers: what a function gives in the page, asked until it fits. */
  sees(action, ...args) {
    const ask = () => this.browser.evaluate(action, ...args).catch(() => null);
    return expect.poll(ask, { message: `${action.name} ${args}`, intervals: [100] });
  }

  reads(selector) {
    return this.sees((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  }

  /** Clicks once the control has stood still between two looks. */
  async click(text, selector = "button") {
    let middle;
    await expect(async () => {
      const before = middle;
      middle = await this.browser.evaluate(middleOf, selector, text);
      expect(middle, `${selector} "${text}"`).not.toBeNull();
      expect(middle).toEqual(before);
    }).toPass({ timeout: 30_000, intervals: [100] });
    await this.browser.clickAt(...middle);
  }

  /** Waits until a canvas has a picture other than the given one, and returns it. */
  async picture(selector, other = "") {
    let picture;
    const isNew = async () => (picture = await this.browser.evaluate(pictureOf, selector)) !== "" && picture !== other;
    await expect.poll(isNew, `a new picture on ${selector}`).toBe(true);
    return picture;
  }

  racing() {
    return this.sees(() => Boolean(document.querySelector('[data-view="racing"] play-board:not([disabled]) .tile'))).toBe(true);
  }

  board() {
    return this.browser.evaluate(boardText);
  }

  async solution() {
    return solutionOf(await this.board());
  }

  async play(letters) {
    for (const letter of letters) await this.browser.press(KEYS[letter]);
  }
}
