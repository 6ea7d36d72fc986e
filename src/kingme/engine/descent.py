"""The positions between the root and the node being searched."""

from kingme.compiler.clock import nanoseconds
from kingme.compiler.kernels import inlined
from kingme.compiler.memory import Record
from kingme.engine.evaluation import prefetch_score
from kingme.engine.network import slot_of
from kingme.engine.state import ROOT
from kingme.engine.transposition import NO_MOVE, key_of, prefetch_entry
from kingme.rules.generator import makes_progress, play

_NODES_PER_CLOCK_CHECK = 256


@inlined
def is_stopped(state: Record) -> bool:
    return bool(state.nodes >= state.node_limit)


@inlined
def set_position(state: Record, own: int, other: int, kings: int, ply: int) -> None:
    state.positions[ply, 0], state.positions[ply, 1], state.positions[ply, 2] = own, other, kings
    state.keys[ROOT + ply] = key_of(own, other, kings)
    state.has_sums[ply] = False


@inlined
def descend(state: Record, move: int, ply: int) -> None:
    """Set up the position after a move, one ply further on."""
    position = state.positions[ply]
    own, other, kings = play(position[0], position[1], position[2], state.squares, move)
    set_position(state, own, other, kings, ply + 1)
    prefetch_entry(state, state.keys[ROOT + ply + 1])
    prefetch_score(state, state.keys[ROOT + ply + 1])
    progress = makes_progress(move, position[2])
    state.quiet_plies[ply + 1] = 0 if progress else state.quiet_plies[ply] + 1
    state.played[ply + 1] = slot_of(move)
    state.excluded[ply + 1] = NO_MOVE
    state.nodes += 1
    if state.nodes % _NODES_PER_CLOCK_CHECK == 0 and nanoseconds() >= state.deadline:
        state.node_limit = 0
