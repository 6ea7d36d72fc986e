"""The rules of American checkers, on the 8x8 board and the 6x6 Quick board."""

from kingme.rules.board import Board
from kingme.rules.colour import Colour
from kingme.rules.counting import perft
from kingme.rules.errors import (
    AmbiguousMoveError,
    FenError,
    IllegalMoveError,
    InvalidMoveError,
    MoveError,
)
from kingme.rules.move import Move
from kingme.rules.outcome import Outcome, Reason
from kingme.rules.position import Piece, Position

__all__ = [
    "AmbiguousMoveError",
    "Board",
    "Colour",
    "FenError",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveError",
    "Outcome",
    "Piece",
    "Position",
    "Reason",
    "perft",
]
