/** What the two game pages do alike with table.html: the result card, and looking back. */
import { CheckersBoard } from "../board/board.js";
import { reviewLink } from "./archive.js";
import { onPress, part } from "./buttons.js";
import { el, find, icon, setText } from "./dom.js";
import { MoveList } from "./move-list.js";

/** Time to take in the last move before the result card covers it. */
export const LAST_LOOK_MILLISECONDS = 500;

export const board = find("checkers-board", CheckersBoard);
export const moveList = find("move-list", MoveList);

/** The winner's piece with a crown, or both pieces. @param {import("./types.js").Outcome} outcome */
export function piecesOf({ winner }) {
  return (winner ? [winner] : ["black", "white"]).map((colour) =>
    el("span", { class: `disc ${colour}` }, winner && icon("crown")),
  );
}

/**
 * @param {{title: string, detail: string}} verdict
 * @param {Element[]} figure
 * @param {import("./archive.js").FinishedGame} game
 */
export function fillResult({ title, detail }, figure, game) {
  setText(part("result-title"), title);
  setText(part("result-detail"), detail);
  part("result-figure").replaceChildren(...figure);
  for (const link of document.querySelectorAll("[data-review]")) {
    link.setAttribute("href", reviewLink(game));
  }
}

/**
 * Connects the move list, its button and its keys, and the ways to close the result card.
 * @param {(ply: number | null) => void} lookAt Null goes back to the game as it stands.
 * @param {() => void} closeResult
 */
export function connectTable(lookAt, closeResult) {
  onPress("close-result", closeResult);
  onPress("show-moves", () => {
    moveList.hidden = !moveList.hidden;
    part("show-moves").setAttribute("aria-expanded", String(!moveList.hidden));
    lookAt(null);
    if (!moveList.hidden) moveList.scrollIntoView({ block: "nearest" });
  });
  moveList.addEventListener("step", (event) => {
    closeResult();
    lookAt(/** @type {CustomEvent} */ (event).detail.ply);
  });
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") closeResult();
    else if (!moveList.hidden) moveList.stepByKey(event);
  });
}
