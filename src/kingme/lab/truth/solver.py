"""Finding the results, by sweeping forwards until nothing changes.

The tables' solver works backwards, a position at a time, since it measures distances. Without them,
one step of a placement can be tried against 64 opponents at once. That makes seven pieces a matter
of minutes, and gives the tables a check by another method.
"""

from functools import partial
from itertools import count
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.atomic_files import replacing
from kingme.compiler.bits import count_bits, lowest_bit
from kingme.compiler.kernels import inlined, kernel
from kingme.lab.truth.results import (
    DRAW,
    LOSS,
    LOST,
    MOST_EACH,
    TILE,
    WIN,
    WON,
    WORDS,
    Results,
    Words,
    blank_results,
    number_of,
    result_of,
)
from kingme.rules.generator import (
    DIRECTIONS,
    MAX_MOVES,
    MoveList,
    destination_of,
    jumpers,
    list_jumps,
    list_steps,
    play,
    turn_round,
)
from kingme.rules.geometry import BIT_COUNT

_MOST_STEPS = MOST_EACH * len(DIRECTIONS)


class _Work(NamedTuple):
    step_counts: Words
    # For each placement's steps on an empty board, the square reached and the placement made.
    steps: NDArray[np.int32]
    # For each tile of waiters and each of the mover's squares, those that leave it empty.
    empty: Words
    # As the results' lines, but of one mover against a tile of waiters: those with no result yet.
    unsettled: Words
    # The last sweep in which each of the results' lines changed.
    changed: NDArray[np.int16]


def solved_results(folder: Path, size: int, most_pieces: int) -> Results:
    """Kept in the folder, and solved only if they are not there."""
    results, path = blank_results(size, most_pieces), folder / f"{size}-results-{most_pieces}.npy"
    if not path.exists():
        solve(results)
        with replacing(path) as file:
            np.save(file, results.lines)
    lines = np.asarray(np.load(path, mmap_mode="c"))
    # Kernels would read past the end of anything smaller.
    if (lines.dtype, lines.shape) != (results.lines.dtype, results.lines.shape):
        raise ValueError(f"{path} does not hold these results. Delete it to solve them again.")
    return results._replace(lines=lines)


