"""Whether a move solves a puzzle, and what happens if it does not."""

from collections.abc import Callable

from kingme.coach.words import number, pieces
from kingme.puzzles.answers import (
    Answer,
    Verdict,
    describe_loss,
    lead,
    play_consequences,
    position_after,
)
from kingme.puzzles.puzzle import Kind, Puzzle
from kingme.rules import Board, Move

_NAMED_IDEAS = {
    "in-and-out": "That is an in-and-out: in to be crowned, and out again jumping.",
    "breeches": "That is the breeches: a king steps between two pieces.",
    "fork": "That is a fork: two pieces attacked at once.",
    "squeeze": "That is a squeeze: there was no safe move left.",
}


def is_solution(puzzle: Puzzle, ply: int, move: Move) -> bool:
    """Any move that reaches the same position as the solution's will do."""
    board = puzzle.board(ply)
    return position_after(board, move) == position_after(board, puzzle.solution[ply])


def accept(puzzle: Puzzle, ply: int) -> Answer:
    """The answer to the right move at this ply."""
    if ply + 1 == len(puzzle.solution):
        return Answer(Verdict.SOLVED, summarise(puzzle))
    reply = puzzle.board(ply + 1).parse_move(puzzle.solution[ply + 1])
    return Answer(Verdict.RIGHT, "Good. Keep going!", [reply])


def refute(puzzle: Puzzle, ply: int, move: Move, choose: Callable[[Board], Move]) -> Answer:
    """The answer to a wrong move. `choose` finds the best move for either side."""
    start, board = puzzle.board(), puzzle.board(ply)
    board.push(move)
    line = play_consequences(board, choose)
    gain = lead(board, start.turn) - lead(start, start.turn)
    if puzzle.kind is Kind.JUMP:
        message = f"That takes {number(len(move.captures))}. Another path takes more."
    elif gain < 0:
        message = describe_loss(-gain)
    elif gain > 0:
        message = f"{{{start.turn.opponent}}} would soon win the piece back."
    elif any(each.is_jump for each in (move, *line)):
        message = "That is only an even trade."
    else:
        message = f"{{{start.turn.opponent}}} has a safe reply, so that wins nothing."
    return Answer(Verdict.WRONG, message, line)


def summarise(puzzle: Puzzle) -> str:
    """What the solution achieves, in a sentence or two."""
    start, end = puzzle.board(), puzzle.board(len(puzzle.solution))
    given = start.count(start.turn) - end.count(start.turn)
    taken = start.count(start.turn.opponent) - end.count(start.turn.opponent)
    if puzzle.kind is Kind.JUMP:
        return f"{pieces(taken).capitalize()} in one jump."
    deal = f"Give {number(given)}, take {number(taken)}." if given else f"It wins {pieces(taken)}."
    return " ".join([deal, *(_NAMED_IDEAS[tag] for tag in puzzle.tags if tag in _NAMED_IDEAS)])
