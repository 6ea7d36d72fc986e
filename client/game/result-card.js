/** The card that says how a game ended. It is not modal, so the buttons and moves stay in reach. */
import { onPress, part } from "../widgets/buttons.js";
import { celebrate } from "../widgets/confetti.js";
import { el, icon, pause, prefersStillness, setChildren, setText } from "../widgets/dom.js";
import { playSound } from "../widgets/sounds.js";
import { speak } from "../widgets/voice.js";
import { board, moveList } from "./layout.js";

/** @typedef {import("../storage/archive.js").FinishedGame} FinishedGame */
/** @typedef {import("../hosts/types.js").Outcome} Outcome */

/** Time to take in the last move before the card covers it. */
const LAST_LOOK_MILLISECONDS = 500;

const card = part("result");
/** The game whose end has been shown, so that a card that was closed stays closed. */
let shownFor = "";

/** The winner's piece with a crown, or both pieces. @param {Outcome} outcome */
export function piecesOf({ winner }) {
  return (winner ? [winner] : ["black", "white"]).map((colour) =>
    el("span", { class: `disc ${colour}` }, winner && icon("crown")),
  );
}

/**
 * Fills in the card and, once for each ending, raises it.
 * @param {object} result
 * @param {FinishedGame} result.game
 * @param {Outcome} result.outcome
 * @param {{title: string, detail: string}} result.verdict
 * @param {Element[]} result.figure
 * @param {boolean} result.isNews Whether the game ended while this page was open.
 * @param {string | null} result.review The review's address, or null if neither player has moved.
 */
export async function showResultCard({ game, outcome, verdict, figure, isNews, review }) {
  setText(part("result-title"), verdict.title);
  setText(part("result-detail"), verdict.detail);
  setChildren(part("result-figure"), ...figure);
  for (const link of document.querySelectorAll("[data-review]")) {
    link.setAttribute("href", review ?? "");
  }
  part("result-review").hidden = !review;
  if (shownFor === game.id) return;
  shownFor = game.id;
  await board.settled;
  if (isNews && !prefersStillness()) await pause(LAST_LOOK_MILLISECONDS);
  if (shownFor !== game.id) return;
  card.hidden = false;
  card.focus({ preventScroll: true });
  if (isNews) fanfare(outcome, game.side);
  // The computer says a line of its own.
  if (isNews && game.kind !== "solo") speak(verdict.title);
}

/** For a game that goes on: a new one, or one whose end has been undone. */
export function clearResultCard() {
  shownFor = "";
  card.hidden = part("review").hidden = true;
}

/** The card's Review button goes to the row of buttons. */
function close() {
  if (card.hidden) return;
  const hadFocus = card.contains(document.activeElement);
  card.hidden = true;
  part("review").hidden = part("result-review").hidden;
  if (hadFocus) (part("review").hidden ? board : part("review")).focus();
}

/**
 * @param {Outcome} outcome
 * @param {FinishedGame["side"]} you Null cheers any winner.
 */
function fanfare({ winner }, you) {
  if (!winner) return playSound("draw");
  if (you && winner !== you) return playSound("lose");
  playSound("win");
  celebrate();
}

onPress("close-result", close);
moveList.addEventListener("step", close);
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) close();
});