def solve(results: Results) -> None:
    """Fill in blank results. A thread writes only to the lines of its own tile of movers."""
    placements, lines = len(results.placements), len(results.lines)
    work = _Work(
        np.zeros(placements, np.int64),
        np.zeros((placements, _MOST_STEPS, 2), np.int32),
        np.zeros((placements // TILE, BIT_COUNT, WORDS), np.int64),
        np.zeros((lines, WORDS), np.int64),
        np.zeros(lines, np.int16),
    )
    _describe_placements(results, work)
    tiles = range(placements // TILE)
    with ThreadPool() as pool:
        for pieces in range(2, results.most_pieces + 1):
            pool.map(partial(_settle_jumps, results, work, pieces), tiles, chunksize=1)
            for sweep in count(1):
                if not sum(pool.imap(partial(_sweep, results, work, pieces, sweep), tiles)):
                    break


@kernel(allocates=True)
def _describe_placements(results: Results, work: _Work) -> None:
    squares, moves = results.directory.squares, np.empty(MAX_MOVES, np.int64)
    for number in range(len(results.placements)):
        pieces, kings = results.placements[number]
        work.step_counts[number] = list_steps(pieces, 0, kings, squares, moves)
        for place, step in enumerate(moves[: work.step_counts[number]]):
            _, moved, new_kings = play(pieces, 0, kings, squares, step)
            after = number_of(results, turn_round(moved, squares), turn_round(new_kings, squares))
            work.steps[number, place] = destination_of(step), after
        empty, word = ~turn_round(pieces, squares), number % TILE // 64
        for bit in range(BIT_COUNT):
            work.empty[number // TILE, bit, word] |= (empty >> bit & 1) << number % 64


@inlined
def _opposing_tiles(results: Results, pieces: int, movers: int) -> tuple[int, int]:
    """The range of those that make up so many pieces with a tile of movers."""
    firsts = results.first_numbers[0]
    own_count = 1
    while firsts[own_count + 1] <= movers * TILE:
        own_count += 1
    other_count = pieces - own_count
    if not 0 < other_count <= MOST_EACH:
        return 0, 0
    return firsts[other_count] // TILE, firsts[other_count + 1] // TILE


@inlined
def _record(results: Results, plane: int, mover: int, waiter: int) -> int:
    """Returns the line that changed."""
    line: int = results.first_lines[mover // TILE] + waiter
    results.lines[line, plane, mover % TILE // 64] |= 1 << mover % 64
    return line


@inlined
def _best_jump(results: Results, own: int, other: int, kings: int, moves: MoveList) -> int:
    squares, best = results.directory.squares, LOSS
    for jump in moves[: list_jumps(own, other, kings, squares, moves)]:
        next_own, next_other, next_kings = play(own, other, kings, squares, jump)
        best = max(best, -result_of(results, next_own, next_other, next_kings))
        if best == WIN:
            break
    return best


@kernel(allocates=True)
def _settle_jumps(results: Results, work: _Work, pieces: int, movers: int) -> None:
    """Jumps lead to fewer pieces, which are solved. Every other position starts unsettled."""
    squares, moves = results.directory.squares, np.empty(MAX_MOVES, np.int64)
    for waiters in range(*_opposing_tiles(results, pieces, movers)):
        for mover in range(movers * TILE, (movers + 1) * TILE):
            own, own_kings = results.placements[mover, 0], results.placements[mover, 1]
            line = results.first_lines[waiters] + mover
            for waiter in range(waiters * TILE, (waiters + 1) * TILE):
                other = turn_round(results.placements[waiter, 0], squares)
                kings = own_kings | turn_round(results.placements[waiter, 1], squares)
                # Two pieces on one square, or a number that stands for no placement.
                if count_bits(own | other) < pieces:
                    continue
                if not jumpers(own, other, kings, squares):
                    work.unsettled[line, waiter % TILE // 64] |= 1 << waiter % 64
                    continue
                best = _best_jump(results, own, other, kings, moves)
                if best != DRAW:
                    _record(results, WON if best == WIN else LOST, mover, waiter)


@inlined
def _has_news(work: _Work, first_line: int, mover: int, sweep: int) -> bool:
    """Whether a line that one of its steps leads to has changed since it was last tried."""
    latest = 0
    for place in range(work.step_counts[mover]):
        latest = max(latest, work.changed[first_line + work.steps[mover, place, 1]])
    return latest >= sweep - 1


@inlined
def _try_steps(
    results: Results, work: _Work, mover: int, waiters: int, word: int
) -> tuple[int, int]:
    """The waiters against which some step wins, and those against which some step does not lose."""
    wins = holds = 0
    for place in range(work.step_counts[mover]):
        is_open = work.empty[waiters, work.steps[mover, place, 0], word]
        line = results.first_lines[waiters] + work.steps[mover, place, 1]
        wins |= is_open & results.lines[line, LOST, word]
        holds |= is_open & ~results.lines[line, WON, word]
    return wins, holds


@kernel()
def _sweep(results: Results, work: _Work, pieces: int, sweep: int, movers: int) -> int:
    """Returns how many positions it settled."""
    settled = 0
    for waiters in range(*_opposing_tiles(results, pieces, movers)):
        first_line = results.first_lines[waiters]
        for mover in range(movers * TILE, (movers + 1) * TILE):
            if not _has_news(work, first_line, mover, sweep):
                continue
            for word in range(WORDS):
                unsettled = work.unsettled[first_line + mover, word]
                if not unsettled:
                    continue
                wins, holds = _try_steps(results, work, mover, waiters, word)
                work.unsettled[first_line + mover, word] &= holds & ~wins
                for plane, bits in ((WON, unsettled & wins), (LOST, unsettled & ~holds)):
                    while bits:
                        waiter = waiters * TILE + word * 64 + lowest_bit(bits)
                        work.changed[_record(results, plane, mover, waiter)] = sweep
                        bits, settled = bits & bits - 1, settled + 1
    return settled
