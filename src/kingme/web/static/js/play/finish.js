/** What a finished game leaves behind: an entry in My games, a record, perhaps a star. */
import { archiveGame } from "../core/archive.js";
import { resultOf } from "../core/outcome.js";
import { titleOf } from "./cast.js";
import { addToRecord, hasStar } from "./records.js";

/** @typedef {import("./saved.js").SavedGame} SavedGame */
/** @typedef {import("../core/types.js").Outcome} Outcome */

/** The players' names; "" stands for the theme's name of the side. @param {SavedGame} game */
export function namesOf({ opponent, side, names }) {
  if (!opponent) return names;
  return { black: titleOf(opponent), white: titleOf(opponent), [side]: "You" };
}

/**
 * @param {SavedGame} game
 * @param {Outcome} outcome
 * @returns {import("../core/archive.js").FinishedGame}
 */
export function finishedGame(game, outcome) {
  const { id, size, fen, moves, opponent } = game;
  return {
    id,
    kind: opponent ? "solo" : "local",
    size,
    fen,
    moves,
    ...namesOf(game),
    result: resultOf(outcome),
    reason: outcome.reason,
    side: opponent ? game.side : null,
  };
}

/**
 * @param {SavedGame} game
 * @param {Outcome} outcome
 * @returns {boolean} Whether it earned a new star.
 */
export function countFinish(game, outcome) {
  const { opponent, size, fen, side } = game;
  // Of two tabs that see the same finish, only the one that archives it counts it.
  const isNew = archiveGame(finishedGame(game, outcome));
  if (!isNew || !opponent || fen) return false;
  const hadStar = hasStar(opponent, size);
  const decisive = outcome.winner === side ? "wins" : "losses";
  addToRecord(opponent, size, outcome.winner ? decisive : "draws");
  return !hadStar && hasStar(opponent, size);
}
