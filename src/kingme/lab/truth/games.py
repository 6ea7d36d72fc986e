"""Endings that the engine plays against itself, while exact results keep it from going wrong.

Left alone, it loses a fortress that it does not understand, and so never learns that it was one.
A game goes on for as long as it is misjudged, so the hardest endings supply the most positions.
"""

import numpy as np

from kingme.compiler.bits import count_bits
from kingme.compiler.kernels import inlined, kernel
from kingme.compiler.memory import Record
from kingme.engine.network import slot_of
from kingme.engine.search import set_root
from kingme.lab.samples import SAMPLE, Samples, expected_result
from kingme.lab.scattering import scatter
from kingme.lab.thinking import new_thinker, think
from kingme.lab.truth.results import DRAW, LOSS, WIN, Results, covers, result_of
from kingme.rules.generator import captured_by, list_moves, play

_MAX_PLIES = 100
_SCATTERED_SHARE = 0.3
# Of the starts whose result is just what the count of pieces says, only these are played.
_OBVIOUS_SHARE = 0.3
# A score is clearly right below the first in a draw, and above the second in a win.
_CLEAR_DRAW, _CLEAR_WIN = 30, 80
_STOP_CHANCE = 0.3
# A move is drawn by lot at each ply, and played so often: the second if it gives the result away.
_STRAY_CHANCE, _MISTAKE_CHANCE = 0.2, 0.06
# Exact targets would make all wins alike, and the engine would neither finish one nor hold out
# against one. So a win is only raised to this, and a draw keeps this share of its lead.
_LEAST_WIN, _DRAWN_LEAD = 0.92, 0.35


def play_endings(
    size: int, network: Record, results: Results, seen: Samples, nodes: int, count: int, seed: int
) -> Samples:
    """At least `count` positions, from starts that were `seen` in games or are scattered like them.

    A start has the most pieces that the results cover, or one fewer, shared as evenly as can be.
    """
    own, other = (np.bitwise_count(seen[side]).astype(int) for side in ("own", "other"))
    starts = seen[np.isin(results.most_pieces - own - other, (0, 1)) & (abs(own - other) <= 1)]
    if not len(starts):
        raise ValueError(f"No game came down to {results.most_pieces} pieces.")
    state, _buckets = new_thinker(size, network)
    samples = np.zeros(count + _MAX_PLIES, SAMPLE)
    return samples[: _play_endings(state, results, starts, nodes, samples, seed)]


@kernel()
def correct_targets(results: Results, samples: Samples) -> None:
    """Make them agree with the results, wherever those cover them."""
    for sample in samples:
        if covers(results, sample.own, sample.other):
            result = result_of(results, sample.own, sample.other, sample.kings)
            if result == WIN:
                sample.target = max(sample.target, _LEAST_WIN)
            elif result == LOSS:
                sample.target = min(sample.target, 1 - _LEAST_WIN)
            else:
                sample.target = 0.5 + _DRAWN_LEAD * (sample.target - 0.5)


@kernel(allocates=True)
def _play_endings(
    state: Record, results: Results, starts: Samples, nodes: int, samples: Samples, seed: int
) -> int:
    np.random.seed(seed)
    filled = 0
    while filled + _MAX_PLIES <= len(samples):
        start = starts[np.random.randint(len(starts))]
        own, other, kings = start.own, start.other, start.kings
        own_count, other_count = count_bits(own), count_bits(other)
        if np.random.random() < _SCATTERED_SHARE:
            own, other, kings = scatter(state.squares, own_count, other_count, np.random.random())
        is_obvious = result_of(results, own, other, kings) == own_count - other_count
        if not is_obvious or np.random.random() < _OBVIOUS_SHARE:
            filled += _play_ending(state, results, own, other, kings, nodes, samples[filled:])
    return filled


@inlined
def _bar_mistakes(state: Record, results: Results, count: int, result: int) -> None:
    root = state.positions[0]
    for place in range(count):
        own, other, kings = play(root[0], root[1], root[2], state.squares, state.moves[0, place])
        state.barred_at_root[place] = -result_of(results, own, other, kings) < result


@inlined
def _is_clearly_right(score: int, result: int) -> bool:
    return abs(score) < _CLEAR_DRAW if result == DRAW else score * result > _CLEAR_WIN


@kernel(allocates=True)
def _play_ending(
    state: Record, results: Results, own: int, other: int, kings: int, nodes: int, game: Samples
) -> int:
    """As far as the first jump. Fills `game`, and returns its length."""
    moves = state.moves[0]
    for ply in range(_MAX_PLIES):
        count = list_moves(own, other, kings, state.squares, moves)
        if not count or captured_by(moves[0]):
            return ply
        set_root(state, np.array(((own, other, kings),)), 0, ply & 1)
        result = result_of(results, own, other, kings)
        _bar_mistakes(state, results, count, result)
        think(state, nodes)
        place, score, sample = state.root_index, state.root_score, game[ply]
        sample.own, sample.other, sample.kings, sample.score = own, other, kings, score
        sample.best_step, sample.target = slot_of(moves[place]), expected_result(score)
        if _is_clearly_right(score, result) and np.random.random() < _STOP_CHANCE:
            return ply + 1
        stray = np.random.randint(count)
        if np.random.random() < (_MISTAKE_CHANCE if state.barred_at_root[stray] else _STRAY_CHANCE):
            place = stray
        own, other, kings = play(own, other, kings, state.squares, moves[place])
    return _MAX_PLIES
