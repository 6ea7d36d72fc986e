"""Results on disk, so that a calibration can go on where it stopped."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from kingme.compiler.atomic_files import replacing

Kept = TypeVar("Kept")


def kept_results(path: Path, kind: type[Kept], fresh: Iterator[Kept]) -> list[Kept]:
    """`fresh` is drawn on only if the file is not there yet."""
    if not path.exists():
        encoded = msgspec.json.encode(list(fresh))
        with replacing(path) as file:
            file.write(encoded)
    return [msgspec.convert(each, kind) for each in msgspec.json.decode(path.read_bytes())]
