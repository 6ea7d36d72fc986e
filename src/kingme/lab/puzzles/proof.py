"""A yes-or-no search that counts pieces: can this side force a lead of so many?

The engine prunes, and its network weighs kings and position. A puzzle promises a gain in the
plain count of pieces, so that promise is proved here with no pruning and no judgement.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from kingme.rules import Board, Colour, Move
from kingme.rules.bits import count_bits
from kingme.rules.compiler import inlined, kernel
from kingme.rules.generator import MAX_MOVES, ORIGIN_SHIFT, MoveList, jumpers, list_moves, play
from kingme.rules.geometry import geometry_of

Words = NDArray[np.int64]

MAX_PLIES = 128
TABLE_ENTRIES = 1 << 19
# A move's origin and destination together.
ROUTES = 1 << 12
# A table entry is the key's upper bits, then the depth, then the answer in the lowest bit.
KEY_BITS = ~0xFF


@inlined
def _key(own: int, other: int, kings: int, lead: int) -> int:
    mixed = own * 0x2545F4914F6CDD1D + other * 0x1B03738712FAD5C9 + kings * 0x5851F42D4C957F2D
    mixed = (mixed ^ mixed >> 29) * 0x369DEA0F31A53F85 + lead * 0x14057B7EF767814F
    return mixed ^ mixed >> 32


@inlined
def _route(move: int) -> int:
    return move >> ORIGIN_SHIFT & ROUTES - 1


@inlined
def _take_most_promising(moves: MoveList, count: int, successes: Words) -> int:
    """Removes the move whose route has worked most often from the first `count`."""
    best = 0
    for index in range(1, count):
        if successes[_route(moves[index])] > successes[_route(moves[best])]:
            best = index
    move: int = moves[best]
    moves[best] = moves[count - 1]
    return move


@kernel("b1(i8, i8, i8, i8, i8, i8, i8[:, ::1], i8[::1], i8[::1])")
def _reaches(
    own: int,
    other: int,
    kings: int,
    squares: int,
    lead: int,
    depth: int,
    lists: Words,
    table: Words,
    successes: Words,
) -> bool:
    """Whether the side to move can be `lead` pieces ahead when the jumps at the horizon end."""
    if depth <= 0 and not jumpers(own, other, kings, squares):
        return own != 0 and count_bits(own) - count_bits(other) >= lead
    key = _key(own, other, kings, lead)
    slot, entry = key & TABLE_ENTRIES - 1, key & KEY_BITS | depth << 1
    if depth > 1 and table[slot] & ~1 == entry:
        return bool(table[slot] & 1)
    moves = lists[0]
    count = list_moves(own, other, kings, squares, moves)
    # A move with no alternative is free, which takes forcing lines further.
    below = depth - 1 if count > 1 or not jumpers(own, other, kings, squares) else depth
    reached = False
    while count and not reached:
        move = _take_most_promising(moves, count, successes)
        count -= 1
        theirs, ours, crowned = play(own, other, kings, squares, move)
        reached = not _reaches(
            theirs, ours, crowned, squares, 1 - lead, below, lists[1:], table, successes
        )
        successes[_route(move)] += max(depth, 0) if reached else -max(depth, 0)
    if depth > 1:
        table[slot] = entry | reached
    return reached


class Prover:
    """Its answers depend on the question alone, never on what was asked before."""

    def __init__(self) -> None:
        self._lists = np.zeros((MAX_PLIES, MAX_MOVES), np.int64)
        self._table = np.zeros(TABLE_ENTRIES, np.int64)
        self._successes = np.zeros(ROUTES, np.int64)

    def can_lead(self, board: Board, colour: Colour, lead: int, depth: int) -> bool:
        """Whether `colour` can force a lead of so many pieces, looking `depth` plies ahead."""
        own, other, kings, turn, size = board.position
        wanted = lead if colour is turn else 1 - lead
        memory = self._lists, self._table, self._successes
        reached = _reaches(own, other, kings, geometry_of(size).mask, wanted, depth, *memory)
        return reached == (colour is turn)

    def moves_that_lead(
        self, board: Board, moves: Iterable[Move], lead: int, depth: int
    ) -> list[Move]:
        """Those of the moves by which the side to move forces that lead."""
        colour, found = board.turn, []
        for move in moves:
            board.push(move)
            if self.can_lead(board, colour, lead, depth - 1):
                found.append(move)
            board.pop()
        return found

    def forget_habits(self) -> None:
        """Move ordering that was learnt in one position only slows the search of another."""
        self._successes.fill(0)
