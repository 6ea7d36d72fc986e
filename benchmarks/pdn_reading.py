"""How fast PDN is read and replayed, and in how much memory.

python -m benchmarks.pdn_reading [--games 250000] [--file GAMES.pdn]

The games of the file, or else seeded random games of 55 plies, are repeated to the count asked for.
"""

import argparse
import random
import resource
import sys
import tempfile
import time
from pathlib import Path

from kingme import pdn
from kingme.rules import Board

USUAL_PLIES = 55
DISTINCT_GAMES = 500


def random_games() -> bytes:
    chance = random.Random(1)
    texts = []
    for number in range(DISTINCT_GAMES):
        board = Board()
        for _ in range(USUAL_PLIES):
            if board.legal_moves:
                board.push(chance.choice(board.legal_moves))
        tags = {"Event": f"Game {number}", "Black": "Random", "White": "Random"}
        texts.append(pdn.format_record(pdn.Record(board, tags)))
    return "\n".join(texts).encode()


def peak_megabytes() -> float:
    units_in_a_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_in_a_megabyte


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=25_000)
    parser.add_argument("--file", type=Path)
    options = parser.parse_args()
    sample = options.file.read_bytes() if options.file else random_games()
    copies = -(-options.games // sum(1 for _ in pdn.parse(sample)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pdn")
        with path.open("wb") as file:
            file.writelines(sample + b"\n" for _ in range(copies))
        memory_before, started = peak_megabytes(), time.process_time()
        games = sum(1 for _ in pdn.read(path))
        seconds, megabytes = time.process_time() - started, path.stat().st_size / 1e6
    print(f"{games:,} games, {megabytes:.1f} MB: {games / seconds:,.0f} games a processor second")
    print(f"memory: {(peak_megabytes() - memory_before) / megabytes:.1f} times the file's size")


if __name__ == "__main__":
    main()
