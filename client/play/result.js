/** The result card of a game on this device: what it counted for, and what to play next. */

import { clearResultCard, showResultCard } from "../game/result-card.js";
import { reviewLink } from "../storage/archive.js";
import { part } from "../widgets/buttons.js";
import { setChildren, setText } from "../widgets/dom.js";
import { portrait } from "../widgets/portrait.js";
import { finishedGame, resultFor } from "./finish.js";
import { figureOf } from "./opponent-face.js";
import { BOT } from "./opponents.js";
import { verdict } from "./panel.js";
import { playerRating, standing } from "./rating.js";
import { wouldEarnStar } from "./records.js";

/** @typedef {import("./saved.js").SavedGame} SavedGame */

/** @param {import("./session.js").Session} session */
export function showResult(session) {
  const { game, outcome } = session;
  if (!outcome) return clearResultCard();
  const result = resultFor(game, outcome);
  const { latest } = standing.read();
  const news = latest?.id === game.id && game.countedAs === result ? latest : null;
  const next = news?.suggestion;
  part("result-star").hidden = !game.earnedStar || game.countedAs !== result;
  setText(part("result-note"), next?.words || whatCounted(game, result, Boolean(news?.isBest)));
  part("next-opponent").hidden = !next;
  if (next) setChildren(part("next-opponent"), portrait(next.opponent), new Text(next.label));
  const finished = finishedGame(game, outcome);
  showResultCard({
    game: finished,
    outcome,
    verdict: verdict(game, outcome),
    figure: figureOf(session),
    isNews: !game.over,
    review: game.moves.length > game.preset ? reviewLink(finished) : null,
  });
}

/**
 * A rating is only ever named at its best, so that a child never sees it fall.
 * @param {SavedGame} game
 * @param {import("./saved.js").Result} result
 * @param {boolean} isBest
 */
function whatCounted(game, result, isBest) {
  const { opponent, size, fen, counted, countedAs, helped } = game;
  if (!opponent || opponent === BOT.name) return "";
  if (fen) return result === "win" ? "A practice game: it earns no star or rating." : "";
  if (counted && countedAs !== result) {
    // A game that an earlier version counted does not say how.
    if (!countedAs) return "";
    const star = wouldEarnStar(opponent, size, result) ? " No star this time." : "";
    return `Only the first ending counted: a ${countedAs}, before Undo.${star}`;
  }
  if (isBest) return `Your best rating yet: ${playerRating()}!`;
  return helped && result === "win" ? "With hints or Undo, your rating stays the same." : "";
}
