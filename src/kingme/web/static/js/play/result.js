/** The card that says how a game ended. It is not modal, so Undo and the moves stay in reach. */
import { part } from "../core/buttons.js";
import { pause, setText } from "../core/dom.js";
import { fanfare } from "../core/fanfare.js";
import { board, fillResult, LAST_LOOK_MILLISECONDS } from "../core/table.js";
import { titleOf } from "./cast.js";
import { finishedGame } from "./finish.js";
import { verdict } from "./panel.js";
import { nextCharacter } from "./records.js";
import { figureOf } from "./stage.js";

/** @typedef {import("./session.js").Session} Session */

const card = part("result");
/** The game whose end has been shown, so that a card that was closed stays closed. */
let shownFor = "";

/** @param {Session} session */
export async function showResult(session) {
  const { game, outcome } = session;
  if (!outcome) {
    shownFor = "";
    card.hidden = true;
    part("review").hidden = true;
    return;
  }
  fillCard(session, outcome);
  if (shownFor === game.id) return;
  shownFor = game.id;
  await board.settled;
  if (!game.ending) await pause(LAST_LOOK_MILLISECONDS);
  if (shownFor !== game.id) return;
  card.hidden = false;
  part("review").hidden = true;
  card.focus({ preventScroll: true });
  // A game that was over already when the page opened has had its fanfare.
  if (!game.over) fanfare(outcome, game.opponent ? game.side : null);
}

export function closeResult() {
  if (card.hidden) return;
  const hadFocus = card.contains(document.activeElement);
  card.hidden = true;
  part("review").hidden = false;
  if (hadFocus) part("review").focus();
}

/**
 * @param {Session} session
 * @param {import("../core/types.js").Outcome} outcome
 */
function fillCard(session, outcome) {
  const { game, earnedStar } = session;
  fillResult(verdict(game, outcome), figureOf(session), finishedGame(game, outcome));
  part("result-star").hidden = !earnedStar;
  const next = earnedStar && nextCharacter(game.size);
  part("next-opponent").hidden = !next;
  if (next) setText(part("next-opponent"), `Next: ${titleOf(next)}`);
}
