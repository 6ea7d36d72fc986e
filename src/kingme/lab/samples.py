"""Training positions, and the files that hold them."""

import math
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.pool import ThreadPool
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.atomic_files import replacing
from kingme.compiler.kernels import inlined, kernel
from kingme.engine.network import SCORE_SCALE, phase_of

Samples = NDArray[np.void]

BATCH_SAMPLES = 250_000
NO_STEP = 255

SAMPLE = np.dtype(
    [
        ("own", np.int64),
        ("other", np.int64),
        ("kings", np.int64),
        # The result that the side to move can expect, from 0 to 1.
        ("target", np.float32),
        ("score", np.int16),
        ("best_step", np.uint16),
    ]
)


@inlined
def expected_result(score: int) -> float:
    return 0.5 + 0.5 * math.tanh(score / SCORE_SCALE / 2)


def phases_of(samples: Samples) -> NDArray[np.uint8]:
    phases = np.empty(len(samples), np.uint8)
    _list_phases(samples, phases)
    return phases


@kernel()
def _list_phases(samples: Samples, phases: NDArray[np.uint8]) -> None:
    for at, sample in enumerate(samples):
        phases[at] = phase_of(sample.own, sample.other)


def read_samples(folders: Iterable[Path]) -> Samples:
    paths = [path for folder in folders for path in sorted(folder.glob("*.npy"))]
    if not paths:
        raise ValueError("There are no self-play files in those folders.")
    return np.concatenate([np.load(path, mmap_mode="r") for path in paths])


def write_samples(path: Path, samples: Samples) -> None:
    with replacing(path) as file:
        np.save(file, samples)


def write_batches(
    folder: Path, batches: int, play: Callable[[int, int], Samples]
) -> Iterator[Path]:
    """Have each batch that has no file yet played, given a count and a seed of its own."""

    def write_batch(batch: int) -> Path:
        path = folder / f"{batch:04}.npy"
        if not path.exists():
            seed = np.random.default_rng([batch, *folder.name.encode()]).integers(2**31)
            write_samples(path, play(BATCH_SAMPLES, int(seed)))
        return path

    with ThreadPool() as pool:
        yield from pool.imap(write_batch, range(batches))
