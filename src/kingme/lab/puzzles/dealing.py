"""Step 4: deal graded puzzles into days, and keep the rest in reserve."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from random import Random

from kingme.puzzles.puzzle import Kind, Puzzle

EACH_DAY = {Kind.JUMP: 2, Kind.SHOT: 3}

_by_difficulty = attrgetter("difficulty")


def deal(
    puzzles: Sequence[Puzzle], days: int, rivalry: Callable[[Puzzle], int]
) -> tuple[list[Puzzle], list[Puzzle]]:
    """The days' puzzles in order, and the reserve.

    Each kind is cut into bands of difficulty, and a day takes one puzzle from each band, so every
    day climbs from easy to hard. The shots whose wrong moves score highest go to the reserve.
    """
    random = Random(0)
    bands: list[list[Puzzle]] = []
    reserve: list[Puzzle] = []
    for kind, count in EACH_DAY.items():
        stock = [puzzle for puzzle in puzzles if puzzle.kind is kind]
        needed = count * days
        if len(stock) < needed:
            raise ValueError(f"{days} days need {needed} {kind} puzzles; there are {len(stock)}.")
        random.shuffle(stock)
        if kind is Kind.SHOT:
            stock.sort(key=rivalry)
        reserve += stock[needed:]
        graded = sorted(stock[:needed], key=_by_difficulty)
        bands += [random.sample(graded[at : at + days], days) for at in range(0, needed, days)]
    random.shuffle(reserve)
    hands = (sorted(hand, key=_by_difficulty) for hand in zip(*bands, strict=True))
    return [puzzle for hand in hands for puzzle in hand], reserve
