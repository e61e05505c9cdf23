// Whose boards a round's wall shows, and how: as duels, as two big boards, or as a crowd.

import { formatOf } from "../ui/match-formats.js";
import { fieldOf } from "./field.js";

/** With fewer than this, every board is big already. */
const CROWD = 7;

/**
 * @typedef {object} Lineup
 * @property {number[][]} pairs those who are shown face to face, in place of all other boards; one may stand alone
 * @property {boolean} knockout whether these are a knockout's duels
 * @property {boolean} discreet whether a classroom's care for its last few applies to them
 * @property {boolean} closeUp whether two of a crowd are shown beside it
 * @property {number[]} chosen the racers whom the link names and who are in the round
 * @property {import("./field.js").Field} field
 */

/** @param {import("./state.js").State} state @param {RoomInfo} info @returns {Lineup} */
export function lineupOf({ room, options }, info) {
  const field = fieldOf(room, info);
  const ids = field.entrants.map(({ id }) => id);
  const chosen = options.racers.filter((id) => ids.includes(id));
  const duels = (info.race?.inMatch && info.duels) || [];
  const wanted = chosen.length > 0 ? duels.filter((duel) => duel.some((id) => chosen.includes(id))) : duels;
  if (wanted.length > 0) return { pairs: wanted, knockout: true, discreet: false, closeUp: false, chosen, field };

  // Two pupils face each other only in a match: otherwise, naming who is ahead names the last of a class.
  const faceOff = field.size === 2 && ids.length === 2 && (!field.classroom || formatOf(info.settings) === "firstTo");
  const shown = chosen.length > 0 ? chosen : faceOff ? ids : [];
  return {
    pairs: shown.length === 1 || shown.length === 2 ? [shown] : [],
    knockout: false,
    discreet: field.classroom && !faceOff,
    closeUp: chosen.length === 0 && field.size >= CROWD && !info.race?.rush && !info.boardsHidden,
    chosen,
    field,
  };
}
