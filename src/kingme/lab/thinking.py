"""The short searches of self-play, which run with no call back to Python."""

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.bits import count_bits
from kingme.compiler.kernels import inlined
from kingme.compiler.memory import Record
from kingme.engine.scores import PROVEN
from kingme.engine.search import search_to_depth
from kingme.engine.settings import Settings
from kingme.engine.state import MAX_DEPTH, new_state, use_board
from kingme.engine.tables.tablebase import Tablebase
from kingme.engine.transposition import new_buckets, use_buckets

# A longer search would hardly change a score beyond this, so it gets a fraction of the nodes.
_LOPSIDED_SCORE, _LOPSIDED_SAVING = 85, 3
# A depth that was begun within the nodes may go on to this many times as much.
_LONGEST_THOUGHT = 4


def new_thinker(size: int, network: Record) -> tuple[Record, NDArray[np.int64]]:
    """A state, and its transposition buckets, which the caller keeps alive."""
    state, buckets = new_state(Settings()), new_buckets(0.5)
    use_board(state, network, Tablebase().for_size(size).directory)
    use_buckets(state, buckets)
    return state, buckets


@inlined
def think(state: Record, nodes: int) -> None:
    for depth in range(1, MAX_DEPTH):
        search_to_depth(state, depth)
        is_lopsided = abs(state.root_score) >= _LOPSIDED_SCORE
        enough = nodes // _LOPSIDED_SAVING if is_lopsided else nodes
        if state.nodes >= enough or abs(state.root_score) >= PROVEN:
            return
        if count_bits(state.positions[0, 0] | state.positions[0, 1]) <= state.table_pieces:
            return
        state.node_limit = _LONGEST_THOUGHT * nodes
