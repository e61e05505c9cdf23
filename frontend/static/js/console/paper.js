// What goes to the printer in place of the results, while a dialog has something of its own to print.

import { byId, fill } from "../ui/dom.js";

/** With no pages, the printer gets the results again. @param {import("../ui/dom.js").Child[]} pages */
export function setPaper(...pages) {
  fill(byId("paper"), ...pages);
  document.body.classList.toggle("has-paper", pages.length > 0);
}

/** For a dialog's main button. The dialog stays, as some browsers lay the paper out only after `print` has returned. @param {Event} [submit] */
export function printAndStay(submit) {
  submit?.preventDefault();
  print();
}
