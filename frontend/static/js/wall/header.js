// The wall's top line, and its clocks.

import { page } from "../page.js";
import { tileWord } from "../ui/badges.js";
import { byId, measure, refill, setText } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { hasEnded } from "../ui/match-formats.js";
import { formatDeadline, openRoundName } from "../ui/open-rounds.js";
import { roomName } from "../ui/room-name.js";
import { describeRules, finishClockText, nextRoundName, nextRules, roundIsOn, roundName } from "../ui/rounds.js";
import { closingText } from "../ui/waiting.js";
import { t } from "../words.js";
import { matchName } from "./match.js";

/** @import { RoomState } from "../net/room-state.js" */

const HURRY_MS = 10_000;
const LONG_TITLE = 28;
const UNTITLED = document.title;

/** @param {import("./options.js").Options} options */
export function setUpScreen({ hideCode, transparent }) {
  document.documentElement.classList.toggle("transparent", transparent);
  for (const element of document.querySelectorAll(".measured")) measure(/** @type {HTMLElement} */ (element));
  if (hideCode) document.title = t("wall.plainTitle");
  else byId("small-code").append(tileWord(page.code));
  const button = byId("full-screen");
  /* eslint-disable compat/compat, browsers/no-new-methods -- Without them the button is hidden, and the screen may dim. */
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
  // Nobody touches a projector's computer during a round. Where the lock is refused, the screen may dim.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  /* eslint-enable compat/compat, browsers/no-new-methods */
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

/** @param {import("./state.js").State} state @param {RoomInfo} info @param {boolean} lobby whether that is the scene */
export function drawHeader({ room, options }, info, lobby) {
  const on = roundIsOn(info);
  const over = hasEnded(info) && !on && !lobby;
  const { title } = info.settings;
  const tabTitle = title ? t("wall.titled", { title }) : options.hideCode ? t("wall.plainTitle") : UNTITLED;
  if (tabTitle !== document.title) document.title = tabTitle;
  setText(byId("room-title"), roomName(info, lobby));
  setText(byId("lobby-title"), lobby ? roomName(info, true) : "");
  byId("lobby-title").classList.toggle("long", (title?.length ?? 0) > LONG_TITLE);
  setText(byId("round-name"), info.open ? openRoundName(info) : on ? roundName(info) : over ? t("wall.wellPlayed") : nextRoundName(info));
  const race = on && info.race ? info.race : { ...nextRules(info), goal: info.settings.goal };
  const rules = over ? "" : describeRules(race);
  setText(byId("match-name"), over || info.open ? "" : matchName(info, race));
  setText(byId("round-rules"), rules);
  byId("round-rules").style.setProperty("--letters", String(rules.length || 1));
  byId("small-code").hidden = lobby || options.hideCode || Boolean(info.settings.locked);
  if (info.open) return;
  // A class is told how many the round waits for, and not who.
  const closing = info.closing && (info.settings.kind === "classroom" ? { ...info.closing, racers: [] } : info.closing);
  setText(byId("closing"), info.phase === "racing" && closing ? closingText(room, closing) : finishClockText(info));
}

/** @param {number} closesAt @param {boolean} open */
function drawDeadline(closesAt, open) {
  setText(byId("closing"), open ? t("open.until", { deadline: formatDeadline(closesAt) }) : t("wall.open.lastRuns"));
}

/** @param {RoomState} room */
export function drawClocks(room) {
  const { info } = room;
  if (!info) return;
  if (info.open) drawDeadline(info.open.closesAt, room.closesInMs() > 0);
  const racing = info.phase === "racing" && !info.open;
  const counting = info.phase === "countdown";
  const ms = racing ? room.leftMs() : counting ? (info.race?.limitSeconds ?? 0) * 1000 : room.inMs();
  setText(byId("clock"), racing || ms ? formatClock(ms) : "");
  byId("clock").classList.toggle("hurry", racing && (ms <= HURRY_MS || Boolean(info.closing || finishClockText(info))));

  const count = counting ? Math.max(1, Math.ceil(room.inMs() / 1000)) : 0;
  refill(byId("count"), count, () => {
    if (!count) return [];
    const tile = tileWord(String(count));
    tile.style.setProperty("--colour", `var(--fringe-${(300 - count) % 3})`);
    return [tile];
  });
}
