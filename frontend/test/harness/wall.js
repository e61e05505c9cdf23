// Whether the wall, which never scrolls, fits its screen.

import { expect, PHONE, PROJECTOR } from "./fixtures.js";

const SCREENS = [PROJECTOR.viewport, { width: 1024, height: 768 }, PHONE.viewport];

/** What sticks out of the screen, or out of the part that holds it, and what a standing clips. */
function overflowing() {
  const root = document.documentElement;
  const found = root.scrollHeight > innerHeight || root.scrollWidth > innerWidth ? ["the page"] : [];
  const parts = ".wall-top > *, .way-in, .tile-word span, .invite-qr, .slot, .lanes li, .leaders li, .podium li, .all-together, .track, .runner b, .cheers li, .together, h2:not(.rush *), .ladder p, .names li:last-child, .pair, .slot-pair, .team-bars li, .team-lists li, .bracket-frame, .results-goal";
  for (const part of document.querySelectorAll(parts)) {
    if (!part.checkVisibility()) continue;
    const box = part.getBoundingClientRect();
    const frame = (part.parentElement.closest(".board-grid, .lanes, .leaders, .names, #podium, .track, .featured-pair, .duels, .team-lists, .results-teams") ?? document.body).getBoundingClientRect();
    const over = Math.max(frame.left - box.left, frame.top - box.top, box.right - frame.right, box.bottom - frame.bottom);
    if (over > 1.5) found.push(`${part.className} ${part.textContent}`);
  }
  for (const line of document.querySelectorAll("#standings :is(small, b)")) {
    const [box, row] = [line, line.closest("li")].map((each) => each.getBoundingClientRect());
    if (line.scrollWidth > line.clientWidth + 1 || box.right > row.right || box.bottom > row.bottom + 1.5) found.push(`clipped: ${line.textContent}`);
  }
  return found;
}

export async function expectToFit(wall) {
  for (const screen of SCREENS) {
    await wall.setViewportSize(screen);
    await expect.poll(() => wall.evaluate(overflowing), { message: `at ${screen.width}x${screen.height}`, intervals: [50] }).toEqual([]);
  }
}
