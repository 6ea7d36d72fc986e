"""The opponents against each other and against plain searches, and their styles in numbers.

python -m benchmarks.ladder [--games 200] [--size 8] [--only fox]
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import fmean

from kingme import Board, Move
from kingme.lab.matches.games import Game, Match, play_match
from kingme.lab.matches.openings import Openings, openings
from kingme.lab.matches.tally import Tally
from kingme.opponents import styles

Trait = Callable[[Board, Move], bool | None]

HARD = "hard,seconds=0.03"
STEPS = [
    ("cat", "robo"),
    ("fox", "cat"),
    ("owl", "fox"),
    ("medium", "easy"),
    (HARD, "medium"),
    (HARD, "owl"),
    ("medium", "owl"),
    ("robo", "random"),
    ("robo", "beginner"),
    ("easy", "beginner"),
    ("cat", "yardstick,depth=4"),
    ("fox", "yardstick,depth=6"),
    ("medium", "yardstick,depth=8"),
]


def takes_the_biggest(board: Board, move: Move) -> bool | None:
    sizes = {len(each.captures) for each in board.legal_moves}
    return len(move.captures) == max(sizes) if len(sizes) > 1 else None


def threatens_a_jump(board: Board, move: Move) -> bool | None:
    return None if move.is_jump else styles.threatens(board, move)


def empties_the_back_row(board: Board, move: Move) -> bool | None:
    keeping = styles.keeping_back_row(board)
    return move not in keeping if len(keeping) < len(board.legal_moves) else None


def sets_a_trap(board: Board, move: Move) -> bool | None:
    return styles.trap_share(board, move) >= 0.5 if len(board.legal_moves) > 1 else None


TRAITS: dict[tuple[str, str], list[Trait]] = {
    ("robo", "beginner"): [takes_the_biggest, threatens_a_jump],
    ("cat", "yardstick,depth=4"): [empties_the_back_row],
    ("fox", "yardstick,depth=6"): [sets_a_trap],
}


def showings(trait: Trait, games: list[Game], size: int, seat: int) -> Iterator[bool]:
    """Whether the player in this seat showed the trait, each time that it had the chance."""
    for game in games:
        board = Board(size=size)
        for move in game.moves:
            if seat == (board.turn is not game.first_plays):
                shown = trait(board, board.parse_move(move))
                if shown is not None:
                    yield shown
            board.push(move)


def measure(players: tuple[str, str], size: int, count: int) -> None:
    tally, games = Tally(), list[Game]()
    starts = islice(openings(Openings.START, size, seed=0), count // 2)
    # Two full engines would shuffle through most of their drawn endings.
    match = Match(players, size=size, adjudicates=players == (HARD, "owl") and size == 8)
    for pair in play_match(match, starts):
        tally.add(pair)
        games += pair
    print(f"{size}x{size} {' v '.join(players):30} {tally}  {tally.seconds_a_move(0) * 1e3:.1f} ms")
    for trait in TRAITS.get(players, []):
        shares = (f"{fmean(showings(trait, games, size, seat)):.1%}" for seat in range(2))
        print(f"    {trait.__name__}: {' against '.join(shares)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--size", type=int, nargs="+", default=[8, 6])
    parser.add_argument("--only", nargs="+", help="only the pairings that these players lead")
    options = parser.parse_args()
    for size in options.size:
        for players in STEPS:
            if not options.only or players[0].split(",")[0] in options.only:
                measure(players, size, options.games)


if __name__ == "__main__":
    main()
