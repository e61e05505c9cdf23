// A bracket in the shape, and with as many of its past stages, as can be read in an element.

import { bracketView, isReached } from "../ui/bracket.js";
import { refill } from "../ui/dom.js";

/** In em, as css/bracket.css draws them. */
const STAGE_WIDTH = 9.6;
const SQUEEZED_WIDTH = 3.1;
const DUEL_HEIGHT = 3.9;
const HEADING_HEIGHT = 1.8;
/** In rem. Past stages are left out until the type is `good`, but the one just played only if it is not even `fair`. If it still is not, a list replaces the tree. */
const SIZES = { fair: 0.6, good: 0.9, most: 2 };
/** With more stages than this, those that nobody has reached give up their room. */
const MOST_AT_EASE = 3;
/** Where even this does not fit, the bracket scrolls. */
const LEAST_PX = 11;

/** @typedef {{px: number, from: number, squeezed?: boolean, mirrored?: boolean, rows?: number}} Shape */

/** @param {HTMLElement} element @param {Bracket} bracket @param {number} [highlight] */
export function drawBracket(element, bracket, highlight) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  let shape = bestTree(element, bracket, 0);
  while (shape.from < bracket.stage && shape.px < Math.max(LEAST_PX, rem * (shape.from + 1 < bracket.stage ? SIZES.good : SIZES.fair))) {
    shape = bestTree(element, bracket, shape.from + 1);
  }
  if (shape.px < Math.max(LEAST_PX, rem * SIZES.fair)) shape = [shape, ...lists(element, bracket)].reduce((best, each) => (each.px > best.px ? each : best));
  const { px, ...chosen } = shape;
  const looks = { ...chosen, mirrored: shape.mirrored && px >= LEAST_PX, highlight };
  element.style.fontSize = `${Math.min(SIZES.most * rem, Math.max(LEAST_PX, px))}px`;
  refill(element, [bracket, looks], () => [bracketView(bracket, looks)]);
}

/** The font size at which it holds so many em across, and so many duels down. @param {HTMLElement} element @param {number} width @param {number} duels */
function fitting({ clientWidth, clientHeight }, width, duels) {
  return Math.floor(Math.min(clientWidth / width, clientHeight / (HEADING_HEIGHT + duels * DUEL_HEIGHT)));
}

/** The present stage alone, in each number of columns. @param {HTMLElement} element @param {Bracket} bracket @returns {Shape[]} */
function lists(element, { stages, stage }) {
  return stages[stage].map((_, i, duels) => ({ from: stage, rows: i + 1, px: fitting(element, STAGE_WIDTH * Math.ceil(duels.length / (i + 1)), i + 1) }));
}

/** @param {HTMLElement} element @param {Bracket} bracket @param {number} from @returns {Shape} */
function bestTree(element, { stages }, from) {
  const squeezed = stages.length - from > MOST_AT_EASE;
  const widths = stages.slice(from).map((stage) => (squeezed && !isReached(stage) ? SQUEEZED_WIDTH : STAGE_WIDTH));
  const [width, duels] = [widths.reduce((sum, each) => sum + each, 0), stages[from].length];
  const [plain, mirrored] = [fitting(element, width, duels), fitting(element, 2 * width - widths[widths.length - 1], Math.ceil(duels / 2))];
  return { from, squeezed, mirrored: mirrored > plain, px: Math.max(plain, mirrored) };
}
