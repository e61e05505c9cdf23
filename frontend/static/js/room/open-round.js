// An open round before and after one's own run: the button that begins it, the table so far, and the host's say.

import { shareChallenge } from "../challenge.js";
import { page } from "../page.js";
import { byId, el, onClicks, refill, setText } from "../ui/dom.js";
import { formatDeadline, hasRun } from "../ui/open-rounds.js";
import { resultsTable } from "../ui/tables.js";
import { sentences, t } from "../words.js";
import { briefing, briefingTitle, openName } from "./briefing.js";
import { deedText, tilesHome } from "./deeds.js";
import { closeOpenRound, endRound, extendOpenRound, pickToRemove, rename } from "./dialogs.js";
import { challengerOf, duelOf } from "./duel.js";
import { shownPlace } from "./places.js";
import { drawBanner, shortened } from "./results.js";
import { command } from "./session.js";
import { isPupil } from "./state.js";
import { outcomeText } from "./verdict.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
export function listenToOpenRound(state) {
  onClicks({
    begin: () => command(state, { type: "begin", round: state.room.info?.round }),
    "open-share": () => share(state),
    "open-rename": () => rename(state),
    "open-extend": () => extendOpenRound(state),
    "open-close": () => closeOpenRound(state),
    "open-end": () => endRound(state),
    "open-remove": () => pickToRemove(state),
  });
}

/** Only a challenger's ghost is sure to race everyone, and home lists only challenges. @param {State} state */
function share({ room }) {
  const challenger = room.info?.race?.challenger;
  return shareChallenge(page.code, { own: challenger === room.you, listed: Boolean(challenger), solved: room.me?.state === "solved" });
}

/** @param {State} state @param {RoomInfo} info */
export function drawOpenRound(state, info) {
  const { room } = state;
  const { me } = room;
  if (!me || !info.open) return;
  const challenger = challengerOf(info, room.racers.values());
  const friends = info.settings.kind === "friends";
  const [ran, late] = [hasRun(me), room.closesInMs() === 0];
  const briefs = !ran && !late;
  const again = ran && !late && Boolean(me.mayRerun);
  const shown = {
    briefing: briefs,
    begin: briefs || again,
    "open-share": friends && ran && !late,
    "open-rename": friends && !ran && info.settings.names === "free" && !page.person,
    "open-alone": friends && (ran || late),
    "open-host": room.host,
    "open-close": !late,
    "open-end": late,
    "open-remove": room.racerCount > 1,
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  setText(byId("open-title"), briefs ? briefingTitle(info, challenger, me.name) : openName(info, challenger, me.id));
  refill(byId("briefing"), [info.race, info.open.closesAt, challenger], () => briefing(info, challenger));
  drawBanner(byId("open-deed"), duelOf(room) ?? ownDeed(state, me));
  setText(byId("open-note"), sentences(ran && outcomeText(state, info), again && t("room.open.rerun"), late && t(ran ? "room.open.closing" : "room.open.tooLate")));
  setText(byId("begin"), t(again ? "room.open.beginAgain" : "room.open.begin"));
  setText(byId("open-share"), t(me === challenger ? "room.open.shareAgain" : "challenge.button"));
  const running = room.racing;
  setText(byId("open-closes"), sentences(friends && running > 0 && t("room.open.running", { count: running }), ran && !late && t("room.open.until", { date: formatDeadline(info.open.closesAt) })));
  drawTable(state, ran || (friends && (room.host || late)));
}

/** Where no board says it, and to a pupil always. @param {State} state @param {Racer} me */
function ownDeed(state, me) {
  if (!hasRun(me) || (state.run && !isPupil(state))) return null;
  const text = deedText({ ...me, solved: me.state === "solved", ms: me.ms ?? 0, home: tilesHome(me.tiles ?? []) }, state);
  return { text, detail: isPupil(state) ? t("room.open.handedIn") : "", won: me.state === "solved" };
}

/** Those whose runs are over. A pupil gets only the leaders, and an own solve. @param {State} state @param {boolean} wanted */
function drawTable(state, wanted) {
  const { room } = state;
  const listed = room
    .order()
    .filter(({ racer }) => wanted && hasRun(racer))
    .map(({ racer }) => resultOf(racer, shownPlace(state, racer.id), Boolean(room.info?.race?.rush)))
    .filter(({ racer, place, solved }) => place || (racer === room.you && solved));
  const rows = shortened(listed, ({ racer }) => racer === room.you);
  byId("open-table").hidden = rows.length === 0;
  refill(byId("open-table"), rows, () => [
    el("h3", {}, t("room.open.soFar")),
    resultsTable(rows, { you: room.you, plain: true, others: room.racers.values() }),
    rows.length < room.entrants - room.racing && el("p", { class: "soft small" }, t(isPupil(state) ? "room.open.onlyLeaders" : "room.results.shortened")),
  ]);
}

/** @param {Racer} racer @param {number} place @param {boolean} rush @returns {Result} */
function resultOf({ id, name, state, ms = 0, moves, boards = 0, hints, claimed }, place, rush) {
  return { racer: id, name, place, ms, moves, hints, claimed, solved: rush ? boards > 0 : state === "solved", gaveUp: state === "gaveUp", boards: rush ? boards : undefined };
}
