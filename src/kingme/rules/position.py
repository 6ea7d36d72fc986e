"""A position as a value."""

from collections.abc import Mapping
from typing import NamedTuple

from kingme.rules.colour import Colour
from kingme.rules.geometry import geometry_of


class Piece(NamedTuple):
    colour: Colour
    is_king: bool


# A side's man and its king, made once.
_PIECES = {colour: (Piece(colour, False), Piece(colour, True)) for colour in Colour}


class Position(NamedTuple):
    """Sets of bits as the side to move sees them, which is the form that kernels take."""

    own: int
    other: int
    kings: int
    turn: Colour
    size: int

    @classmethod
    def from_pieces(cls, pieces: Mapping[int, Piece], turn: Colour, size: int) -> "Position":
        bit_at, own, other, kings = geometry_of(size).bit_at[turn], 0, 0, 0
        for square, (colour, is_king) in pieces.items():
            bit = 1 << bit_at[square]
            if colour is turn:
                own |= bit
            else:
                other |= bit
            if is_king:
                kings |= bit
        return cls(own, other, kings, turn, size)

    def pieces(self) -> dict[int, Piece]:
        """Every piece by its square, ascending."""
        own, other, kings, turn, size = self
        geometry, occupied = geometry_of(size), own | other
        bit_at, movers, waiters = geometry.bit_at[turn], _PIECES[turn], _PIECES[turn.opponent]
        return {
            square: (movers if own & bit else waiters)[kings & bit != 0]
            for square in geometry.squares
            if occupied & (bit := 1 << bit_at[square])
        }
