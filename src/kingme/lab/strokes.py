"""Strokes to test the engine on: positions won by a line in which every reply is forced.

They are found among random positions by trying every such line, which owes nothing to the engine.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kingme.compiler.kernels import kernel
from kingme.compiler.memory import Record, new_record
from kingme.lab.scattering import scatter
from kingme.rules import Board, Colour, Position
from kingme.rules.generator import MAX_MOVES, list_moves, play
from kingme.rules.geometry import geometry_of

_SIZE = 8
_FEWEST_PIECES, _MOST_PIECES = 12, 20
# Any search sees a shorter one.
_SHORTEST, _LONGEST = 9, 21
_KING_CHANCE = 0.06

_WORK = np.dtype([("squares", np.int64), ("moves", np.int64, (_LONGEST + 2, MAX_MOVES))])


class Stroke(NamedTuple):
    board: Board
    plies: int


def random_strokes(seed: int) -> Iterator[Stroke]:
    """Endless, and fixed by the seed."""
    work, chance = new_record(_WORK), np.random.default_rng(seed)
    work["squares"] = geometry_of(_SIZE).mask
    while True:
        own, other, kings, plies = _find_stroke(work, int(chance.integers(2**31)))
        yield Stroke(Board.from_position(Position(own, other, kings, Colour.BLACK, _SIZE)), plies)


@kernel(recurses_on=_WORK)
def _forced_win(work: Record, own: int, other: int, kings: int, ply: int) -> int:
    """The plies to the quickest win that leaves the other side no choice. Zero if there is none."""
    squares, moves, replies, quickest = work.squares, work.moves[ply], work.moves[ply + 1], 0
    for move in moves[: list_moves(own, other, kings, squares, moves)]:
        theirs, ours, crowned = play(own, other, kings, squares, move)
        count = list_moves(theirs, ours, crowned, squares, replies)
        if count == 0:
            return 1
        if count == 1 and ply + 2 < _LONGEST:
            ours, theirs, crowned = play(theirs, ours, crowned, squares, replies[0])
            rest = _forced_win(work, ours, theirs, crowned, ply + 2)
            if rest and (not quickest or rest + 2 < quickest):
                quickest = rest + 2
    return quickest


@kernel()
def _find_stroke(work: Record, seed: int) -> tuple[int, int, int, int]:
    np.random.seed(seed)
    pieces = np.random.randint(_FEWEST_PIECES, _MOST_PIECES + 1)
    while True:
        own, other, kings = scatter(work.squares, (pieces + 1) // 2, pieces // 2, _KING_CHANCE)
        plies = _forced_win(work, own, other, kings, 0)
        if plies >= _SHORTEST:
            return own, other, kings, plies
