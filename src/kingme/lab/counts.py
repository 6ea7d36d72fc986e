"""Counting and checking what the endgame tables hold, through the look-up that the engine uses."""

from typing import NamedTuple

from kingme.compiler.kernels import kernel
from kingme.compiler.memory import Record
from kingme.engine import Settings, Tablebase
from kingme.engine.state import new_state, use_tables
from kingme.engine.tables.blocks import is_loss, look_up
from kingme.engine.tables.index import (
    Groups,
    Material,
    groups_at,
    next_groups,
    overlap,
    position_of,
)
from kingme.lab.truth.results import DRAW, LOSS, WIN, Results, covers, result_of
from kingme.rules.generator import jumpers


class Counts(NamedTuple):
    """For the side to move. The longest are in plies, and among its wins."""

    wins: int
    draws: int
    losses: int
    longest_win: int
    longest_to_progress: int


def count_results(tables: Tablebase, size: int, material: Material) -> Counts:
    state = _state_with(tables, size, material)
    return Counts(*_count(state["tables"], (*material,), material.entries(size)))


def compare_results(
    tables: Tablebase, size: int, material: Material, results: Results
) -> tuple[int, int]:
    """How many of the positions that a table stores the results cover, and how many differ."""
    state = _state_with(tables, size, material)
    return _compare(state["tables"], (*material,), material.entries(size), results)


def _state_with(tables: Tablebase, size: int, material: Material) -> Record:
    if sum(material) > tables.pieces(size):
        raise ValueError(f"There are no tables of {sum(material)} pieces in {tables.folder}.")
    state = new_state(Settings())
    use_tables(state, tables.for_size(size).directory)
    return state


@kernel()
def _count(directory: Record, material: Groups, entries: int) -> tuple[int, int, int, int, int]:
    wins = draws = losses = longest_win = longest_to_progress = 0
    groups = groups_at(directory, material, 0)
    for _ in range(entries):
        if not overlap(groups):
            own, other, kings = position_of(groups)
            to_end, to_progress = look_up(directory, own, other, kings)
            if not to_end:
                draws += 1
            elif is_loss(to_end):
                losses += 1
            else:
                wins += 1
                longest_win = max(longest_win, to_end - 1)
                longest_to_progress = max(longest_to_progress, to_progress - 1)
        groups = next_groups(directory, material, groups)
    return wins, draws, losses, longest_win, longest_to_progress


@kernel()
def _compare(
    directory: Record, material: Groups, entries: int, results: Results
) -> tuple[int, int]:
    compared = differing = 0
    groups = groups_at(directory, material, 0)
    for _ in range(entries):
        own, other, kings = position_of(groups)
        is_stored = not overlap(groups) and not jumpers(own, other, kings, directory.squares)
        if is_stored and covers(results, own, other):
            to_end = look_up(directory, own, other, kings)[0]
            result = DRAW if not to_end else LOSS if is_loss(to_end) else WIN
            compared += 1
            differing += result != result_of(results, own, other, kings)
        groups = next_groups(directory, material, groups)
    return compared, differing
