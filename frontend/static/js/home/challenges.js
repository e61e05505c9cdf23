// The challenges that this browser has sent or opened, and how each stands.

import { siteUrl } from "../page.js";
import { byId, el, refill, setText } from "../ui/dom.js";
import { formatSize } from "../ui/format.js";
import { isolate, solveScore } from "../ui/scores.js";
import { facts, formatDate, t } from "../words.js";

/** @import { OwnRoom } from "./own-rooms.js" */

/** @param {OwnRoom} room */
export function isChallenge({ standing, sent }) {
  return standing === undefined ? Boolean(sent) : standing !== null;
}

/** @param {OwnRoom} room */
function newAnswers({ standing, answersSeen = 0 }) {
  return Math.max(0, (standing?.answers ?? 0) - answersSeen);
}

/** @param {import("./state.js").State} state */
export function drawChallenges({ rooms }) {
  const challenges = rooms.filter(isChallenge).sort((a, b) => Math.sign(newAnswers(b)) - Math.sign(newAnswers(a)));
  const news = challenges.filter((room) => newAnswers(room) > 0);
  const link = byId("news", HTMLAnchorElement);
  byId("challenges").hidden = challenges.length === 0;
  byId("tagline").hidden = news.length > 0;
  link.hidden = news.length === 0;
  setText(link, t("home.challenges.news", { count: news.reduce((sum, room) => sum + newAnswers(room), 0) }));
  link.href = news.length === 1 ? siteUrl(`r/${news[0].code}`) : "#challenges";
  refill(byId("challenge-list"), challenges.map((room) => [room.code, room.standing, newAnswers(room)]), () => challenges.map(challengeItem));
}

/** @param {OwnRoom} room */
function challengeItem(room) {
  const { code, standing, sent, usedAt } = room;
  const count = newAnswers(room);
  const answers = standing ? standing.answers + Number(standing.raced && !standing.own) : 0;
  const detail = facts(
    !standing || standing.own ? t("home.challenges.yours") : standing.from && t("home.challenges.from", { name: isolate(standing.from) }),
    standing ? formatSize(standing.race) : "",
    standing?.race.rush && t("level.rush"),
    formatDate(sent?.at ?? usedAt, { day: "numeric", month: "short" }),
    answers > 0 && t("home.challenges.answers", { count: answers }),
    standing?.open === false && t("home.challenges.closed"),
  );
  const badge = count > 0 && el("span", { class: "badge fresh" }, t("home.challenges.new", { count }));
  return el("li", {}, el("a", { class: "button", href: siteUrl(`r/${code}`) }, el("span", {}, standing ? headline(standing) : code), badge, el("small", {}, detail)));
}

/** @param {import("../answers.js").Standing} standing */
function headline({ open, own, raced, answers, leads, leader, race }) {
  if (open && !raced) return t("home.challenges.yourTurn");
  if (!leader || (own && answers === 0)) return t(open ? "home.challenges.noneYet" : "home.challenges.none");
  const best = { name: isolate(leader.name), score: solveScore(leader, race.winBy) };
  if (leads) return t(open ? "home.challenges.youLead" : "home.challenges.youWon", best);
  return t(!open ? "home.challenges.won" : own ? "home.challenges.beaten" : "home.challenges.leads", best);
}
