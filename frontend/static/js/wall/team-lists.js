// In the lobby: who is on which team.

import { nameTag } from "../ui/badges.js";
import { el, refill } from "../ui/dom.js";
import { Items } from "../ui/items.js";
import { teamBadge, teamColour, teamName } from "../ui/teams.js";

export class TeamLists {
  #list;
  #cards;
  /** @type {Map<number, Items>} */
  #members = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    this.#cards = new Items(list);
  }

  /** @param {number} teams how many @param {Racer[]} racers @param {boolean} showsReady */
  draw(teams, racers, showsReady) {
    const numbers = Array.from({ length: teams }, (_, i) => i + 1);
    this.#cards.keep(new Set(numbers));
    this.#list.style.setProperty("--across", String(teams > 5 ? Math.ceil(teams / 2) : teams));
    for (const team of numbers) {
      const card = this.#cards.of(team);
      if (card.querySelector("ul")?.getAttribute("aria-label") !== teamName(team)) {
        const names = el("ul", { class: "plain-list", "aria-label": teamName(team) });
        card.replaceChildren(teamBadge(team), names);
        card.style.setProperty("--team", teamColour(team));
        this.#members.set(team, new Items(names));
      }
      const [chips, members] = [this.#members.get(team), racers.filter((racer) => racer.team === team)];
      chips?.keep(new Set(members.map(({ id }) => id)));
      for (const racer of members) {
        const chip = /** @type {Items} */ (chips).of(racer.id);
        refill(chip, racer.name, () => [nameTag(racer)]);
        chip.classList.toggle("ready", showsReady && Boolean(racer.ready));
        chip.classList.toggle("away", !racer.connected);
      }
    }
  }
}
