/** The review page: a game from the address, judged move by move as the verdicts stream in. */
import "../frame/main.js";
import "../club/meanwhile.js";
import { CheckersBoard } from "../board/board.js";
import { parseFen } from "../board/placement.js";
import { analysisLink, followAddress, fragment, gameIn, remember } from "../coach/addresses.js";
import { Attempt } from "../coach/attempt.js";
import { CoachCard } from "../coach/card.js";
import { enable, onDetail, onPresses, stepByKeys } from "../coach/controls.js";
import { showLine } from "../coach/lines.js";
import { inThemeWords, nameOf } from "../coach/names.js";
import { exportGames, shareGame } from "../coach/sharing.js";
import { Timeline } from "../coach/timeline.js";
import { movesOf } from "../coach/tree.js";
import { forget, keep, kept, keptAt } from "../drill/kept.js";
import { MoveList } from "../game/move-list.js";
import { PlayerBar } from "../game/player-bar.js";
import { Latest, problemOf } from "../hosts/requests.js";
import { messagesPatiently } from "../hosts/stream.js";
import { keepReview, recallReview } from "../progress/reviews.js";
import { otherSide, settings } from "../storage/settings.js";
import { part } from "../widgets/buttons.js";
import { toast } from "../widgets/dialogs.js";
import { find, setText } from "../widgets/dom.js";
import { drawingOf } from "./drawing.js";
import { ChancesGraph } from "./graph.js";
import { hasNote, RecordNote } from "./record-note.js";
import { ReviewedGame } from "./reviewed.js";

const board = find("checkers-board", CheckersBoard);
const card = find("coach-card", CoachCard);
const graph = find("chances-graph", ChancesGraph);
const list = find("move-list", MoveList);
const note = find("record-note", RecordNote);
const progress = find(".scrubber progress", HTMLProgressElement);
const attempt = new Attempt(board, card);
const requests = new Latest();

/** @type {ReviewedGame} */
let review;
let ply = 0;
let hasStepped = false;
let frame = 0;

const current = () => review.judgements[ply - 1];
const placeBefore = () => ({ size: review.game.size, fen: review.timeline.fenAt(ply - 1) });

async function load() {
  const game = gameIn(fragment());
  const signal = requests.renew();
  showPage(game.moves.length > 0);
  if (game.moves.length === 0) return;
  try {
    const [timeline, known] = await Promise.all([Timeline.fetch(game, signal), recallReview(game)]);
    signal.throwIfAborted();
    review = new ReviewedGame(game, timeline, known);
  } catch (error) {
    const problem = problemOf(error);
    if (!problem) return;
    setText(part("nothing-text"), `This link does not hold a whole game. ${inThemeWords(problem)}`);
    return showPage(false);
  }
  part("review").inert = false;
  part("review").classList.toggle("with-notes", review.steps.some(hasNote));
  const left = history.state;
  board.orientation = left?.bottom ?? game.side ?? "black";
  hasStepped = Boolean(left);
  goTo(left?.ply ?? game.moves.length);
  await finishReview(signal);
}

/** @param {AbortSignal} signal */
async function finishReview(signal) {
  try {
    if (!review.summary) await hearVerdicts(signal);
    if (!hasStepped) goTo(review.firstPly);
    if (review.finished) await keepReview(review.game, review.finished);
  } catch (error) {
    if (signal.aborted) return;
    review.problem = problemOf(error);
    draw();
  }
}

