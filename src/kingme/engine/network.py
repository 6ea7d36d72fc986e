"""The network's shape, its inputs and its files.

Each side has a row of WIDTH sums over the pieces as that side sees them. A row's two halves are
clipped and multiplied, which lets one unit say "this and that". The products feed two heads:

    value   HIDDEN, then TOP, then 1; added to material
    policy  one weighted sum for each step, which tells the search what to try first

Each phase of the game has all these weights to itself. That multiplies what the network can know,
and hardly adds to what a position costs.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from kingme.compiler.bits import count_bits, leading_zeros
from kingme.compiler.kernels import inlined
from kingme.compiler.lanes import LANES
from kingme.compiler.memory import Record, new_record
from kingme.engine.array_files import read_arrays, write_arrays
from kingme.engine.scores import KING, MAN
from kingme.rules.generator import destination_of, origin_of
from kingme.rules.geometry import BIT_COUNT

WIDTH = 256
HALF = WIDTH // 2
HIDDEN = 16
TOP = LANES
PHASES = 8
FEATURES = 4 * BIT_COUNT
STEP_SLOTS = 4 * BIT_COUNT

# Integers that stand for 1.0.
SUM_ONE = 255
PRODUCT_ONE = SUM_ONE * SUM_ONE / 512
WEIGHT_ONE = 64
POLICY_ONE = 32
# The expected result is the logistic function of a score divided by this.
SCORE_SCALE = 40


def layout(sums: Any, weights: Any, *phases: int) -> np.dtype[np.void]:
    """The parameters, with the given types for the two kinds that are quantised."""
    parts = (
        ("feature_weights", sums, FEATURES, WIDTH),
        ("feature_biases", sums, WIDTH),
        ("hidden_weights", weights, HIDDEN, WIDTH),
        ("policy_weights", weights, STEP_SLOTS, WIDTH),
        ("hidden_biases", np.float32, HIDDEN),
        ("top_weights", np.float32, HIDDEN, TOP),
        ("top_biases", np.float32, TOP),
        ("output_weights", np.float32, TOP),
        ("output_biases", np.float32),
        ("policy_biases", np.float32, STEP_SLOTS),
    )
    return np.dtype([(name, kind, (*phases, *shape)) for name, kind, *shape in parts])


NETWORK = layout(np.int16, np.int8, PHASES)


@inlined
def features_of(group: int, bit: int, squares: int) -> tuple[int, int]:
    """The inputs of a piece in one of `piece_groups`: for the mover, and for the other side."""
    last_bit = 63 - leading_zeros(squares)
    return group * BIT_COUNT + bit, (group ^ 2) * BIT_COUNT + last_bit - bit


@inlined
def phase_of(own: int, other: int) -> int:
    """Up to 7 pieces, up to 9, and so on to 19, or more."""
    return min(max(count_bits(own | other) // 2 - 3, 0), PHASES - 1)


@inlined
def slot_of(move: int) -> int:
    """A step's number by origin and direction. A jump shares the number of some step."""
    travel = destination_of(move) - origin_of(move)
    return 4 * origin_of(move) + (travel & 1) + 2 * (travel < 0)


@inlined
def material_balance(own: int, other: int, kings: int) -> int:
    pieces = count_bits(own) - count_bits(other)
    return MAN * pieces + (KING - MAN) * (count_bits(own & kings) - count_bits(other & kings))


def read_parameters(path: Path) -> Record:
    parameters = new_record(NETWORK)
    for name, array in read_arrays(path, NETWORK.names or (), "a network").items():
        if (array.dtype, array.shape) != NETWORK[name].subdtype:
            raise ValueError(f"{path} does not hold a network of this shape: see {name}.")
        if not np.isfinite(array).all():
            raise ValueError(f"{path} has a weight that is not a finite number: see {name}.")
        parameters[name] = array
    return parameters


def write_parameters(path: Path, parameters: Record) -> None:
    write_arrays(path, {name: parameters[name] for name in parameters.dtype.names})


@cache
def shipped_network(size: int) -> Record:
    return read_parameters(Path(__file__).parent / "weights" / f"{size}x{size}.npz")
