"""What a puzzle or a lesson says back to a move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from kingme.coach.tactics import must_jump
from kingme.coach.words import pieces
from kingme.rules import Board, Colour, Move, Position


class Verdict(StrEnum):
    RIGHT = "right"  # so far: there is more to play
    SOLVED = "solved"
    WRONG = "wrong"


@dataclass(frozen=True)
class Answer:
    """`replies` follow the player's move. In `message`, "{black}" and "{white}" name the sides."""

    verdict: Verdict
    message: str
    replies: Sequence[Move] = ()


def lead(board: Board, colour: Colour) -> int:
    """How many more pieces a side has than the other. A king counts as one."""
    return board.count(colour) - board.count(colour.opponent)


def position_after(board: Board, move: Move | str) -> Position:
    board.push(move)
    position = board.position
    board.pop()
    return position


def play_consequences(board: Board, choose: Callable[[Board], Move]) -> list[Move]:
    """Plays the reply to a move, and every jump that follows from it."""
    line: list[Move] = []
    while not board.outcome() and (not line or must_jump(board)):
        line.append(board.push(choose(board)))
    return line


def describe_loss(count: int) -> str:
    return f"That would cost you {pieces(count)}."
