// Using Learn as a newcomer does: by the arrow and the buttons on the screen, and nothing else.

import { expect } from "@playwright/test";

/** Waits for an arrow or for the board's end, and presses "Show me" if there is neither. Returns the arrow's place, or null at the end. */
async function findArrow(page) {
  const look = () => {
    const arrow = document.querySelector(".arrow");
    if (document.querySelector("play-board").disabled) return { done: true };
    if (!arrow) return !document.querySelector("#show-me.showing") && { ask: true };
    const { x, y, width, height } = arrow.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  for (;;) {
    const seen = await (await page.waitForFunction(look)).jsonValue();
    if (!seen.ask) return seen.done ? null : seen;
    await page.locator("#show-me").click();
  }
}

/** Clicks the tile that has the arrow, at most `most` times. Returns whether the board is done. */
export async function followArrows(page, most = 200) {
  for (let moves = 0; moves < most; moves++) {
    const arrow = await findArrow(page);
    if (!arrow) return true;
    await page.mouse.click(arrow.x, arrow.y);
  }
  return page.locator("play-board").evaluate((board) => board.disabled);
}

export async function finishBoard(page) {
  expect(await followArrows(page), "the arrows lead to the end").toBe(true);
}
