"""How fast PDN is read and replayed, and in how much memory.

python -m benchmarks.pdn_reading [--games 250000] [--file GAMES.pdn]

The games of the file, or else seeded random games of 55 plies, are repeated to the count asked for.
If pydraughts is installed, it replays the first few of the same games.
"""

import argparse
import importlib.metadata
import random
import resource
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from kingme import pdn
from kingme.rules import Board

USUAL_PLIES = 55
DISTINCT_GAMES = 500
PEER_GAMES = 30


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


def peer_games_a_second(sample: bytes) -> float:
    import draughts
    from draughts.PDN import PDNReader

    records = (record for record in pdn.parse(sample) if isinstance(record, pdn.Record))
    text = "\n".join(map(pdn.format_record, islice(records, PEER_GAMES)))
    started = time.process_time()
    games = PDNReader(pdn_text=text).games
    for game in games:
        board = draughts.Board("english")
        for move in game.moves:
            board.push(draughts.Move(board, pdn_move=move))
    return len(games) / (time.process_time() - started)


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
    # py-draughts installs a module of the same name, so the module alone does not tell.
    if any(importlib.metadata.distributions(name="pydraughts")):
        print(f"pydraughts: {peer_games_a_second(sample):,.1f} games a processor second")


if __name__ == "__main__":
    main()
