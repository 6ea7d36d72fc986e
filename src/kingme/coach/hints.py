"""The engine's choice, with the reason for it in one line."""

from collections.abc import Callable
from typing import NamedTuple

from kingme.coach.study import exact_outlook, full_line
from kingme.coach.tactics import Play, must_jump
from kingme.coach.words import bargain, number, pieces
from kingme.engine import Engine, Stop
from kingme.rules import Board, Move

PLAIN_REASON = "This is the strongest move the coach can find."


class Hint(NamedTuple):
    move: Move
    reason: str


def hint(
    board: Board, engine: Engine | None = None, *, seconds: float = 1.0, stop: Stop | None = None
) -> Hint:
    """The full engine's move on a board whose game is not over, and what its line proves."""
    if len(board.legal_moves) == 1:
        (move,) = board.legal_moves
        return Hint(move, "You must make this jump." if move.is_jump else "This is your only move.")
    engine = engine or Engine()
    found = engine.search(board, seconds=seconds, stop=stop)
    return Hint(found.move, reason_for(board, full_line(board.position, found.line, engine, stop)))


def reason_for(before: Board, play: Play) -> str:
    """Why the first move of this line is good."""
    after = before.copy()
    after.push(play.moves[0])
    reasons = (reason(play, before, after) for reason in _REASONS)
    return next(filter(None, reasons), PLAIN_REASON)


def _wins_at_once(play: Play, before: Board, after: Board) -> str | None:
    return None if after.legal_moves else "This wins the game."


def _wins_pieces(play: Play, before: Board, after: Board) -> str | None:
    shot = play.combination(0)
    if not shot:
        return None
    if not shot.given:
        return f"This jump takes {pieces(shot.taken)}, and they cannot jump back."
    if shot.starts_with_jump:
        return f"When the jumping is over, you have won a {bargain(shot.taken, shot.given)}."
    return (
        f"This starts a {bargain(shot.taken, shot.given)}: you give up {pieces(shot.given)}, "
        f"they must jump, and you take {number(shot.taken)}."
    )


def _traps(play: Play, before: Board, after: Board) -> str | None:
    return "This traps a piece: they will have no safe move." if play.trap(0) else None


def _keeps_result(play: Play, before: Board, after: Board) -> str | None:
    theirs = exact_outlook(after)
    if theirs is None or theirs.win:
        return None
    return "This wins the ending by force." if theirs.loss else "This holds the draw."


def _saves_piece(play: Play, before: Board, after: Board) -> str | None:
    was_threatened = before.threatened_squares(before.turn)
    if was_threatened and not must_jump(after) and min(play.balances(1)) >= 0:
        return "They were about to jump you, and this stops it."
    return None


def _crowns(play: Play, before: Board, after: Board) -> str | None:
    ply = play.first_piece_crowning()
    if ply is None:
        return None
    return "This man is on its way to be crowned." if ply else "This makes a king."


def _trades(play: Play, before: Board, after: Board) -> str | None:
    end = play.exchange_end()
    if end == 1 or play.steps[end - 1].balance != 0:
        return None
    if before.count(before.turn) > before.count(after.turn):
        return "This trades pieces, which helps because you are ahead."
    return "This is a fair trade: you take as many as you give."


_REASONS: tuple[Callable[[Play, Board, Board], str | None], ...] = (
    _wins_at_once,
    _wins_pieces,
    _traps,
    _keeps_result,
    _saves_piece,
    _crowns,
    _trades,
)
