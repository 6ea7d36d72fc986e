"""How long a review takes, and how well its blunders agree with a search 20 times longer.

python -m benchmarks.coach_review [--games 10] [--seed 0] [--file GAMES.pdn]

Without a file, the games are seeded ones between the weaker opponents, who blunder as people do.
Each game is cut to 60 plies. The longer review takes up to a minute a game.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from kingme import coach, pdn
from kingme.engine import Engine, Tablebase, warm_up
from kingme.opponents import opponent
from kingme.rules import Board

PLIES = 60
LONGER = 20
PAIRINGS = (("easy", "cat"), ("cat", "fox"), ("fox", "medium"), ("cat", "easy"), ("easy", "easy"))


def played_games(first_seed: int) -> Iterator[Board]:
    for seed in count(first_seed):
        names = PAIRINGS[seed % len(PAIRINGS)]
        players = [opponent(name, seed=2 * seed + side) for side, name in enumerate(names)]
        board = Board()
        while not board.outcome() and (ply := len(board.move_stack)) < PLIES:
            board.push(players[ply % 2].choose(board))
        yield board


def recorded_games(path: Path) -> Iterator[Board]:
    for record in pdn.read(path):
        if isinstance(record, pdn.Record) and record.moves:
            for _ in record.moves[PLIES:]:
                record.board.pop()
            yield record.board


def timed_review(game: Board, effort: float) -> tuple[list[coach.Verdict], float]:
    engine = Engine()
    started = time.process_time()
    review = coach.review(game, engine, effort=effort)
    return [move.verdict for move in review.moves], time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--file", type=Path)
    options = parser.parse_args()
    Tablebase()
    warm_up()
    games = recorded_games(options.file) if options.file else played_games(options.seed)
    pairs: Counter[tuple[coach.Verdict, coach.Verdict]] = Counter()
    seconds = []
    for number, game in enumerate(islice(games, options.games), 1):
        usual, taken = timed_review(game, 1)
        longer, taken_longer = timed_review(game, LONGER)
        pairs.update(zip(usual, longer, strict=True))
        seconds.append(taken)
        print(f"game {number}: {len(usual)} plies, {taken:.2f} s, {taken_longer:.1f} s", flush=True)
    print(f"processor time: mean {sum(seconds) / len(seconds):.2f} s, most {max(seconds):.2f} s")
    blunder = coach.Verdict.BLUNDER
    for side, name in enumerate(("usual", "longer")):
        others = Counter[str]()
        for pair, times in pairs.items():
            others[pair[1 - side].value] += times * (pair[side] is blunder)
        agreed = f"{others[blunder]} of {others.total()}"
        print(f"the {name} review's blunders that the other also finds: {agreed}, {dict(+others)}")


if __name__ == "__main__":
    main()
