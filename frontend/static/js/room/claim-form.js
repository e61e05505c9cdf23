// The door's question, "who are you?": answered by a free name, by a card, or as someone new.

import { page, siteUrl } from "../page.js";
import { takeTyped } from "../reload.js";
import { hostToken } from "../storage.js";
import { el, setText } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { formatDeadline } from "../ui/open-rounds.js";
import { resultsTable } from "../ui/tables.js";
import { t } from "../words.js";
import { briefing, briefingTitle, openName } from "./briefing.js";
import { CARD_LENGTH, readCard } from "./card.js";
import { challengerOf } from "./duel.js";
import { shortened } from "./results.js";
import { hasPupils } from "./state.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Door, Way } from "./state.js" */

export class ClaimForm {
  #door;
  #show;
  /** The way that the reader has turned to, or begun to type in. Until then the room's state decides. @type {Way | undefined} */
  #chosen;
  #typedName = takeTyped("name");
  #typedCard = takeTyped("card");
  #drawnFor = "";
  /** @type {number | undefined} */
  #lesson;
  #status = el("p", { class: "soft" });
  #problem = el("p", { id: "door-problem", class: "problem", role: "alert" });
  #names = el("div", { class: "free-names", role: "group", "aria-label": t("room.name.free") });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #otherWays = /** @type {[Way, string][]} */ ([["pick", "room.name.pickInstead"], ["new", "room.name.new"], ["card", "room.card.have"]]).map(([way, id]) => {
    const onclick = () => {
      this.#chosen = way;
      setText(this.#problem, "");
      this.draw();
    };
    return /** @type {const} */ ([way, el("button", { class: "button", onclick }, t(id))]);
  });

  /** @param {Door & {kind: "claim"}} door @param {(title: string, ...content: Child[]) => void} show */
  constructor(door, show) {
    this.#door = door;
    this.#show = show;
    this.#chosen = door.refused?.way === "pick" ? undefined : door.refused?.way;
    if (this.#typedName) this.#chosen ??= "new";
    if (this.#typedCard) this.#chosen ??= "card";
    setText(this.#problem, door.problem ?? "");
  }

  draw() {
    const { snapshot } = this.#door;
    const ways = waysIn(snapshot);
    const way = ways.find((each) => each === this.#chosen) ?? ways[0];
    const drawnFor = String([way, snapshot.settings.names, roundToBegin(snapshot), snapshot.race?.open && snapshot.phase]);
    this.#drawNames();
    setText(this.#status, statusText(snapshot, way));
    if (drawnFor !== this.#drawnFor) this.#build(way, ways);
    this.#drawnFor = drawnFor;
    for (const [each, button] of this.#otherWays) button.hidden = each === way || !ways.includes(each);
  }

  /** Within a lesson, a name that is taken keeps its place, and one that comes free goes last, so that none moves under a finger. */
  #drawNames() {
    const { freeNames, lesson } = this.#door.snapshot;
    const free = new Set(freeNames);
    if (lesson !== this.#lesson) {
      this.#lesson = lesson;
      this.#buttons.clear();
      this.#names.replaceChildren();
    }
    for (const name of [...free].filter((each) => !this.#buttons.has(each)).sort((a, b) => a.localeCompare(b))) {
      const button = el("button", { class: "button", onclick: () => this.#door.answer({ way: "pick", text: name }) }, el("bdi", {}, name));
      this.#buttons.set(name, this.#names.appendChild(button));
    }
    for (const [name, button] of this.#buttons) button.disabled = !free.has(name);
  }

  /** @param {Way} way @param {Way[]} ways */
  #build(way, ways) {
    const { snapshot, notice } = this.#door;
    const classroom = snapshot.settings.kind === "classroom";
    const form = way === "pick" ? null : this.#form(way, ways);
    const challenger = challengerOf(snapshot, snapshot.racers ?? []);
    const briefs = way === "new" && roundToBegin(snapshot) > 0;
    const ended = challenger && way === "new" && snapshot.results;
    const title = t(way === "pick" ? "room.name.pick" : way === "card" ? "room.card.title" : classroom ? "room.door.joinClass" : "room.door.invited");
    this.#show(
      briefs ? briefingTitle(snapshot, challenger) : ended ? t("room.open.final", { round: openName(snapshot, challenger) }) : title,
      notice && !this.#chosen ? el("p", { class: "notice", role: "status" }, notice) : null,
      classroom && snapshot.open?.leftMs ? el("p", { class: "notice" }, t("room.door.homework", { date: formatDeadline(snapshot.open.closesAt) })) : null,
      classroom && snapshot.race?.open && !snapshot.open?.leftMs ? el("p", { class: "notice" }, t("room.door.homeworkClosed")) : null,
      briefs && el("div", { class: "briefing" }, ...briefing(snapshot, challenger)),
      ended && resultsTable(shortened(ended, () => false), { plain: true }),
      this.#status,
      ...(form ? [form] : [this.#problem, this.#names]),
      el("div", { class: "other-ways" }, ...this.#otherWays.map(([, button]) => button)),
      hostToken(page.code) ? el("a", { href: siteUrl(`r/${page.code}/host`) }, t(classroom ? "room.door.openConsole" : "room.onlyHost.button")) : null,
      briefs && el("a", { href: siteUrl("learn"), target: "_blank" }, t("learn.title")),
      el("a", { href: siteUrl(`r/${page.code}/watch`) }, t("room.door.watch")),
    );
    if (this.#chosen || matchMedia("(pointer: fine)").matches) form?.querySelector("input")?.[way === "card" ? "focus" : "select"]();
  }

  /** @param {Way} way @param {Way[]} ways */
  #form(way, ways) {
    const { snapshot, refused, suggestion, answer } = this.#door;
    const card = way === "card";
    const input = el("input", { name: card ? "card" : "name", dir: card && "ltr", autocomplete: "off", autocorrect: "off", autocapitalize: card && "characters", spellcheck: "false", enterkeyhint: "go", "aria-describedby": "door-problem" });
    input.value = refused?.way === way ? refused.text : card ? (this.#typedCard ?? "") : (this.#typedName ?? (ways.includes("pick") ? "" : suggestion));
    input.addEventListener("input", () => (this.#chosen = way));
    const typed = card || snapshot.settings.names === "free";
    const begins = card ? 0 : roundToBegin(snapshot);
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (card && readCard(input.value).length !== CARD_LENGTH) setText(this.#problem, t("room.card.length", { count: CARD_LENGTH }));
      else answer({ way, text: typed ? input.value : "", begins });
    };
    const question = typed ? field(t(card ? "room.card.label" : "room.name.label"), input) : el("p", { class: "notice" }, t("room.name.surprise"));
    return el("form", { class: "stack", onsubmit }, question, this.#problem, el("button", { class: "button primary big" }, t(begins ? "room.open.begin" : "room.door.join")));
  }
}

/** Among friends, the tap that joins an open round also begins the run. A pupil must first see whose seat it is. @param {Snapshot} snapshot */
function roundToBegin({ open, round, settings }) {
  return open?.leftMs && !hasPupils(settings) ? round : 0;
}

/** The likeliest comes first. @param {Snapshot} snapshot */
function waysIn({ settings: { names, kind }, freeNames = [] }) {
  const ways = [
    names === "cards" && "card",
    (names === "list" || freeNames.length > 0) && "pick",
    (names === "free" || names === "generated") && "new",
    (kind === "classroom" || names === "list") && "card",
  ];
  return /** @type {Way[]} */ (ways.filter(Boolean));
}

/** @param {Snapshot} snapshot @param {Way} way */
function statusText({ racers = [], settings, phase, open, race, freeNames = [] }, way) {
  if (way === "card") return t("room.card.help");
  if (way === "pick" && open && settings.names === "list") return t("room.name.notListedAtHome");
  if (way === "pick" && open) return t("room.name.beenHere");
  if (way === "pick" && settings.names === "list") return t(freeNames.length > 0 ? "room.name.notListed" : "room.name.noneFree");
  if (settings.locked) return t(settings.kind === "classroom" ? "room.door.lockedByTeacher" : "room.door.locked");
  if (way === "pick") return t("room.name.beenHere");
  if (open) return open.leftMs ? "" : t("room.open.tooLate");
  if (race?.challenger) return t("room.door.challengeOver");
  if (phase === "racing") return t("room.door.roundIsOn");
  const count = racers.filter((racer) => racer.connected).length;
  if (count > 0) return t("room.door.here", { count });
  return t(racers.length > 0 ? "room.door.nobody" : "room.door.first");
}
