/** The sound, and perhaps the confetti, at the end of a game. */
import { celebrate } from "./confetti.js";
import { playSound } from "./sounds.js";

/**
 * @param {import("./types.js").Outcome} outcome
 * @param {import("./types.js").Colour | null} you The reader's side; null cheers any winner.
 */
export function fanfare({ winner }, you) {
  if (!winner) return playSound("draw");
  if (you && winner !== you) return playSound("lose");
  playSound("win");
  celebrate();
}
