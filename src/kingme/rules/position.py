"""A position as a value."""

from collections.abc import Mapping
from typing import NamedTuple

from kingme.rules.colour import Colour
from kingme.rules.geometry import geometry_of


class Piece(NamedTuple):
    colour: Colour
    is_king: bool


class Position(NamedTuple):
    """Sets of bits as the side to move sees them, which is the form that kernels take."""

    own: int
    other: int
    kings: int
    turn: Colour
    size: int

    @classmethod
    def from_pieces(cls, pieces: Mapping[int, Piece], turn: Colour, size: int) -> "Position":
        to_bits = geometry_of(size).to_bits
        own = to_bits((square for square in pieces if pieces[square].colour is turn), turn)
        kings = to_bits((square for square in pieces if pieces[square].is_king), turn)
        return cls(own, to_bits(pieces, turn) ^ own, kings, turn, size)

    def pieces(self) -> dict[int, Piece]:
        """Every piece by its square, ascending."""
        geometry = geometry_of(self.size)
        bit_at, waiting = geometry.bit_at[self.turn], self.turn.opponent
        occupied = self.own | self.other
        return {
            square: Piece(self.turn if self.own & bit else waiting, bool(self.kings & bit))
            for square in geometry.squares
            if occupied & (bit := 1 << bit_at[square])
        }
