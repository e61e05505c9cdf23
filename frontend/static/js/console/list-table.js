// A class list's file as a table, in which a click changes the name's columns or a row's part.

import { el, fill } from "../ui/dom.js";
import { t } from "../words.js";

/** @import { Choices } from "./list-picker.js" */

const LEFT_OUT = {
  header: "console.list.leftOut.header",
  title: "console.list.leftOut.title",
  note: "console.list.leftOut.note",
  total: "console.list.leftOut.total",
  role: "console.list.leftOut.role",
  testPupil: "console.list.leftOut.testPupil",
  noName: "console.list.leftOut.noName",
  otherTable: "console.list.leftOut.otherTable",
  chosen: "console.list.leftOut.chosen",
};

const UNSURE = {
  header: "console.list.unsure.header",
  shape: "console.list.unsure.shape",
  role: "console.list.unsure.role",
  twice: "console.list.unsure.twice",
  badName: "console.list.unsure.badName",
};

/** As a spreadsheet heads it. @param {number} column from 1 @returns {string} */
function letters(column) {
  return column === 0 ? "" : letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

export class ListTable {
  #choose;
  #tools = el("div", { class: "row wrap list-tools" });
  #scroll = el("div", { class: "list-table" });
  #more = el("p", { class: "soft small" });
  element = el("div", { class: "stack" }, this.#tools, this.#scroll, this.#more);

  /** @param {(choose: (choices: Choices) => void) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {FileTable} [table] */
  draw(table) {
    this.element.hidden = !table;
    if (!table) return;
    const focused = this.element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
    const width = Math.max(...table.rows.map(({ cells }) => cells.length));
    // Plain lines need no columns beside the names.
    const columns = width > 1 || table.columns.length === 0 ? Array.from({ length: width }, (_, i) => i + 1) : [];
    const head = el("tr", {}, el("th", { scope: "col" }, t("console.list.pupilColumn")), ...columns.map((column) => this.#columnHead(table, column)));
    const rows = table.rows.map((row) => this.#row(table, row, columns));
    fill(this.#scroll, el("table", { "aria-label": t("console.list.tableLabel") }, el("thead", {}, head), el("tbody", {}, ...rows)));
    fill(this.#tools, ...this.#toolsFor(table, columns.length > 0));
    fill(this.#more, table.moreRows && t("console.list.moreRows", { count: table.moreRows }));
    this.#more.hidden = !table.moreRows;
    if (focused) /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-key="${focused}"]`) ?? this.#scroll.querySelector("input, button"))?.focus({ preventScroll: true });
    const question = /** @type {HTMLElement | null} */ (this.#scroll.querySelector(".unsure"));
    if (question && !table.columnsUnsure) this.#scroll.scrollTop = question.offsetTop - this.#scroll.clientHeight / 2;
  }

  /** @param {string} key finds it again after a redraw @param {string} text @param {(choices: Choices) => void} choose */
  #button(key, text, choose, look = "") {
    return el("button", { class: `button small ${look}`, type: "button", "data-key": key, onclick: () => this.#choose(choose) }, text);
  }

  /** @param {FileTable} table @param {boolean} hasColumns */
  #toolsFor({ columns, columnsUnsure, rows }, hasColumns) {
    const unsure = rows.filter((row) => row.unsure);
    return [
      el("p", { class: "soft small" }, t(hasColumns ? "console.list.tableHelp" : "console.list.linesHelp")),
      columns.length > 1 && this.#button("turn", t("console.list.turn"), (choices) => (choices.columns = [...columns].reverse())),
      columnsUnsure && columns.length > 0 && this.#button("confirm", t("console.list.rightColumns"), (choices) => (choices.columns = columns), "primary"),
      !columnsUnsure && unsure.length > 2 && this.#button("all", t("console.list.leaveAll", { count: unsure.length }), (choices) => unsure.forEach(({ row }) => choices.rows.set(row, false))),
    ];
  }

  /** @param {FileTable} table @param {number} column */
  #columnHead({ columns }, column) {
    const place = columns.indexOf(column) + 1;
    const button = this.#button(`column-${column}`, letters(column), (choices) => {
      const before = choices.columns ?? columns;
      const others = before.filter((each) => each !== column);
      choices.columns = before.includes(column) && others.length > 0 ? others : [...others, column];
    });
    button.setAttribute("aria-pressed", String(place > 0));
    button.setAttribute("aria-label", t(place ? "console.list.namePart" : "console.list.column", { column: letters(column), place }));
    if (place && columns.length > 1) button.append(el("span", { class: "badge", "data-number": place }));
    return el("th", { scope: "col" }, button);
  }

  /** @param {FileTable} table @param {FileRow} fileRow @param {number[]} columns */
  #row(table, { row, cells, name, leftOut, unsure }, columns) {
    const [key, asking] = [`row-${row}`, unsure && !table.columnsUnsure];
    const box = el("input", { type: "checkbox", checked: Boolean(name), "data-key": key, onchange: () => this.#choose((choices) => choices.rows.set(row, box.checked)) });
    const namesakes = name ? table.rows.filter((other) => other.row < row && other.name === name).length : 0;
    const doubt = unsure && asking && t(UNSURE[unsure]);
    const why = leftOut ? t(LEFT_OUT[leftOut]) : doubt || (namesakes > 0 && t("console.list.namesake", { number: namesakes + 1 }));
    const text = el("span", {}, el("bdi", { class: name && "pupil" }, name ?? (columns.length > 0 ? "" : cells[0])), why && el("small", {}, why));
    const number = el("span", { class: "row-number" }, row);
    const answers = [
      unsure !== "badName" && this.#button(key, t("console.list.keep"), (choices) => choices.rows.set(row, true)),
      this.#button(unsure === "badName" ? key : `skip-${row}`, t("console.list.leave"), (choices) => choices.rows.set(row, false)),
    ];
    return el(
      "tr",
      { class: asking ? "unsure" : leftOut && "left-out" },
      el("th", { scope: "row" }, asking ? el("div", {}, number, text, el("span", { class: "row" }, ...answers)) : el("label", {}, number, box, text)),
      ...columns.map((column) => el("td", { class: table.columns.includes(column) && "part" }, el("bdi", {}, cells[column - 1]))),
    );
  }
}
