/** The card that says how a game ended, and the entry that it leaves in My games. */

import { resultOf } from "../game/outcome.js";
import { clearResultCard, piecesOf, showResultCard } from "../game/result-card.js";
import { archiveGame, reviewLink } from "../storage/archive.js";
import { membership } from "./club-game.js";
import { verdict } from "./panel.js";

/** @typedef {import("./room.js").Room} Room */
/** @typedef {import("../hosts/types.js").Outcome} Outcome */

/**
 * @param {Room} room
 * @param {import("./types.js").State | null} before Null when the page has just opened.
 */
export function showResult(room, before) {
  const { outcome, round, ruling, result } = room.state;
  if (!outcome) return clearResultCard();
  const game = finishedGame(room, outcome);
  const counts = !ruling || (room.isBegun && result !== "0-0");
  if (room.you && counts && !(before?.outcome && before.round === round)) archiveGame(game);
  showResultCard({
    game,
    outcome,
    figure: piecesOf(outcome),
    verdict: verdict(room, outcome),
    isNews: !!before,
    review: room.isBegun ? reviewLink(game, room.you && membership?.code) : null,
  });
}

/**
 * @param {Room} room
 * @param {Outcome} outcome
 * @returns {import("../storage/archive.js").FinishedGame}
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
