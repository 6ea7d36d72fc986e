"""Transpositions: what was found in the positions already searched.

An entry is one word, so threads can share the buckets with no lock and never read half of one:

    bits 0-15 score   16-22 depth   23-24 bound   25-31 move   32-35 generation   36-63 check
"""

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.kernels import inlined
from kingme.compiler.memory import Record, aligned_zeros, prefetch, words_at
from kingme.engine.scores import INFINITE, PROVEN

NO_BOUND, LOWER_BOUND, UPPER_BOUND, EXACT = range(4)
NO_MOVE = 127
BUCKET_ENTRIES = 4
BUCKET_BYTES = 8 * BUCKET_ENTRIES
_DEPTH_SHIFT, _BOUND_SHIFT, _MOVE_SHIFT, _GENERATION_SHIFT, _CHECK_SHIFT = 16, 23, 25, 32, 36
_GENERATIONS = 16
# An entry from the search before is worth as much as a new one this much shallower.
_DEPTH_PER_GENERATION = 4
# A newer bound replaces what is known of its position, unless that looked so much further.
_KEPT_IF_DEEPER_BY = 3


def new_buckets(megabytes: float) -> NDArray[np.int64]:
    """The largest power of two that fits."""
    count = 1 << max(int(megabytes * 2**20) // BUCKET_BYTES, 1).bit_length() - 1
    return aligned_zeros(count * BUCKET_ENTRIES, np.int64).reshape(count, BUCKET_ENTRIES)


def use_buckets(state: Record, buckets: NDArray[np.int64]) -> None:
    state["buckets_address"] = buckets.ctypes.data
    state["bucket_mask"] = len(buckets) - 1


@inlined
def _scramble(bits: int, odd_constant: int) -> int:
    product = np.uint64(bits) * np.uint64(odd_constant)
    return np.int64(product ^ product >> np.uint64(29))  # type: ignore[return-value]


@inlined
def key_of(own: int, other: int, kings: int) -> int:
    """The same for a position and its mirror with the colours swapped, as their values are."""
    pieces = _scramble(own, 0x1E3779B97F4A7C15) + _scramble(other, 0x3F58476D1CE4E5B9)
    return _scramble(pieces + _scramble(kings, 0x14D049BB133111EB), 0x5851F42D4C957F2D)


@inlined
def _bucket_address(state: Record, key: int) -> int:
    return int(state.buckets_address + (key & state.bucket_mask) * BUCKET_BYTES)


@inlined
def prefetch_entry(state: Record, key: int) -> None:
    prefetch(_bucket_address(state, key))


@inlined
def find_entry(state: Record, key: int) -> int:
    """An entry with no bound and no move if the position is not there."""
    bucket = words_at(_bucket_address(state, key))
    for slot in range(BUCKET_ENTRIES):
        entry: int = bucket[slot]
        if (entry ^ key) >> _CHECK_SHIFT == 0 and entry:
            return entry
    return NO_MOVE << _MOVE_SHIFT


@inlined
def entry_score(entry: int, ply: int) -> int:
    return _counted_from((entry & 0xFFFF ^ 0x8000) - 0x8000, -ply)


@inlined
def entry_depth(entry: int) -> int:
    return entry >> _DEPTH_SHIFT & 127


@inlined
def entry_bound(entry: int) -> int:
    return entry >> _BOUND_SHIFT & 3


@inlined
def entry_move(entry: int) -> int:
    """The best move's place in the generator's list."""
    return entry >> _MOVE_SHIFT & 127


@inlined
def _counted_from(score: int, ply: int) -> int:
    """An entry counts a win's length from the position; the search counts it from the root."""
    if abs(score) < PROVEN:
        return score
    return score + ply if score > 0 else score - ply


@inlined
def settles(entry: int, alpha: int, beta: int, depth: int, ply: int) -> bool:
    score = entry_score(entry, ply)
    needed = LOWER_BOUND if score >= beta else UPPER_BOUND if score <= alpha else 0
    return entry_depth(entry) >= depth and entry_bound(entry) & needed != 0


@inlined
def save_entry(
    state: Record, key: int, score: int, bound: int, depth: int, move: int, ply: int
) -> None:
    bucket, generation = words_at(_bucket_address(state, key)), state.generation % _GENERATIONS
    chosen, lowest_worth = 0, INFINITE
    for slot in range(BUCKET_ENTRIES):
        old = bucket[slot]
        if (old ^ key) >> _CHECK_SHIFT == 0:
            is_bound = bound in (LOWER_BOUND, UPPER_BOUND)
            if is_bound and entry_depth(old) > depth + _KEPT_IF_DEEPER_BY:
                return
            chosen, move = slot, entry_move(old) if move == NO_MOVE else move
            break
        age = (generation - (old >> _GENERATION_SHIFT)) % _GENERATIONS
        worth = entry_depth(old) - _DEPTH_PER_GENERATION * age if old else -INFINITE
        if worth < lowest_worth:
            chosen, lowest_worth = slot, worth
    found = _counted_from(score, ply) & 0xFFFF | bound << _BOUND_SHIFT | move << _MOVE_SHIFT
    worth_bits = depth << _DEPTH_SHIFT | generation << _GENERATION_SHIFT
    bucket[chosen] = found | worth_bits | key >> _CHECK_SHIFT << _CHECK_SHIFT


@inlined
def suggest_move(state: Record, key: int, move: int) -> None:
    """Have the search try a move first. Whatever it concluded without that is forgotten."""
    if entry_move(find_entry(state, key)) != move:
        save_entry(state, key, 0, NO_BOUND, 0, move, 0)
