/** The review page: a game from the address, judged move by move as the verdicts stream in. */
import "../core/site.js";
import { CheckersBoard } from "../board/board.js";
import { parseFen } from "../board/placement.js";
import { reviewLink } from "../core/archive.js";
import { part } from "../core/buttons.js";
import { toast } from "../core/dialogs.js";
import { find, setText } from "../core/dom.js";
import { MoveList } from "../core/move-list.js";
import { PlayerBar } from "../core/player-bar.js";
import { otherSide, settings } from "../core/settings.js";
import { analysisLink, fragment, gameIn } from "./addresses.js";
import { Attempt } from "./attempt.js";
import { CoachCard } from "./card.js";
import { enable, onPresses } from "./controls.js";
import { ChancesGraph } from "./graph.js";
import { forget, isKept, keep } from "./kept.js";
import { ReviewedGame } from "./reviewed.js";
import { exportGames, shareLink } from "./sharing.js";
import { Latest, messagesPatiently, problemOf } from "./stream.js";
import { stepByArrowKeys, Timeline } from "./timeline.js";

const LINE_GAP_MILLISECONDS = 750;

const board = find("checkers-board", CheckersBoard);
const card = find("coach-card", CoachCard);
const graph = find("chances-graph", ChancesGraph);
const list = find("move-list", MoveList);
const progress = find("progress", HTMLProgressElement);
const attempt = new Attempt(board, card);
const requests = new Latest();

/** @type {ReviewedGame} */
let review;
let ply = 0;
let hasStepped = false;

const current = () => review.judgements[ply - 1];
const placeBefore = () => ({ size: review.game.size, fen: review.timeline.fenAt(ply - 1) });

async function load() {
  const game = gameIn(fragment());
  const signal = requests.renew();
  showPage(game.moves.length > 0);
  if (game.moves.length === 0) return;
  try {
    review = new ReviewedGame(game, await Timeline.fetch(game, signal));
    board.orientation = game.side ?? "black";
    hasStepped = false;
    goTo(game.moves.length);
    for await (const message of messagesPatiently("/api/review", { body: game, signal })) {
      if (message.type === "move") review.judgements[message.index] = message;
      else review.summary = message;
      // The verdict on the move that is shown brings its arrows.
      if (hasStepped && message.index === ply - 1) goTo(ply);
      else draw();
    }
    if (!hasStepped) goTo(review.firstPly);
  } catch (error) {
    const problem = problemOf(error);
    if (!problem) return;
    setText(part("nothing-text"), `This link does not hold a whole game. ${problem}`);
    showPage(false);
  }
}

/** @param {boolean} hasGame */
function showPage(hasGame) {
  part("review").hidden = !hasGame;
  part("nothing").hidden = hasGame;
}

/** @param {number} target */
function step(target) {
  hasStepped = true;
  goTo(target);
}

/** @param {number} target */
function goTo(target) {
  ply = target;
  attempt.stop();
  const move = review.timeline.moves[ply - 1];
  const { mark, explanation } = current() ?? {};
  /** @type {import("../board/arrows.js").Arrow[]} */
  const arrows = move && mark ? [{ path: move.path, kind: "bad" }] : [];
  // With no reason to give, the coach sets the better move beside the one that was played.
  const better = explanation?.kind === "better_move" && explanation.line[0];
  if (better) {
    board.show({ fen: placeBefore().fen, lastMove: null });
    arrows.push({ path: better.path, kind: "good" });
  } else review.timeline.showOn(board, ply);
  board.setMarks({ arrows });
  draw();
}

function draw() {
  const { game, timeline, judgements, summary } = review;
  const explanation = current()?.explanation;
  if (!attempt.isUnderWay) card.show(review.remarkAt(summary || hasStepped ? ply : 0));
  graph.show(judgements, ply, board.orientation);
  progress.hidden = summary !== null;
  progress.value = judgements.filter(Boolean).length / judgements.length;
  const moves = timeline.moves.map(({ move }, index) => {
    const { mark = "", verdict = "" } = judgements[index] ?? {};
    return { move, mark, kind: mark && verdict };
  });
  list.show({ moves, ply, opening: timeline.end.opening, first: parseFen(timeline.start).turn });
  drawPlayers();
  enable({ why: explanation, better: explanation, retry: explanation, keep: explanation });
  enable({
    back: ply > 0,
    forward: ply < moves.length,
    next: review.errorPlies.some((each) => each !== ply),
  });
  part("keep").setAttribute("aria-pressed", String(Boolean(explanation) && isKept(placeBefore())));
  part("next").classList.toggle("primary", ply === 0 && review.errorPlies.length > 0);
  const view = { ply, side: board.orientation };
  part("analyse").setAttribute("href", analysisLink(timeline.fenAt(ply), game, view));
}

function drawPlayers() {
  for (const colour of /** @type {const} */ (["black", "white"])) {
    const accuracy = review.summary?.accuracy[colour];
    const note = accuracy == null ? "" : `${Math.round(accuracy)}% accurate`;
    const active = current()?.side === colour;
    find(`#${colour}`, PlayerBar).show({ colour, name: review.nameOf(colour), note, active });
  }
}

/** Plays a line from the position before the move in question. @param {import("./types.js").Move[]} line */
function demonstrate(line = []) {
  step(ply);
  board.show({ fen: placeBefore().fen, lastMove: null });
  const kind = line[0]?.move === current()?.move ? "bad" : "good";
  board.setMarks({ arrows: line.slice(0, 1).map(({ path }) => ({ path, kind })) });
  board.playLine(line, LINE_GAP_MILLISECONDS);
}

function showBetter() {
  if (attempt.isUnderWay) attempt.reveal();
  else demonstrate(current()?.best_line);
}

function retry() {
  const { move: played = "", best = "" } = current() ?? {};
  const { size, fen, moves } = review.game;
  hasStepped = true;
  attempt.start({ game: { size, fen, moves: moves.slice(0, ply - 1) }, played, best });
}

function toggleKept() {
  const { move: played = "", best = "" } = current() ?? {};
  if (isKept(placeBefore())) forget(placeBefore());
  else if (keep({ ...placeBefore(), played, best, solved: 0 }))
    toast("Kept in your drill, under My games.");
  else toast("Your drill is full. Remove some positions from it first.");
  draw();
}

onPresses({
  back: () => step(ply - 1),
  forward: () => step(ply + 1),
  next: () => step(review.errorPlies.find((later) => later > ply) ?? review.errorPlies[0] ?? ply),
  why: () => demonstrate(current()?.explanation?.line),
  better: showBetter,
  retry,
  keep: toggleKept,
  // The reader of a shared link played neither side.
  share: () => shareLink(reviewLink({ ...review.game, side: null })),
  export: () => exportGames([review.game]),
  flip() {
    board.orientation = otherSide(board.orientation);
    draw();
  },
});
enable({
  back: false,
  forward: false,
  next: false,
  why: false,
  better: false,
  retry: false,
  keep: false,
});
for (const stepper of [graph, list]) {
  stepper.addEventListener("step", (event) => step(/** @type {CustomEvent} */ (event).detail.ply));
}
stepByArrowKeys(list);
settings.subscribe(() => review && draw());
addEventListener("hashchange", load);
load();
