// The fields that take a class list, pasted or as a file, and show it before it is used.

import { el, fill, setText } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { isolate } from "../ui/scores.js";
import { list, say, t } from "../words.js";
import { listChanges } from "./list-changes.js";
import { ListTable } from "./list-table.js";
import { hostRequest } from "./session.js";

/** @typedef {{columns?: number[], rows: Map<number, boolean>}} Choices `rows` says which are pupils */

const TYPING_PAUSE_MS = 300;

const ALPHABETS = {
  "": "console.list.alphabet.guess",
  "utf-8": "console.list.alphabet.unicode",
  "windows-1252": "console.list.alphabet.western",
  macintosh: "console.list.alphabet.mac",
  "windows-1250": "console.list.alphabet.central",
  "windows-1254": "console.list.alphabet.turkish",
  "windows-1257": "console.list.alphabet.baltic",
  "windows-1251": "console.list.alphabet.cyrillic",
  "windows-1253": "console.list.alphabet.greek",
  "windows-1255": "console.list.alphabet.hebrew",
  "windows-1256": "console.list.alphabet.arabic",
  "windows-1258": "console.list.alphabet.vietnamese",
  "windows-874": "console.list.alphabet.thai",
  gb18030: "console.list.alphabet.simplified",
  big5: "console.list.alphabet.traditional",
  shift_jis: "console.list.alphabet.japanese",
  "euc-kr": "console.list.alphabet.korean",
};

/** The form around it cannot be sent until the names have been read and shown, with nothing unsure. */
export class ListPicker {
  #state;
  #text = el("textarea", { rows: 3, placeholder: t("console.list.placeholder"), spellcheck: "false" });
  #file = el("input", { type: "file" });
  #alphabet = select("charset", "", Object.entries(ALPHABETS).map(([charset, id]) => [charset, t(id)]));
  #alphabetField = field(t("console.list.alphabet.label"), this.#alphabet, t("console.list.alphabet.help"));
  #problem = el("p", { class: "notice", role: "alert" });
  #found = el("p", { class: "list-found", role: "status" });
  #table = new ListTable((choose) => this.#choose(choose));
  #add = el("input", { type: "radio", name: "way" });
  #replace = el("input", { type: "radio", name: "way" });
  #changes = el("div", { class: "list-changes", role: "status" });
  #ways = el(
    "div",
    { class: "stack", onchange: () => this.#drawChanges() },
    el("div", { class: "segments" }, el("label", {}, this.#add, t("console.list.addThem")), el("label", {}, this.#replace, t("console.list.replaceWith"))),
    this.#changes,
  );
  /** @type {Blob | undefined} */
  #body;
  /** @type {Choices} */
  #choices = { rows: new Map() };
  /** @type {string[]} */
  #names = [];
  #asked = 0;
  #timer = 0;

  /** @param {import("./state.js").State} state @param {string} pasted */
  constructor(state, pasted) {
    this.#state = state;
    const sources = el("div", { class: "list-sources" }, field(t("console.list.paste"), this.#text), field(t("console.list.file"), this.#file, t("console.list.fileHelp")));
    this.element = el("div", { class: "stack list-picker" }, sources, this.#alphabetField, this.#found, this.#problem, this.#ways, this.#table.element);
    this.#alphabetField.classList.add("list-alphabet");
    const typed = () => {
      this.#file.value = "";
      this.#begin(this.#text.value.trim() ? new Blob([this.#text.value]) : undefined, TYPING_PAUSE_MS);
    };
    this.#text.addEventListener("input", typed);
    this.#file.addEventListener("change", () => {
      this.#text.value = "";
      this.#begin(this.#file.files?.[0], 0);
    });
    // A browser reports no change when a mended file is chosen again under the same name.
    this.#file.addEventListener("click", () => (this.#file.value = ""));
    this.#alphabet.addEventListener("change", () => this.#preview(0));
    this.#text.value = pasted;
    typed();
  }

  /** The names to add, or else the request that replaces the list. */
  chosen() {
    const additions = this.#present.length > 0 && this.#add.checked ? listChanges(this.#present, this.#names).added : undefined;
    return { additions, path: `/roster?${this.#query()}`, body: this.#body };
  }

  /** Whether closing it would lose what was typed or pasted. */
  get hasText() {
    return this.#text.value.trim() !== "";
  }

  get #present() {
    return this.#state.room.info?.host?.roster ?? [];
  }

  #query() {
    const rows = (/** @type {boolean} */ wanted) => [...this.#choices.rows].flatMap(([row, pupil]) => (pupil === wanted ? [row] : [])).join();
    const charset = this.#body instanceof File ? this.#alphabet.value : "utf-8";
    return new URLSearchParams({ charset, columns: this.#choices.columns?.join() ?? "", keep: rows(true), skip: rows(false) });
  }

  /** Typed names join the list, and a file takes its place. @param {Blob | undefined} body @param {number} pauseMs */
  #begin(body, pauseMs) {
    this.#body = body;
    this.#choices = { rows: new Map() };
    this.#alphabet.value = "";
    this.element.classList.toggle("from-file", body instanceof File);
    (body instanceof File ? this.#replace : this.#add).checked = true;
    this.#alphabetField.hidden = this.#ways.hidden = true;
    this.#table.draw();
    fill(this.#problem);
    setText(this.#found, body ? t("console.list.reading") : "");
    this.#preview(pauseMs);
  }

  /** @param {(choices: Choices) => void} choose */
  #choose(choose) {
    choose(this.#choices);
    this.#preview(0);
  }

  /** @param {number} pauseMs */
  #preview(pauseMs) {
    const asked = ++this.#asked;
    this.#text.setCustomValidity(t("console.list.unchecked"));
    clearTimeout(this.#timer);
    if (!this.#body) return;
    this.#timer = setTimeout(async () => {
      /** @type {ListPreview} */
      const answer = await hostRequest(this.#state, `/roster/preview?partial=true&${this.#query()}`, { method: "POST", body: this.#body })
        .then((response) => response.json())
        .catch((problem) => ({ problem }));
      if (asked === this.#asked) this.#draw(answer);
    }, pauseMs);
  }

  /** @param {ListPreview} answer */
  #draw({ names, table, problem }) {
    const plainLetters = table && /^(utf|us-ascii|$)/.test(table.charset ?? "");
    this.#alphabetField.hidden = !(this.#body instanceof File) || Boolean(plainLetters && !this.#alphabet.value);
    this.#names = names ?? [];
    setText(this.#found, names ? t("console.list.found", { count: names.length }) : "");
    setText(this.#problem, table?.columnsUnsure ? t("console.list.whichColumns") : problem ? say(problem) : "");
    this.#text.setCustomValidity(problem ? t("console.list.unsettled") : "");
    const fresh = this.#table.element.hidden;
    this.#table.draw(table);
    this.#drawChanges();
    // On a phone, what a file holds would be out of sight.
    if (fresh && table && this.#body instanceof File) (this.#alphabetField.hidden ? this.#file : this.#alphabetField).scrollIntoView();
  }

  #drawChanges() {
    this.#ways.hidden = this.#present.length === 0 || this.#names.length === 0;
    const { added, going } = listChanges(this.#present, this.#names);
    const args = (/** @type {string[]} */ names) => ({ count: names.length, names: list(names.map(isolate)) });
    fill(
      this.#changes,
      el("p", {}, added.length > 0 ? t("console.list.added", args(added)) : t("console.list.noneAdded")),
      this.#replace.checked && going.length > 0 ? el("p", { class: "problem" }, t("console.list.going", args(going))) : el("p", {}, t("console.list.noneGoing")),
    );
  }
}
