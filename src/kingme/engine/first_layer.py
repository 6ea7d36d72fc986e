"""The network's first layer, updated from an earlier position of the same phase if there is one."""

from typing import Any

from kingme.compiler.bits import lowest_bit
from kingme.compiler.kernels import inlined, kernel
from kingme.compiler.lanes import LANES, clipped_product, load, store
from kingme.compiler.memory import Record
from kingme.engine.network import HALF, features_of, phase_of
from kingme.engine.state import ROOT
from kingme.rules.generator import turn_round

# Two runs of lanes from each half of a row: as many sums as the registers can hold.
Block = tuple[Any, Any, Any, Any]


@inlined
def _list_features(state: Record, bits: int, own: int, kings: int, count: int) -> int:
    """Add each side's features for these pieces to `changes`, and return how many it then has."""
    while bits:
        bit = lowest_bit(bits)
        group = (kings >> bit & 1) + 2 * (~own >> bit & 1)
        state.changes[0, count], state.changes[1, count] = features_of(group, bit, state.squares)
        bits, count = bits & bits - 1, count + 1
    return count


@inlined
def _block(row: Record, at: int) -> Block:
    return load(row, at), load(row, HALF + at), load(row, at + LANES), load(row, HALF + at + LANES)


@inlined
def _plus(sums: Block, change: Block) -> Block:
    return sums[0] + change[0], sums[1] + change[1], sums[2] + change[2], sums[3] + change[3]


@inlined
def _minus(sums: Block, change: Block) -> Block:
    return sums[0] - change[0], sums[1] - change[1], sums[2] - change[2], sums[3] - change[3]


@inlined
def _keep(state: Record, ply: int, side: int, at: int, left: Any, right: Any) -> None:
    store(state.sums[ply, side], at, left)
    store(state.sums[ply, side], HALF + at, right)
    store(state.products, side * HALF + at, clipped_product(left, right))


@inlined
def _update(state: Record, ply: int, side: int, before: Record, added: int, count: int) -> None:
    """The first of `changes` are added, and the rest taken away."""
    weights = state.network.feature_weights[state.products_phase]
    for at in range(0, HALF, 2 * LANES):
        sums = _block(before, at)
        for place in range(added):
            sums = _plus(sums, _block(weights[state.changes[side, place]], at))
        for place in range(added, count):
            sums = _minus(sums, _block(weights[state.changes[side, place]], at))
        _keep(state, ply, side, at, sums[0], sums[1])
        _keep(state, ply, side, at + LANES, sums[2], sums[3])


@inlined
def _seen_from(state: Record, source: int, ply: int) -> tuple[int, int, int]:
    """The position at `source`, as the side to move at `ply` sees it."""
    position, squares = state.positions[source], state.squares
    own, other, kings = position[0], position[1], position[2]
    if (ply - source) & 1:
        return turn_round(other, squares), turn_round(own, squares), turn_round(kings, squares)
    return own, other, kings


@kernel()
def compute_products(state: Record, ply: int) -> None:
    """Run the first layer, which both heads read."""
    if state.products_key == state.keys[ROOT + ply]:
        return
    own, other, kings = _seen_from(state, ply, ply)
    phase, source = phase_of(own, other), ply
    # Most positions on the way here were never evaluated.
    while source and not state.has_sums[source]:
        source -= 1
    old_own, old_other, old_kings = _seen_from(state, source, ply)
    is_fresh = not state.has_sums[source] or phase_of(old_own, old_other) != phase
    if is_fresh:
        old_own = old_other = old_kings = 0
    changed = (own ^ old_own) | (other ^ old_other) | (kings ^ old_kings)
    added = _list_features(state, changed & (own | other), own, kings, 0)
    count = _list_features(state, changed & (old_own | old_other), old_own, old_kings, added)
    state.products_key, state.products_phase = state.keys[ROOT + ply], phase
    state.has_sums[ply] = True
    for side in range(2):
        earlier = state.sums[source, side ^ (ply - source) & 1]
        before = state.network.feature_biases[phase] if is_fresh else earlier
        _update(state, ply, side, before, added, count)
