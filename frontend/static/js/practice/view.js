// A kind's attempts on the screen: the averages, the chart and the list.

import { siteUrl } from "../page.js";
import { browserStore } from "../storage.js";
import { byId, el, fill, refill, setText } from "../ui/dom.js";
import { t } from "../words.js";
import { historyChart } from "./chart.js";
import { solvesTable } from "./list.js";
import { KEPT, kindKey, kindQuery, practicePath } from "./solves.js";
import { kindText, scoreText } from "./texts.js";

/** @import { History } from "./history.js" */
/** @typedef {import("../loop.js").Loop<{history: History}, {type: "stored"}>} Loop */

export class HistoryView {
  /** @param {Loop} loop */
  constructor(loop) {
    const { kind } = loop.state.history;
    for (const id of ["play-now", "play-first"]) byId(id, HTMLAnchorElement).href = siteUrl(kindQuery(kind));
    setText(byId("empty-title"), t("practice.empty.title", { kind: kindText(kind) }));
    setText(byId("history-help"), t(kind.rush ? "practice.chart.rushHelp" : "practice.chart.help"));
    setText(byId("kept"), t("practice.list.kept", { count: KEPT.ofAKind }));
    byId("not-kept").hidden = canKeep();
    byId("practice").hidden = false;
  }

  /** @param {{history: History}} state */
  draw({ history }) {
    const { kind, kinds, rows, current, best } = history;
    const counted = rows.filter(({ single }) => single !== undefined);
    const charted = counted.length > 1 && counted.some(({ single }) => single !== Infinity);
    const empty = rows.length === 0 && best.single === undefined;
    byId("empty").hidden = !empty;
    byId("play-now").hidden = byId("scores").hidden = empty;
    byId("history-card").hidden = !charted;
    byId("list-card").hidden = rows.length === 0;
    refill(byId("kinds"), kinds.map(kindKey), () =>
      kinds.map((each) => el("a", { href: siteUrl(practicePath(each)), "aria-current": kindKey(each) === kindKey(kind) && "page" }, kindText(each))),
    );
    refill(byId("scores"), [current, best], () => scoreTiles(history));
    refill(byId("list"), [best, rows.map(({ solve }) => [solve.id, Boolean(solve.letters)])], () => {
      fill(byId("history"), charted && historyChart(counted, kind.rush));
      return [solvesTable(history)];
    });
  }
}

/** @param {History} history */
function scoreTiles({ kind, rows, current, best }) {
  const counted = rows.filter(({ single }) => single !== undefined).length;
  /** @param {"single" | "ao5" | "ao12"} name @param {string} title @param {number} needed */
  const tile = (name, title, needed) =>
    el(
      "div",
      { "data-series": name },
      el("dt", {}, title),
      el("dd", { class: current[name] === Infinity ? "now long" : "now" }, scoreText(kind, current[name], needed > 1)),
      el("dd", {}, best[name] === undefined && counted < needed ? t("practice.toGo", { count: needed - counted }) : t("practice.bestIs", { score: scoreText(kind, best[name], needed > 1) })),
    );
  return [tile("single", t(kind.rush ? "practice.lastRush" : "practice.last"), 1), tile("ao5", t("practice.ao5"), 5), tile("ao12", t("practice.ao12"), 12)];
}

/** Whether there is room for one more solve. */
function canKeep() {
  browserStore.set("probe", "x".repeat(200));
  const lasts = browserStore.lasts("probe");
  browserStore.set("probe", undefined);
  return lasts;
}
