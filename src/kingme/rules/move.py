"""A move, which is always its whole path."""

from dataclasses import dataclass, field

from kingme.rules.colour import Colour
from kingme.rules.generator import DESTINATION_SHIFT, DIRECTIONS, HOPS_SHIFT, ORIGIN_SHIFT
from kingme.rules.geometry import Geometry

# The generator leaves this bit of a move free.
CROWNS_BIT = 1 << 30


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """Get these from `Board.legal_moves` or `Board.parse_move`."""

    path: tuple[int, ...]
    captures: tuple[int, ...]
    crowns: bool
    text: str = field(compare=False)
    code: int = field(compare=False)

    @property
    def is_jump(self) -> bool:
        return bool(self.captures)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"


class MoveCatalogue(dict[int, Move]):
    """One side's moves by their codes, each made once. A board has only so many paths."""

    def __init__(self, geometry: Geometry, colour: Colour) -> None:
        self._square_at = geometry.square_at[colour]

    def __missing__(self, code: int) -> Move:
        at = code >> ORIGIN_SHIFT & 63
        path, captures = [self._square_at[at]], []
        hops = code >> HOPS_SHIFT
        for shift in range(hops.bit_length() - 3, -1, -2):
            step = DIRECTIONS[hops >> shift & 3]
            captures.append(self._square_at[at + step])
            at += 2 * step
            path.append(self._square_at[at])
        if not hops:
            path.append(self._square_at[code >> DESTINATION_SHIFT & 63])
        text = ("x" if hops else "-").join(map(str, path))
        move = Move(tuple(path), tuple(captures), bool(code & CROWNS_BIT), text, code & ~CROWNS_BIT)
        self[code] = move
        return move
