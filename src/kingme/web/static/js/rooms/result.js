/** The card that says how a game ended, and the entry that it leaves in My games. */
import { archiveGame } from "../core/archive.js";
import { part } from "../core/buttons.js";
import { pause, prefersStillness } from "../core/dom.js";
import { fanfare } from "../core/fanfare.js";
import { resultOf } from "../core/outcome.js";
import { board, fillResult, LAST_LOOK_MILLISECONDS, piecesOf } from "../core/table.js";
import { verdict } from "./panel.js";

/** @typedef {import("./room.js").Room} Room */
/** @typedef {import("../core/types.js").Outcome} Outcome */

const card = part("result");
/** The round whose end has been shown, so that a card that was closed stays closed. */
let shownFor = 0;

/**
 * @param {Room} room
 * @param {boolean} isNews Whether the game ended while this page was open.
 */
export async function showResult(room, isNews) {
  const { outcome, round } = room.state;
  if (!outcome) return closeResult();
  fillResult(verdict(room, outcome), piecesOf(outcome), finishedGame(room, outcome));
  if (shownFor === round) return;
  shownFor = round;
  if (room.you) archiveGame(finishedGame(room, outcome));
  await board.settled;
  if (isNews && !prefersStillness()) await pause(LAST_LOOK_MILLISECONDS);
  if (room.state.round !== round) return;
  card.hidden = false;
  card.focus({ preventScroll: true });
  if (isNews) fanfare(outcome, room.yourColour);
}

export function closeResult() {
  const hadFocus = card.contains(document.activeElement);
  card.hidden = true;
  if (hadFocus) part("show-moves").focus();
}

/**
 * @param {Room} room
 * @param {Outcome} outcome
 * @returns {import("../core/archive.js").FinishedGame}
 */
function finishedGame(room, outcome) {
  const { round, options, moves } = room.state;
  return {
    id: `${room.code}-${round}`,
    kind: "room",
    size: options.size,
    fen: options.start === "head_start" ? room.fenAt(0) : null,
    moves,
    ...room.players,
    result: resultOf(outcome),
    reason: outcome.reason,
    side: room.yourColour,
  };
}
