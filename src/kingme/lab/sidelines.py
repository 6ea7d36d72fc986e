"""Short games from the positions that a long search meets on its way.

Those are what the network has to judge. They follow second-rate moves by both sides, so whole games
seldom come to them, and a network taught by whole games alone misjudges them far more.
"""

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.kernels import inlined, kernel
from kingme.compiler.memory import Record
from kingme.engine.descent import is_stopped
from kingme.engine.evaluation import evaluate
from kingme.engine.search import search_to_depth, set_root
from kingme.engine.state import MAX_DEPTH, ROOT
from kingme.lab.samples import SAMPLE, Samples
from kingme.lab.selfplay import play_games, write_game
from kingme.lab.thinking import new_thinker

# Long enough for a target to look ahead, and too short to drift back to ordinary play.
_PLIES = 12
# One position of a whole game is played for this many of sidelines.
_SIDELINES_A_POSITION = 15
# A search is worth following while its game is neither dead, decided nor down to an ending.
_LEVEL_SCORE, _DECIDED_SCORE, _ENDING_PIECES = 6, 60, 10
# It is interrupted this many times, so many nodes apart, to see where it has been.
_GLIMPSES, _NODES_A_GLIMPSE = 30, 600
# Nearer the root, a position is hardly a sideline. Further from level, its exact score is idle.
_NEAREST_PLY, _LOPSIDED_SCORE = 4, 80


def play_sidelines(
    size: int, network: Record, nodes: int, count: int, seed: int, opening: tuple[int, int]
) -> Samples:
    """At least `count` positions, from searches of whole games with such an `opening`."""
    games = play_games(size, network, nodes, count // _SIDELINES_A_POSITION, seed, opening)
    leads, pieces = abs(games["score"]), np.bitwise_count(games["own"] | games["other"])
    roots = games[(leads >= _LEVEL_SCORE) & (leads <= _DECIDED_SCORE) & (pieces > _ENDING_PIECES)]
    roots = np.random.default_rng(seed).permutation(np.unique(roots[["own", "other", "kings"]]))
    if not len(roots):
        raise ValueError("No game had a position in the balance. Teach by whole games first.")
    state, _buckets = new_thinker(size, network)
    samples = np.zeros(count + _PLIES, SAMPLE)
    return samples[: _play_sidelines(state, roots, nodes, samples, seed)]


@inlined
def _is_sideline(state: Record, ply: int) -> bool:
    if not state.has_sums[ply]:
        return False
    own, other, kings = state.positions[ply, 0], state.positions[ply, 1], state.positions[ply, 2]
    return abs(evaluate(state, own, other, kings, state.keys[ROOT + ply], ply)) < _LOPSIDED_SCORE


@kernel(allocates=True)
def _sidelines_of(state: Record, root: Record) -> NDArray[np.int64]:
    """Some of the positions that a search from `root` has the network judge."""
    set_root(state, np.array([[root.own, root.other, root.kings]]), 0, 0)
    found, count, depth = np.empty((_GLIMPSES, 3), np.int64), 0, 1
    for _ in range(_GLIMPSES):
        state.node_limit = state.nodes + _NODES_A_GLIMPSE
        state.has_sums[:] = False
        while depth < MAX_DEPTH and not is_stopped(state):
            search_to_depth(state, depth)
            depth += not is_stopped(state)
        ply = _NEAREST_PLY + depth // 2 + np.random.randint(depth)
        if _is_sideline(state, ply):
            found[count] = state.positions[ply]
            count += 1
    return found[:count]


@kernel(allocates=True)
def _play_sidelines(state: Record, roots: Samples, nodes: int, samples: Samples, seed: int) -> int:
    np.random.seed(seed)
    count = 0
    while True:
        for root in roots:
            for found in _sidelines_of(state, root):
                if count + _PLIES > len(samples):
                    return count
                start = found[0], found[1], found[2]
                count += write_game(state, start, 0, nodes, samples[count : count + _PLIES])
