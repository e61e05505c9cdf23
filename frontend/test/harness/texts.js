// Everything that a browser shows, or says by a label.

/** In the page: reports every text that it ever holds, however briefly. */
function watchTexts() {
  const ATTRIBUTES = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "label"];
  // The brand, the single letters of a code or an initial, and the languages' own names.
  const SPELLED = ".logo, .tile-word, .avatar, option[lang], .languages [lang]";
  const seen = new Set();
  const note = (text, element) => {
    if (!text || seen.has(text) || element?.closest(SPELLED)) return;
    seen.add(text);
    window.reportText(text);
  };
  const noteAttributes = (element) => ATTRIBUTES.forEach((name) => note(element.getAttribute(name), element));
  // An address can be in several pieces, since a room's code or link is an element of its own.
  const before = ({ previousSibling: last }) => (last ? before(last) + last.textContent : "");
  const endsAddress = (node) => node.data.startsWith("/") && /race\.test\S*$/.test(before(node));
  const visit = (node, parent) => {
    // With scripts on, the content of <noscript> is its source.
    if (node instanceof Text) note(parent.localName === "noscript" ? node.data.replace(/<.*?>/g, "") : endsAddress(node) ? node.data.replace(/^[!-~]+/, "") : node.data, parent);
    if (!(node instanceof Element)) return;
    noteAttributes(node);
    if (node.matches("meta[name=description]")) note(node.content);
    for (const child of node.childNodes) visit(child, node);
  };
  new MutationObserver((records) => {
    if (document.contentType !== "text/html") return;
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes") noteAttributes(target);
      else if (type === "characterData") note(target.data, target.parentElement);
      else for (const node of addedNodes) visit(node, target);
    }
    // The other validity messages are the browser's own.
    for (const control of document.querySelectorAll("input, select, textarea")) if (control.validity.customError) note(control.validationMessage);
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
}

/**
 * Calls `hear` with each text of each page that this page's browser opens from now on.
 * @param {import("@playwright/test").Page} page @param {(text: string) => void} hear
 */
export async function hearTexts(page, hear) {
  await page.context().exposeFunction("reportText", hear);
  await page.context().addInitScript(watchTexts);
}
