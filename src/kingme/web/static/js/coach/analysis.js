/** The analysis board: any position or game, with side lines and the engine's view of them. */
import "../core/site.js";
import { CheckersBoard } from "../board/board.js";
import { parseFen } from "../board/placement.js";
import { part } from "../core/buttons.js";
import { openDialog } from "../core/dialogs.js";
import { el, find, pause, setText } from "../core/dom.js";
import { MoveList } from "../core/move-list.js";
import { describeOutcome } from "../core/outcome.js";
import { otherSide, settings, sideName } from "../core/settings.js";
import { analysisLink, fragment, gameIn, movesIn } from "./addresses.js";
import { BestLines } from "./best-lines.js";
import { enable, onPresses } from "./controls.js";
import { Editor } from "./editor.js";
import { Exploration } from "./exploration.js";
import { shareLink } from "./sharing.js";
import { Latest, messagesPatiently, problemOf } from "./stream.js";
import { stepByArrowKeys, Timeline } from "./timeline.js";

/** Someone who steps quickly through a game needs no search at each position on the way. */
const SETTLE_MILLISECONDS = 120;
const USUAL_START = { size: 8, fen: null, moves: [] };

const board = find("checkers-board", CheckersBoard);
const lines = find("best-lines", BestLines);
const list = find("move-list", MoveList);
const requests = new Latest();
const editor = new Editor(board, (place) => {
  if (place) exploration = new Exploration({ ...place, moves: [] });
  update();
});

let exploration = new Exploration(USUAL_START);
let showsLines = true;

function load() {
  const query = new URLSearchParams(location.search);
  const fields = fragment().has("moves") ? fragment() : query;
  const line = fields.has("line") ? movesIn(fields.get("line")) : null;
  const ply = /^\d+$/.test(fields.get("ply") ?? "") ? Number(fields.get("ply")) : undefined;
  exploration = new Exploration(gameIn(fields), line, ply);
  board.orientation = gameIn(query).side ?? "black";
  update();
}

/** @param {string} [problem] Why the last position could not be shown. */
async function update(problem = "") {
  const signal = requests.renew();
  // Until the new position comes, the moves on the board belong to the old one.
  if (board.dataset.fen) board.show({ fen: board.fen });
  setText(part("problem"), problem);
  lines.say(showsLines ? "Thinking…" : "The lines are hidden.");
  try {
    const timeline = await Timeline.fetch(exploration.reached, signal);
    draw(timeline);
    await pause(SETTLE_MILLISECONDS, signal);
    signal.throwIfAborted();
    remember();
    if (showsLines && timeline.end.legal.length > 0) await analyse(timeline.end.turn, signal);
  } catch (error) {
    const cause = problemOf(error);
    if (!cause || problem) return;
    exploration = new Exploration(USUAL_START);
    update(`That position could not be opened. ${cause}`);
  }
}

/** @param {Timeline} timeline */
function draw(timeline) {
  const { end } = timeline;
  const { ply, fork } = exploration;
  timeline.showOn(board, ply);
  board.show(end);
  board.setMarks();
  const moves = exploration.moves.map((move, index) => ({
    move,
    kind: index < fork ? "" : "side",
  }));
  list.show({ moves, ply, opening: end.opening, first: parseFen(timeline.start).turn });
  const ending = end.outcome && describeOutcome(end.outcome);
  if (ending && end.legal.length === 0) lines.say(ending.detail);
  const disc = !ending && el("span", { class: `disc ${end.turn}` });
  part("turn").replaceChildren(disc || "", ending?.title ?? `${sideName(end.turn)} to move`);
  part("main-line").hidden = exploration.line === null;
  enable({ back: ply > 0, forward: ply < moves.length, "play-on": end.legal.length > 0 });
}

function link() {
  const { game, ply, line } = exploration;
  return analysisLink(board.fen, game, {
    ply,
    line,
    side: board.orientation === "white" ? "white" : null,
  });
}

function remember() {
  history.replaceState(null, "", link());
}

/**
 * @param {import("./types.js").Colour} turn
 * @param {AbortSignal} signal
 */
async function analyse(turn, signal) {
  for await (const message of messagesPatiently("/api/analysis", {
    body: exploration.reached,
    signal,
  })) {
    /** @type {import("./types.js").Analysis} */
    const analysis = message;
    lines.show(analysis, turn);
    /** @type {import("../board/arrows.js").Arrow[]} */
    const arrows = analysis.lines.map(({ line }, rank) => ({
      path: line[0]?.path ?? [],
      kind: rank === 0 ? "good" : "info",
    }));
    board.setMarks({ arrows: arrows.reverse() });
  }
}

function offerOpponents() {
  const links = /** @type {DocumentFragment} */ (
    find("#opponents", HTMLTemplateElement).content.cloneNode(true)
  );
  const position = new URLSearchParams({ fen: board.fen, size: String(exploration.game.size) });
  for (const link of links.querySelectorAll("a")) link.href += `&${position}`;
  openDialog("Play on against", links);
}

/** @param {Event} event */
function play(event) {
  exploration.play(/** @type {CustomEvent} */ (event).detail.move.move);
  update();
}

/** @param {number} ply */
function step(ply) {
  exploration.ply = Math.max(0, Math.min(ply, exploration.moves.length));
  update();
}

onPresses({
  back: () => step(exploration.ply - 1),
  forward: () => step(exploration.ply + 1),
  "set-up"() {
    requests.renew();
    setText(part("turn"), "Tap squares to place pieces");
    editor.open({ size: exploration.game.size, fen: board.fen });
  },
  flip() {
    board.orientation = otherSide(board.orientation);
    remember();
  },
  hide() {
    showsLines = !showsLines;
    part("hide").setAttribute("aria-pressed", String(!showsLines));
    update();
  },
  "main-line"() {
    exploration.returnToGame();
    update();
  },
  share: () => shareLink(link()),
  "play-on": offerOpponents,
});
board.addEventListener("move", play);
lines.addEventListener("pick", play);
list.addEventListener("step", (event) => step(/** @type {CustomEvent} */ (event).detail.ply));
stepByArrowKeys(list);
settings.subscribe(() => board.hasAttribute("editing") || update());
addEventListener("hashchange", load);
load();