/** A stream that stalls is started again, so a verdict may come twice. @param {AbortSignal} signal */
async function hearVerdicts(signal) {
  const { size, fen, moves, result } = review.game;
  const options = { body: { size, fen, moves, result }, signal };
  for await (const message of messagesPatiently("/api/review", options)) {
    const isNews = message.type === "move" && !review.judgements[message.index];
    if (message.type === "move") review.judgements[message.index] = message;
    else review.summary = message;
    // The verdict on the move that is shown brings its arrows.
    if (isNews && hasStepped && message.index === ply - 1 && !attempt.isUnderWay) goTo(ply);
    // Verdicts come several at a time, and a long game takes a while to draw.
    else frame ||= requestAnimationFrame(draw);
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
  goTo(Math.max(0, Math.min(target, review.game.moves.length)));
  holdPlace();
}

/** From now on the page stays where the reader has put it, after a reload or Back too. */
function holdPlace() {
  hasStepped = true;
  remember({ ply, bottom: board.orientation });
}

/** @param {number} target */
function goTo(target) {
  ply = target;
  attempt.stop();
  const { isBefore, marks } = drawingOf(current(), review.timeline.moves[ply - 1]);
  if (isBefore) board.show({ fen: placeBefore().fen, lastMove: null });
  else review.timeline.showOn(board, ply);
  board.setMarks(marks);
  draw();
}

function draw() {
  const { judgements, summary } = review;
  cancelAnimationFrame(frame);
  frame = 0;
  if (!attempt.isUnderWay) card.say(review.remarkAt(summary || hasStepped ? ply : 0));
  graph.show(judgements, ply, board.orientation);
  progress.hidden = summary !== null || review.problem !== null;
  progress.value = judgements.filter(Boolean).length / judgements.length;
  drawMoves();
  drawPlayers();
  drawButtons();
}

function drawMoves() {
  const { game, timeline, judgements, steps } = review;
  const moves = timeline.moves.map(({ move }, index) => {
    const { mark = "", verdict = "", praise } = judgements[index] ?? {};
    if (praise) return { move, mark: "!", kind: "praised" };
    return { move, mark, kind: mark ? verdict : hasNote(steps[index + 1]) ? "noted" : "" };
  });
  list.show({ moves, ply, opening: timeline.end.opening, first: parseFen(timeline.start).turn });
  const view = { ply, bottom: board.orientation };
  part("analyse").setAttribute("href", analysisLink(timeline.fenAt(ply), game, view));
  // A note would give the answer away, and at the start of a review it would be about another move.
  const isShown = !attempt.isUnderWay && (review.summary || hasStepped);
  note.show(isShown ? steps[ply] : undefined, (first) =>
    analysisLink(null, game, { ...view, line: movesOf(first.line) }),
  );
}

function drawButtons() {
  const { explanation, praise } = current() ?? {};
  const why = explanation ?? (praise && praise.line.length > 1);
  enable({ why, better: explanation, retry: explanation, keep: explanation });
  enable({
    back: ply > 0,
    forward: ply < review.game.moves.length,
    next: review.errorPlies.some((each) => each !== ply),
  });
  part("keep").setAttribute("aria-pressed", String(Boolean(explanation && keptAt(placeBefore()))));
  part("next").classList.toggle("primary", ply === 0 && review.errorPlies.length > 0);
}

function drawPlayers() {
  for (const colour of /** @type {const} */ (["black", "white"])) {
    const accuracy = review.summary?.accuracy[colour];
    const note = accuracy == null ? "" : `${Math.round(accuracy)}% accurate`;
    const active = current()?.side === colour;
    find(`#${colour}`, PlayerBar).show({ colour, name: nameOf(review.game, colour), note, active });
  }
}

/**
 * Plays a line from the position before the move in question.
 * @param {import("../coach/types.js").Move[]} [line]
 * @param {number[]} [squares] Marks for the board after the line's first move.
 */
async function demonstrate([first, ...rest] = [], squares = []) {
  step(ply);
  if (!first) return;
  board.show({ fen: placeBefore().fen, lastMove: null });
  const isMistake = first.move === current()?.move && current()?.mark;
  board.setMarks({ arrows: [{ path: first.path, kind: isMistake ? "bad" : "good" }] });
  if (await showLine(board, [first], [])) await showLine(board, rest, squares);
}

function showWhy() {
  const { line = [], squares = [] } = current()?.explanation ?? current()?.praise ?? {};
  const path = line[0]?.path ?? [];
  const isPlayed = line[0]?.move === current()?.move;
  const moved = (/** @type {number} */ square) =>
    square === path[0] ? path[path.length - 1] : square;
  demonstrate(line, isPlayed ? squares : squares.map(moved));
}

function showBetter() {
  if (attempt.isUnderWay) attempt.reveal();
  else demonstrate(current()?.best_line);
}

async function retry() {
  const { move: played = "", best = "" } = current() ?? {};
  const { size, fen, moves } = review.game;
  holdPlace();
  await attempt.start({ game: { size, fen, moves: moves.slice(0, ply - 1) }, played, best });
  draw();
}

function toggleKept() {
  const { move: played = "", best = "" } = current() ?? {};
  if (keptAt(placeBefore())) forget(placeBefore());
  else if (keep({ ...placeBefore(), played, best }, true))
    toast("Kept in your drill, under My games.");
  else toast("Your drill is full. Remove some positions from it first.");
}

onPresses({
  back: () => step(ply - 1),
  forward: () => step(ply + 1),
  next: () => step(review.errorPlies.find((later) => later > ply) ?? review.errorPlies[0] ?? ply),
  why: showWhy,
  better: showBetter,
  retry,
  keep: toggleKept,
  share: () => shareGame(review.game),
  export: () => exportGames([review.game]),
  flip() {
    board.orientation = otherSide(board.orientation);
    if (hasStepped) holdPlace();
    draw();
  },
});
for (const stepper of [graph, list]) onDetail(stepper, "step", (detail) => step(detail.ply));
stepByKeys(list, (plies) => review && step(ply + plies));
for (const section of [settings, kept]) section.subscribe(() => review && draw());
followAddress(load);
