"""What the server's benchmarks share: a server to measure, and percentiles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import numpy as np

from tests.support.processes import Server


@contextmanager
def temporary_server(*flags: object, **variables: str) -> Iterator[Server]:
    with TemporaryDirectory() as folder, Server(folder, *flags, **variables) as server:
        yield server


def spread(seconds: Sequence[float]) -> str:
    """The median, the 99th percentile and the worst, in milliseconds."""
    if not seconds:
        return "none"
    median, high, worst = np.percentile(seconds, [50, 99, 100]) * 1000
    return f"median {median:.1f} ms, 99% {high:.1f} ms, worst {worst:.1f} ms (n={len(seconds)})"
