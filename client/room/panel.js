/** The status line, the row of buttons, and the answers that replace it when a question comes. */

import { board } from "../game/layout.js";
import { describeOutcome, drawWarning } from "../game/outcome.js";
import { offer, part } from "../widgets/buttons.js";
import { setText } from "../widgets/dom.js";
import { membership } from "./club-game.js";
import { otherSeat } from "./room.js";

/** @typedef {import("./room.js").Room} Room */

const ASKS = {
  draw: "offers a draw",
  takeback: "asks to take a move back",
  rematch: "wants a rematch",
};
const ASKED = { draw: "Draw offered", takeback: "Undo asked", rematch: "Rematch offered" };
const BALLOT = "The first three moves are given.";
const CLUB_BALLOT = `${BALLOT} You play them once from each side.`;
/** A finger that was already on its way to another button must not answer the question. */
const BEFORE_ANSWERING_MILLISECONDS = 500;

/** @param {Room} room */
export function question(room) {
  const open = room.state.offer;
  return room.you && open && open.by !== room.you && !room.asked("accept", "decline") ? open : null;
}

/**
 * What matters most just now, for the status line and the tab.
 * @param {Room} room
 */
export function headline(room) {
  const { outcome } = room.state;
  const asked = question(room);
  if (asked) return `${room.nameOf(asked.by)} ${ASKS[asked.kind]}`;
  if (outcome) return verdict(room, outcome).title;
  if (room.isYourTurn) return "Your turn";
  return `${room.nameOf(room.seatOf(room.turn ?? "black"))}'s turn`;
}

/**
 * @param {Room} room
 * @param {import("../hosts/types.js").Outcome} outcome
 */
export function verdict(room, outcome) {
  const { result, ruling } = room.state;
  if (result === "0-0") {
    const cause = ruling === "forfeit" ? "Neither player came." : "The organiser stopped it.";
    return { title: "This game does not count", detail: cause };
  }
  const words = describeOutcome(outcome, { ...room.players, you: room.yourColour });
  if (ruling !== "forfeit") return words;
  const loser = otherSeat(room.seatOf(outcome.winner ?? "black"));
  const who = loser === room.you ? "You were" : `${room.nameOf(loser)} was`;
  return { ...words, detail: `${who} away too long.` };
}

/**
 * @param {Room} room
 * @param {number | null} earlierPly
 */
export function showPanel(room, earlierPly) {
  const { you, state, turn, claimIn } = room;
  const isAsked = question(room) !== null;
  const mustJump = room.isYourTurn && !isAsked && state.position?.legal[0]?.captures.length;
  const title = headline(room) + (mustJump ? ". You must jump!" : "");
  setText(part("status"), earlierPly === null || isAsked ? title : "Looking back");
  setText(part("status-detail"), detail(room));
  const isPlaying = you !== null && turn !== null;
  const offered = state.offer?.by === you ? state.offer?.kind : null;
  const isSettled = room.unconfirmed.every(({ type }) => type === "move");
  const mayPlayAgain = you !== null && !membership;
  const isFree = isSettled && !state.offer;
  offer(
    "takeback",
    isPlaying && !membership && offered !== "takeback",
    isFree && !room.pending && room.hasMoved,
  );
  offer("draw", isPlaying && claimIn !== 0 && offered !== "draw", isFree);
  offer("withdraw", Boolean(offered), isSettled);
  offer("claim", claimIn === 0, isSettled);
  offer("resign", isPlaying, !room.asked("resign"));
  offer("rematch", mayPlayAgain && !turn && !offered, isFree);
  offer("to-club", you !== null && membership !== null, true);
  offer("again", mayPlayAgain && !offered, isSettled);
  offer("withdraw-rematch", Boolean(offered), isSettled);
  offer("say", you !== null, true);
  showAnswers(isAsked);
}

/** @param {boolean} isAsked */
function showAnswers(isAsked) {
  const [answers, actions] = [part("answers"), part("actions")];
  if (answers.hidden !== isAsked) return;
  const hadFocus = (isAsked ? actions : answers).contains(document.activeElement);
  answers.hidden = !isAsked;
  actions.hidden = isAsked;
  for (const id of ["accept", "decline"]) {
    offer(id, true, false);
    setTimeout(() => offer(id, true, true), BEFORE_ANSWERING_MILLISECONDS);
  }
  if (hadFocus) (isAsked ? part("decline") : board).focus();
}

/** @param {Room} room */
function detail(room) {
  const { you, state, claimIn } = room;
  const { offer: open, outcome, position, online } = state;
  if (!you) return outcome ? verdict(room, outcome).detail : "You are watching.";
  const friend = room.nameOf(otherSeat(you));
  if (room.delay) return room.delay;
  if (membership && outcome) return "Back to the club in a moment…";
  if (state.forfeit_in !== null && !room.isYourTurn) {
    // Between games they are still looking at their last result.
    const absence = room.hasFriendMoved ? `${friend} is away` : `Waiting for ${friend} to come`;
    return `${absence}. After two minutes you win.`;
  }
  if (claimIn === 0) return `${friend} has left. Claim the game, or wait.`;
  if (claimIn !== null) return `${friend} is away. After a minute you may claim.`;
  if (open?.by === you) return `${ASKED[open.kind]}. Waiting for ${friend}…`;
  if (!online[otherSeat(you)]) return `${friend} is away. ${whileAway(room)}`;
  if (outcome) return open ? "" : verdict(room, outcome).detail;
  if (room.isBallot && !room.hasMoved && !open) return membership ? CLUB_BALLOT : BALLOT;
  return position ? drawWarning(position) : "";
}

/** What a friend's absence means for the reader. @param {Room} room */
function whileAway({ isYourTurn, state: { clock, clock_running, outcome } }) {
  if (outcome) return "";
  if (membership && !clock_running) return isYourTurn ? "You can make your move." : "";
  if (!clock) return "The room will wait.";
  if (!clock_running) return "The clock starts when you are both here.";
  return isYourTurn ? "Your clock is still running." : "Their clock is running.";
}
