// The dialog that prints the class's cards or one pupil's, and replaces a lost one.

import { parseAnswer } from "../net/parse.js";
import { pause } from "../pause.js";
import { el, fill, setText } from "../ui/dom.js";
import { checkbox, field, select } from "../ui/fields.js";
import { ask, toast } from "../ui/messages.js";
import { isolate } from "../ui/scores.js";
import { t } from "../words.js";
import { cardFace } from "./card.js";
import { fetchCardWords } from "./card-words.js";
import { hostLinkPage } from "./host-link.js";
import { printAndStay, setPaper } from "./paper.js";
import { changeSettings, command, hostRequest, showFailure } from "./session.js";

/** @import { State } from "./state.js" */

const EVERYONE = 0;
/** A new card is asked for by socket and read by HTTP, which may be answered first. */
const NEW_CARD = { tries: 10, gapMs: 300 };

/** @param {State} state @param {number} [pupil] whose card to show, in place of everyone's */
export async function showCards(state, pupil = EVERYONE) {
  const [cards, words] = await Promise.all([fetchCards(state).catch(showFailure), fetchCardWords(state.room.info?.settings.language)]);
  // A second click may have opened it meanwhile.
  if (cards?.length && !document.querySelector(".card-preview")) await new CardsDialog(state, cards, words, pupil).show();
}

/** @param {State} state @returns {Promise<Card[]>} */
async function fetchCards(state) {
  return (await parseAnswer(await hostRequest(state, "/cards?qr=true"))).cards;
}

class CardsDialog {
  #state;
  #cards;
  #words;
  #whose;
  #preview = el("div", { class: "card-preview" });
  #status = el("p", { class: "soft small", role: "status" });
  #replace = el("button", { class: "button small danger", type: "button", onclick: () => void this.#replaceCard() }, t("console.cards.replace.button"));
  #withLink = checkbox("hostLink", false, t("console.cards.withLink"), t("console.cards.withLinkHelp"));
  #linkPage = el("div");

  /** @param {State} state @param {Card[]} cards @param {Catalogue} words @param {number} pupil */
  constructor(state, cards, words, pupil) {
    this.#state = state;
    this.#cards = cards;
    this.#words = words;
    /** @type {[number, string][]} */
    const pupils = cards.map((card) => [card.pupil, card.name]);
    this.#whose = select("pupil", pupil, [[EVERYONE, t("console.cards.everyone", { count: cards.length })], ...pupils]);
    this.#whose.addEventListener("change", () => this.#draw());
    this.#withLink.addEventListener("change", () => this.#drawLinkPage());
  }

  async show() {
    const names = this.#state.room.info?.settings.names;
    const needed = checkbox("needed", names === "cards", t("console.cards.needed"), t("console.cards.neededHelp"));
    needed.querySelector("input")?.addEventListener("change", ({ target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      if (!changeSettings(this.#state, { names: box.checked ? "cards" : names === "cards" ? "list" : names })) box.checked = !box.checked;
    });
    const closed = ask(
      { title: t("console.cards.title"), action: t("console.results.print"), cancel: t("dialog.close"), onAction: printAndStay },
      field(t("console.cards.whose"), this.#whose, t("console.cards.whoseHelp")),
      this.#preview,
      this.#status,
      this.#replace,
      el("div", {}, needed, this.#withLink),
    );
    this.#draw();
    await closed;
    setPaper();
  }

  get #chosen() {
    return this.#cards.find(({ pupil }) => pupil === Number(this.#whose.value));
  }

  #draw() {
    const chosen = this.#chosen;
    const title = this.#state.room.info?.settings.title;
    const sample = cardFace(chosen ?? this.#cards[0], this.#words, title);
    const faces = (chosen ? [chosen] : this.#cards).map((card) => cardFace(card, this.#words, title));
    this.#replace.hidden = !chosen;
    this.#withLink.hidden = Boolean(chosen);
    fill(this.#preview, sample);
    setPaper(el("div", { class: "card-sheet" }, ...faces), this.#linkPage);
    this.#drawLinkPage();
    setText(this.#status, t("console.cards.ready"));
  }

  #drawLinkPage() {
    fill(this.#linkPage, !this.#chosen && this.#withLink.querySelector(":checked") && hostLinkPage(this.#state));
  }

  async #replaceCard() {
    const lost = this.#chosen;
    if (!lost) return;
    const name = isolate(lost.name);
    const words = { title: t("console.cards.replace.title", { name }), action: t("console.cards.replace.action"), danger: true };
    if (!(await ask(words, el("p", { class: "soft" }, t("console.cards.replace.text", { name }))))) return;
    if (!command(this.#state, { type: "newCard", pupil: lost.pupil })) return;
    const print = /** @type {HTMLButtonElement} */ (this.#whose.form?.querySelector(".primary"));
    print.disabled = true;
    for (let tries = 0; tries < NEW_CARD.tries && this.#whose.isConnected; tries++) {
      const cards = await fetchCards(this.#state).catch(() => []);
      if (this.#whose.isConnected && cards.some(({ pupil, card }) => pupil === lost.pupil && card !== lost.card)) {
        this.#cards = cards;
        print.disabled = false;
        return this.#draw();
      }
      await pause(NEW_CARD.gapMs);
    }
    // What it shows may no longer work, and must not be printed.
    if (!this.#whose.isConnected) return;
    this.#whose.closest("dialog")?.close();
    toast(t("console.cards.replace.unsure"));
  }
}
