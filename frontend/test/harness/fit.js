// Whether a page's texts fit their boxes.

/** The narrowest phone that the pages are made for. */
export const SMALL_PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

/**
 * In the page: a line for each text that does not fit.
 * @param {number} width The screen's. A phone widens its window to hold a page that is too wide.
 * @returns {string[]}
 */
function findMisfits(width) {
  const SLACK = 1.5;
  // Names are cut short by design, and the rest is unseen or is drawn.
  const EXEMPT = ".name, .avatar, .logo, .unseen, svg, play-board, view-board, option, textarea";
  const found = new Set(document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : []);
  const report = (fault, box, text) => found.add(`${fault} ${box.localName}${box.id ? `#${box.id}` : [...box.classList].map((name) => `.${name}`).join("")}: ${text.trim()}`);
  const range = document.createRange();

  const checkBoxes = (node, line) => {
    let inFlow = true;
    for (let box = node.parentElement; box !== document.documentElement; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.display === "inline" || style.display === "contents") continue;
      if (style.clipPath === "inset(50%)") return; // It is for screen readers alone.
      const edge = box.getBoundingClientRect();
      const wide = Math.max(edge.left - line.left, line.right - edge.right) > SLACK;
      // A font's box is taller than a tight line.
      const tall = Math.max(edge.top - line.top, line.bottom - edge.bottom) > 0.4 * parseFloat(getComputedStyle(node.parentElement).fontSize);
      if (style.overflowX === "auto") return wide && report("scrolls in", box, node.data);
      if (style.overflowX !== "visible" && (wide || tall)) return report("clipped by", box, node.data);
      if (inFlow && wide) return report("overflows", box, node.data);
      if (style.position === "fixed") return;
      inFlow &&= style.position !== "absolute";
    }
  };
  const checkWords = (node) => {
    for (const { 0: word, index } of node.data.matchAll(/(?<!\S)\p{Script=Latin}{4,}(?=[.,:!?…]?(\s|$))/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) report("breaks in", node.parentElement, word);
    }
  };

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!/\p{L}/u.test(node.data) || node.parentElement.closest(EXEMPT) || !node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(node);
    const lines = range.getClientRects().length;
    if (lines > 0) checkBoxes(node, range.getBoundingClientRect());
    if (lines > 1) checkWords(node);
  }

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  for (const field of document.querySelectorAll("select, input:placeholder-shown")) {
    if (!field.checkVisibility({ opacityProperty: true })) continue;
    const isSelect = field.localName === "select";
    const [text, font, style] = [isSelect ? (field.selectedOptions[0]?.label ?? "") : field.placeholder, getComputedStyle(field, isSelect ? null : "::placeholder"), getComputedStyle(field)];
    ruler.font = `${font.fontWeight} ${font.fontSize} ${font.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - (isSelect ? 20 : 0);
    if (ruler.measureText(text).width > room + SLACK) report("clipped by", field, text);
  }
  return [...found];
}

/** A line for each text that overflows its box, is clipped, has to be scrolled to, or breaks inside a word. */
export function misfits(page) {
  return page.evaluate(findMisfits, page.viewportSize().width);
}
