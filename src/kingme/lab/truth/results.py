"""Whether each position is won, drawn or lost, at two bits a position and with no distances.

One side's pieces, as that side sees them, are a placement. Placements are numbered, the smallest
first, and cut into tiles. A line has the results of one waiting placement against a tile of movers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.bits import count_bits
from kingme.compiler.kernels import inlined, kernel
from kingme.compiler.memory import Record
from kingme.engine.tables.index import Groups, Material, groups_at, index_of, new_directory, overlap
from kingme.rules.generator import turn_round

Words = NDArray[np.int64]

# Five against two would nearly double the size, and is seldom in doubt.
MOST_EACH = 4
# Four against four would take 60 GB more.
MOST_PIECES = 7
TILE = 1024
WORDS = TILE // 64
WIN, DRAW, LOSS = 1, 0, -1
WON, LOST = 0, 1


class Results(NamedTuple):
    """Of every position with up to `most_pieces`, and no more than MOST_EACH on a side."""

    directory: Record
    most_pieces: int
    # By men and kings. Each count of pieces starts a tile, with the placements that have no men.
    first_numbers: Words
    # The pieces and the kings of each placement. A number that stands for none has no pieces.
    placements: Words
    first_lines: Words
    # For each line, the words of movers that have WON, then of those that have LOST.
    lines: Words


def blank_results(size: int, most_pieces: int) -> Results:
    """Every position is a draw."""
    if not 2 <= most_pieces <= MOST_PIECES:
        raise ValueError(f"Results are of 2 to {MOST_PIECES} pieces, not {most_pieces}.")
    directory = new_directory(size)
    first_numbers = np.zeros((MOST_EACH + 1, MOST_EACH + 2), np.int64)
    parts, total = [], 0
    for count in range(1, MOST_EACH + 1):
        for men in range(count + 1):
            material = Material(men, count - men, 0, 0)
            first_numbers[men, count - men], entries = total, material.entries(size)
            padding = -(total + entries) % TILE if men == count else 0
            parts.append(np.zeros((entries + padding, 2), np.int64))
            _list_placements(directory, (*material,), parts[-1][:entries])
            total += entries + padding
        first_numbers[0, count + 1] = total
    tile_counts = first_numbers[0].searchsorted(np.arange(0, total, TILE), "right") - 1
    waiters = first_numbers[0, np.clip(most_pieces - tile_counts, 0, MOST_EACH) + 1]
    lines = np.zeros((waiters.sum(), 2, WORDS), np.int64)
    first_lines, placements = waiters.cumsum() - waiters, np.concatenate(parts)
    return Results(directory, most_pieces, first_numbers, placements, first_lines, lines)


@kernel()
def _list_placements(directory: Record, material: Groups, placements: Words) -> None:
    for index in range(len(placements)):
        groups = groups_at(directory, material, index)
        if not overlap(groups):
            placements[index, 0], placements[index, 1] = groups[0] | groups[1], groups[1]


@inlined
def number_of(results: Results, pieces: int, kings: int) -> int:
    first: int = results.first_numbers[count_bits(pieces & ~kings), count_bits(pieces & kings)]
    return first + index_of(results.directory, pieces, 0, kings)


@inlined
def covers(results: Results, own: int, other: int) -> bool:
    is_few = count_bits(own | other) <= results.most_pieces
    return is_few and max(count_bits(own), count_bits(other)) <= MOST_EACH


@inlined
def result_of(results: Results, own: int, other: int, kings: int) -> int:
    """For the side to move, in a position that the results cover. The other side has a piece."""
    if not own:
        return LOSS
    squares, mover = results.directory.squares, number_of(results, own, kings)
    waiter = number_of(results, turn_round(other, squares), turn_round(kings, squares))
    line, word = results.first_lines[mover // TILE] + waiter, mover % TILE // 64
    won, lost = results.lines[line, WON, word], results.lines[line, LOST, word]
    return int((won >> mover % 64 & 1) - (lost >> mover % 64 & 1))


@kernel()
def probe(results: Results, own: int, other: int, kings: int) -> int:
    """`result_of`, for Python to call."""
    return result_of(results, own, other, kings)
